import { Button, Group, NumberInput, Stack, Switch, Text, TextInput } from "@mantine/core";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useState } from "react";

import { api, unwrap } from "@/shared/api/client";
import { fieldError } from "@/shared/api/errors";
import type { Workspace } from "@/shared/api/types";
import { renameKey, without } from "@/shared/names";
import { TimeZoneSelect } from "@/shared/time/TimeZoneSelect";
import { FormError } from "@/shared/ui/feedback";
import { Section } from "@/shared/ui/layout";
import { ValuesEditor } from "@/shared/ui/ValuesEditor";
import { useCan, useWorkspace } from "@/shared/workspace/context";

import { Heading } from "./parts";

type Values = ReadonlyMap<string, string>;
type Form = Omit<Workspace, "parameters" | "development_parameters"> &
  Record<"parameters" | "development_parameters", Values>;

const PLAIN = [
  "name",
  "timezone",
  "scheduling_enabled",
  "review_required",
  "keep_instances_days",
  "keep_logs_days",
] as const;
const MAPS = ["parameters", "development_parameters"] as const;

export function WorkspaceSettings() {
  const workspace = useWorkspace();
  const canManage = useCan("manage") && !workspace.archived;
  const client = useQueryClient();
  // Only what was edited is sent, so that a page left open cannot undo a colleague's change.
  const [edits, setEdits] = useState<Partial<Form>>({});
  const saved: Form = {
    ...workspace,
    parameters: new Map(Object.entries(workspace.parameters ?? {})),
    development_parameters: new Map(Object.entries(workspace.development_parameters ?? {})),
  };
  const form = { ...saved, ...edits };
  const edit = (changes: Partial<Form>) => setEdits((old) => ({ ...old, ...changes }));
  const changes = Object.fromEntries([
    ...PLAIN.filter((key) => form[key] !== saved[key]).map((key) => [key, form[key]]),
    ...MAPS.filter((key) => JSON.stringify([...form[key]]) !== JSON.stringify([...saved[key]])).map(
      (key) => [key, Object.fromEntries(form[key])],
    ),
  ]) as Partial<Workspace>;
  const changed = Object.keys(changes).length > 0;

  const save = useMutation({
    mutationFn: () =>
      unwrap(
        api.PATCH("/api/v1/workspaces/{id}/", {
          params: { path: { id: workspace.id } },
          body: changes,
        }),
      ),
    // Workflows and instances change with the name, the time zone and the switch.
    onSuccess: () => client.invalidateQueries().then(() => setEdits({})),
  });
  const { parameters, development_parameters: development } = form;
  const days = (key: "keep_instances_days" | "keep_logs_days", label: string) => (
    <NumberInput
      size="xs"
      label={label}
      placeholder="For ever"
      w={222}
      allowDecimal={false}
      allowNegative={false}
      value={form[key] ?? ""}
      error={fieldError(save.error, key)}
      onChange={(value) => edit({ [key]: value === "" ? null : Number(value) })}
    />
  );

  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        save.mutate();
      }}
    >
      <Stack component="fieldset" {...{ disabled: !canManage }} gap="md" m={0} p={0} bd="none">
        <Heading title="General">
          {workspace.archived
            ? `${workspace.name} is archived. A site admin can bring it back.`
            : canManage
              ? `These apply to every workflow in ${workspace.name}.`
              : `Only the admins of ${workspace.name} can change these.`}
        </Heading>
        <TextInput
          label="Name"
          description="Drafts that name this workspace follow a new name. Files kept elsewhere do not."
          maw={460}
          value={form.name}
          error={fieldError(save.error, "name")}
          onChange={({ currentTarget }) => edit({ name: currentTarget.value })}
        />
        <TimeZoneSelect
          description="Changing it publishes again every workflow that has no time zone of its own."
          maw={460}
          allowDeselect={false}
          value={form.timezone}
          error={fieldError(save.error, "timezone")}
          onChange={(timezone) => timezone && edit({ timezone })}
        />
        <Switch
          label="Periodic scheduling"
          description="Turning it off deletes future scheduled instances, and the clock starts nothing. Backfills still run."
          checked={form.scheduling_enabled}
          onChange={({ currentTarget }) => edit({ scheduling_enabled: currentTarget.checked })}
        />
        <Switch
          label="Require review"
          description="Publishing makes a request that a second person approves. Test runs may then use development values only."
          checked={form.review_required}
          onChange={({ currentTarget }) => edit({ review_required: currentTarget.checked })}
        />
        <Section
          title="History"
          hint="What is older is deleted for good within the hour, but never an instance that something still needs."
        >
          <Group align="start">
            {days("keep_instances_days", "Days to keep instances")}
            {days("keep_logs_days", "Days to keep logs")}
          </Group>
        </Section>
        <Section
          title="Parameters"
          hint="Every node can read these, unless it or its workflow has one of the same name. Every member sees them."
        >
          <ValuesEditor
            noun="parameter"
            values={parameters}
            readOnly={!canManage}
            errorOf={(name) => fieldError(save.error, "parameters", name)}
            onChange={(values) => edit({ parameters: values })}
            onRename={(from, to) => {
              const follow = (values: Values) =>
                to === null ? without(values, from) : renameKey(values, from, to);
              edit({ parameters: follow(parameters), development_parameters: follow(development) });
            }}
            noteOf={(name) => (
              <TextInput
                aria-label={`Development value of ${name}`}
                placeholder="Development value, for test runs"
                mt={4}
                classNames={{ input: "mono" }}
                spellCheck={false}
                value={development.get(name) ?? ""}
                error={fieldError(save.error, "development_parameters", name)}
                onChange={({ currentTarget: { value } }) =>
                  edit({
                    development_parameters: value
                      ? new Map(development).set(name, value)
                      : without(development, name),
                  })
                }
              />
            )}
          />
        </Section>
        <FormError
          error={save.error}
          fields={[
            ...PLAIN,
            ...MAPS.flatMap((key) => [...parameters.keys()].map((name) => [key, name])),
          ]}
        />
        {canManage && (
          <Group>
            <Button type="submit" disabled={!changed} loading={save.isPending}>
              Save
            </Button>
            <Text size="xs" c="dimmed" role="status">
              {save.isSuccess && !changed && "Saved"}
            </Text>
          </Group>
        )}
      </Stack>
    </form>
  );
}
