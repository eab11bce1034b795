import { Button, Group, Stack, Switch, Text } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useState } from "react";

import { api, unwrap } from "@/shared/api/client";
import { fieldError } from "@/shared/api/errors";
import { TimeZoneSelect } from "@/shared/time/TimeZoneSelect";
import { FormError } from "@/shared/ui/feedback";
import { Section } from "@/shared/ui/layout";
import { ValuesEditor } from "@/shared/ui/ValuesEditor";
import { useCan, useWorkspace } from "@/shared/workspace/context";

import { Heading } from "./parts";

export function WorkspaceSettings() {
  const workspace = useWorkspace();
  const canManage = useCan("manage");
  const client = useQueryClient();
  const [timezone, setTimezone] = useState(workspace.timezone);
  const [scheduling, setScheduling] = useInputState(workspace.scheduling_enabled);
  const saved = new Map(Object.entries(workspace.parameters ?? {}));
  const [parameters, setParameters] = useState<ReadonlyMap<string, string>>(saved);

  const save = useMutation({
    mutationFn: () =>
      unwrap(
        api.PATCH("/api/v1/workspaces/{id}/", {
          params: { path: { id: workspace.id } },
          body: {
            timezone,
            scheduling_enabled: scheduling,
            parameters: Object.fromEntries(parameters),
          },
        }),
      ),
    // Workflows and instances change with the time zone and the switch.
    onSuccess: () => client.invalidateQueries(),
  });
  const changed =
    timezone !== workspace.timezone ||
    scheduling !== workspace.scheduling_enabled ||
    parameters.size !== saved.size ||
    [...parameters].some(([name, value]) => saved.get(name) !== value);

  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        save.mutate();
      }}
    >
      <Stack component="fieldset" {...{ disabled: !canManage }} gap="lg" m={0} p={0} bd="none">
        <Heading title="General">
          {canManage
            ? `These apply to every workflow in ${workspace.name}.`
            : `Only the admins of ${workspace.name} can change these.`}
        </Heading>
        <TimeZoneSelect
          description="Changing it publishes again every workflow that has no time zone of its own."
          maw={460}
          allowDeselect={false}
          value={timezone}
          error={fieldError(save.error, "timezone")}
          onChange={(zone) => zone && setTimezone(zone)}
        />
        <Switch
          label="Periodic scheduling"
          description="Turning it off deletes future scheduled instances, and the clock starts nothing. Backfills still run."
          checked={scheduling}
          onChange={setScheduling}
        />
        <Section
          title="Parameters"
          hint="Every node can read these, unless it or its workflow has one of the same name."
        >
          <ValuesEditor
            noun="parameter"
            values={parameters}
            readOnly={!canManage}
            errorOf={(name) => fieldError(save.error, "parameters", name)}
            onChange={setParameters}
          />
        </Section>
        <FormError
          error={save.error}
          fields={["timezone", ...[...parameters.keys()].map((name) => ["parameters", name])]}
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
