import { Button, Code, Modal, Select, Stack, Text, TextInput } from "@mantine/core";
import { useClipboard, useInputState } from "@mantine/hooks";
import { IconTerminal2, IconTrash } from "@tabler/icons-react";
import { queryOptions, useQuery } from "@tanstack/react-query";
import { useState } from "react";

import { api, unwrap } from "@/shared/api/client";
import { fieldError } from "@/shared/api/errors";
import type { components } from "@/shared/api/schema.gen";
import { FormDialog } from "@/shared/ui/FormDialog";
import { IconButton } from "@/shared/ui/IconButton";
import { useWorkspace } from "@/shared/workspace/context";
import { workflowsQuery } from "@/shared/workspace/queries";

import { Heading, List } from "./parts";
import { Named, when } from "./people/cells";
import { Confirm } from "./people/dialogs";
import { useIssue } from "./people/useIssue";

type Webhook = components["schemas"]["Webhook"];

const ALL = "/api/v1/workspaces/{workspace_id}/webhooks/";

const webhooksQuery = (workspace_id: number) =>
  queryOptions({
    queryKey: ["webhooks", workspace_id],
    queryFn: () => unwrap(api.GET(ALL, { params: { path: { workspace_id } } })),
  });

export function Webhooks() {
  const workspace_id = useWorkspace().id;
  const query = useQuery(webhooksQuery(workspace_id));
  const [open, setOpen] = useState<{ adding?: true; calling?: Webhook; revoking?: Webhook }>({});
  const { adding, calling, revoking } = open;
  const onClose = () => setOpen({});
  return (
    <>
      <Heading
        title="Webhooks"
        add={{ label: "Add webhook", onClick: () => setOpen({ adding: true }) }}
      >
        Let another system start a manual workflow, with parameters. A webhook's token can start
        that one workflow and follow its runs, and nothing else.
      </Heading>
      <List<Webhook>
        query={query}
        columns={{
          Name: ({ name }) => <Named name={name} />,
          Starts: ({ workflow, problem }) => (
            <>
              <Named name={workflow} />
              {problem && (
                <Text size="xs" c="var(--bad)">
                  {problem}
                </Text>
              )}
            </>
          ),
          "Last run": ({ last_run_at }) => when(last_run_at),
          "Made by": ({ created_by }) => <Named name={created_by} />,
        }}
        actions={(webhook) => (
          <>
            <IconButton
              label={`How to call ${webhook.name}`}
              icon={IconTerminal2}
              onClick={() => setOpen({ calling: webhook })}
            />
            <IconButton
              label={`Revoke ${webhook.name}`}
              icon={IconTrash}
              onClick={() => setOpen({ revoking: webhook })}
            />
          </>
        )}
        empty="No webhooks yet. Publish a workflow with the cycle Manual, then add one for it."
      />
      {adding && <NewWebhook onClose={onClose} />}
      {calling && <HowToCall webhook={calling} onClose={onClose} />}
      {revoking && (
        <Confirm
          action="Revoke"
          name={revoking.name}
          send={() =>
            unwrap(
              api.DELETE(`${ALL}{id}/`, { params: { path: { workspace_id, id: revoking.id } } }),
            )
          }
          lists={[webhooksQuery(workspace_id)]}
          onClose={onClose}
        >
          Its token stops working at once. Runs that it has started go on.
        </Confirm>
      )}
    </>
  );
}

function NewWebhook({ onClose }: { onClose: () => void }) {
  const workspace_id = useWorkspace().id;
  const workflows = useQuery(workflowsQuery(workspace_id)).data ?? [];
  const [name, setName] = useInputState("");
  const [workflow, setWorkflow] = useState<string | null>(null);
  const [made, setMade] = useState<Webhook>();
  const { token, ...form } = useIssue(async () => {
    const body = { name, workflow: Number(workflow) };
    const issued = await unwrap(api.POST(ALL, { params: { path: { workspace_id } }, body }));
    setMade(issued);
    return issued;
  }, [webhooksQuery(workspace_id)]);

  if (token && made) return <HowToCall webhook={made} token={token} onClose={onClose} />;
  return (
    <FormDialog
      title="Add webhook"
      action="Create"
      fields={["name", "workflow"]}
      disabled={!workflow}
      onClose={onClose}
      {...form}
    >
      <TextInput
        label="Name"
        description="Who calls it. Its runs and the audit show this."
        placeholder="billing"
        data-autofocus
        value={name}
        onChange={setName}
        error={fieldError(form.request.error, "name")}
      />
      <Select
        label="Workflow"
        description="It must be published, with every node manual."
        searchable
        nothingFoundMessage="No published workflow."
        data={workflows
          .filter((each) => each.published_version)
          .map(({ id, name }) => ({ value: String(id), label: name }))}
        value={workflow}
        onChange={setWorkflow}
        error={fieldError(form.request.error, "workflow")}
      />
    </FormDialog>
  );
}

// A parameter's name has only letters, digits, `_` and `-`, so it cannot end the shell's quotes.
function curl({ parameters }: Webhook, token = "$TOKEN"): string {
  const values = Object.fromEntries(parameters.map((name) => [name, "VALUE"]));
  return [
    `curl -X POST '${window.location.origin}/api/v1/webhook-runs/'`,
    `-H "Authorization: Bearer ${token}"`,
    "-H 'Idempotency-Key: event-1'",
    "-H 'Content-Type: application/json'",
    `-d '${JSON.stringify({ parameters: values })}'`,
  ].join(" \\\n  ");
}

function Copyable({ label, text }: { label: string; text: string }) {
  const clipboard = useClipboard();
  return (
    <Stack component="section" aria-label={label} gap={4} align="end">
      <Code block w="100%">
        {text}
      </Code>
      {clipboard.error && (
        <Text size="xs" c="var(--bad)">
          The browser would not copy it. Select it and copy it yourself.
        </Text>
      )}
      <Button variant="default" onClick={() => clipboard.copy(text)}>
        {clipboard.copied ? "Copied" : `Copy ${label.toLowerCase()}`}
      </Button>
    </Stack>
  );
}

function HowToCall({
  webhook,
  token,
  onClose,
}: {
  webhook: Webhook;
  token?: string;
  onClose: () => void;
}) {
  return (
    <Modal
      opened
      title={token ? "Copy the token now" : `How to call ${webhook.name}`}
      size={680}
      closeOnClickOutside={!token}
      onClose={onClose}
    >
      <Stack gap="sm">
        {token && <Text>It cannot be shown again.</Text>}
        {token && <Copyable label="Token" text={token} />}
        <Text>
          This starts <b>{webhook.workflow}</b>. Give each event a key of its own: a request that
          repeats a key starts nothing new. A parameter that you leave out keeps its published
          value. To follow the run, get the answer's <Code>status_url</Code> with the same token.
        </Text>
        <Copyable label="Command" text={curl(webhook, token)} />
        <Button ml="auto" onClick={onClose}>
          Done
        </Button>
      </Stack>
    </Modal>
  );
}
