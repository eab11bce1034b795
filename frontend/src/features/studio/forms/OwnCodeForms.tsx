import { Input, MultiSelect, Text, Textarea } from "@mantine/core";
import { useInfiniteQuery, useQuery } from "@tanstack/react-query";

import { Facts, Section } from "@/shared/ui/layout";

import { draftQuery } from "../api";
import { languageOf } from "../document/nodes";
import { useCheck, useOpenWorkflow } from "../editor/context";
import { versionsQuery } from "../publish/api";
import { ConnectionSelect, MonoInput, useConnections } from "./controls";
import { type NodeFormProps, useNodeForm, useWorkflowForm } from "./useForm";
import { controlsOf } from "./useKeys";

export function RepositoryForm() {
  const form = useWorkflowForm();
  const { key } = useOpenWorkflow();
  const latest = useQuery(draftQuery(key)).data?.published_version ?? 0;
  const published = useInfiniteQuery(versionsQuery(key, latest)).data?.pages[0]?.results[0];
  const keys = controlsOf(form.document.repository ?? {}, form, ["repository"], (repository) =>
    form.set({ repository: repository.connection ? repository : undefined }),
  );
  return (
    <>
      <Text size="xs" c="dimmed">
        Shell and Python nodes start in a private copy of it, and any code node may run one of its
        files.
      </Text>
      <ConnectionSelect
        kind="git"
        label="Git repository"
        placeholder="None"
        {...keys.choice("connection")}
      />
      <MonoInput
        label="Branch, tag or commit"
        description="Publishing pins the commit that it stands at. To take later ones, publish again."
        placeholder="The default branch"
        disabled={!keys.keys.connection}
        {...keys.text("ref")}
      />
      <Input.Error>{keys.error}</Input.Error>
      {published?.commit && (
        <Section title={`Version ${published.number} runs`} hint="Publish shows any later commit.">
          <Text className="mono">{published.commit}</Text>
        </Section>
      )}
    </>
  );
}

export function EnvironmentForm({ name }: NodeFormProps) {
  const { node, set, field } = useNodeForm(name);
  const { requirements = [], connections = [], secrets = [] } = node;
  const known = useConnections();
  const stored = (useCheck()?.variables ?? []).flatMap((each) =>
    each.origin === "secret" ? each.name.replace("secret.", "") : [],
  );
  const prefix = (connection: string) => `CONN_${connection.toUpperCase().replaceAll("-", "_")}_`;
  return (
    <>
      {languageOf(node) !== "sql" && (
        <>
          <Textarea
            label="Python requirements"
            description="One a line, or -r and a file of the repository. Each worker installs them once."
            placeholder={"pandas==2.2.3\ndbt-postgres"}
            classNames={{ input: "mono" }}
            spellCheck={false}
            autosize
            minRows={3}
            value={requirements.join("\n")}
            onChange={({ currentTarget: { value } }) =>
              set({ requirements: value ? value.split("\n") : [] })
            }
            {...field("requirements")}
          />
          <MultiSelect
            label="Connections"
            description="Each is in the environment. A test run gets development values."
            data={[...new Set([...known, ...connections])]}
            value={connections}
            onChange={(chosen) => set({ connections: chosen })}
            {...field("connections")}
          />
          {connections.length > 0 && (
            <Facts
              mono
              items={connections.map((each) => [
                `${prefix(each)}…`,
                "URL, HOST, PORT, USER, PASSWORD, DATABASE, PATH",
              ])}
            />
          )}
        </>
      )}
      <MultiSelect
        label="Secrets"
        description="For a file of the repository: a script finds each as a variable of its name."
        data={[...new Set([...stored, ...secrets])]}
        value={secrets}
        onChange={(chosen) => set({ secrets: chosen })}
        {...field("secrets")}
      />
    </>
  );
}
