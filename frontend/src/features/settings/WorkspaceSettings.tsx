import { Button, Group, NumberInput, Stack, Switch, Text, TextInput } from "@mantine/core";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useState } from "react";
import { useBlocker } from "react-router";

import { api, unwrap } from "@/shared/api/client";
import { fieldError } from "@/shared/api/errors";
import { renameKey, without } from "@/shared/names";
import { TimeZoneSelect } from "@/shared/time/TimeZoneSelect";
import { FormError } from "@/shared/ui/feedback";
import { FormDialog } from "@/shared/ui/FormDialog";
import { Section } from "@/shared/ui/layout";
import { ValuesEditor } from "@/shared/ui/ValuesEditor";
import { useCan, useWorkspace } from "@/shared/workspace/context";
import { workspacesQuery } from "@/shared/workspace/queries";

import { Heading } from "./parts";
import {
  changesOf,
  type Edits,
  type Form,
  formOf,
  losses,
  MAPS,
  PLAIN,
  type Values,
} from "./settingsForm";

export function WorkspaceSettings() {
  const workspace = useWorkspace();
  const canManage = useCan("manage") && !workspace.archived;
  const client = useQueryClient();
  // Only what was edited is sent, so that a page left open cannot undo a colleague's change.
  const [edits, setEdits] = useState<Edits>();
  const [confirming, setConfirming] = useState(false);
  const form = formOf(workspace, edits);
  function edit(values: Partial<Form>) {
    const { parameters, development_parameters } = form;
    const all = { ...edits?.values, parameters, development_parameters, ...values };
    setEdits({ values: all, base: workspace });
  }
  const changes = changesOf(form, workspace);
  const seen = Object.fromEntries(
    MAPS.filter((key) => changes[key]).map((key) => [key, workspace[key]]),
  );
  const lost = losses(form, workspace);
  const changed = Object.keys(changes).length > 0;

  const save = useMutation({
    mutationFn: () =>
      unwrap(
        api.PATCH("/api/v1/workspaces/{id}/", {
          params: { path: { id: workspace.id } },
          body: { ...changes, seen },
        }),
      ),
    // Workflows and instances change with the name, the time zone and the switch.
    onSuccess: () => client.invalidateQueries().then(() => setEdits(undefined)),
    onError: () => client.invalidateQueries(workspacesQuery),
    onSettled: () => setConfirming(false),
  });
  const leaving = useBlocker(changed && canManage);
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
        if (lost.length) setConfirming(true);
        else save.mutate();
      }}
    >
      {confirming && (
        <FormDialog
          title="Save, and delete?"
          action="Save and delete"
          danger
          request={{ isPending: save.isPending, error: null }}
          onSubmit={() => save.mutate()}
          onClose={() => setConfirming(false)}
        >
          {lost.map((sentence) => (
            <Text key={sentence}>{sentence}</Text>
          ))}
        </FormDialog>
      )}
      {leaving.state === "blocked" && (
        <FormDialog
          title="Leave without saving?"
          action="Leave"
          dismissal="Stay"
          onSubmit={() => leaving.proceed()}
          onClose={() => leaving.reset()}
        >
          <Text>Your changes to these settings will be lost.</Text>
        </FormDialog>
      )}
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
                rightSection={
                  development.has(name) && (
                    <Text size="xs" c="dimmed">
                      Test runs
                    </Text>
                  )
                }
                rightSectionWidth={70}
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
