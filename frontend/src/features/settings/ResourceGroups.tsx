import {
  Group,
  MultiSelect,
  NumberInput,
  Paper,
  Stack,
  Switch,
  Table,
  Text,
  TextInput,
  Title,
} from "@mantine/core";
import { queryOptions, useQuery } from "@tanstack/react-query";
import { useState } from "react";

import { api, unwrap } from "@/shared/api/client";
import { fieldError } from "@/shared/api/errors";
import type { ResourceGroup } from "@/shared/api/types";
import { Duration } from "@/shared/instances/Duration";
import { Pending } from "@/shared/ui/feedback";
import { FormDialog } from "@/shared/ui/FormDialog";
import { Facts } from "@/shared/ui/layout";
import { workspacesQuery } from "@/shared/workspace/queries";

import { containmentQuery } from "./ContainmentWarning";
import { Heading, useChange } from "./parts";
import { type DialogProps, useEditing } from "./useEditing";

const ALL = "/api/v1/resource-groups/";
const ONE = "/api/v1/resource-groups/{id}/";

const groupsQuery = queryOptions({
  queryKey: ["resource-groups"],
  queryFn: () => unwrap(api.GET(ALL)),
  refetchInterval: 3000,
});

const AFFECTED = [groupsQuery, containmentQuery];

export function ResourceGroups() {
  const query = useQuery(groupsQuery);
  const workspaces = useQuery(workspacesQuery).data ?? [];
  const editing = useEditing<ResourceGroup>(({ name }) => name);
  const users = ({ all_workspaces, workspaces: ids }: ResourceGroup) =>
    all_workspaces
      ? "All"
      : workspaces
          .filter(({ id }) => ids?.includes(id))
          .map(({ name }) => name)
          .join(", ") || "None";

  return (
    <>
      <Heading title="Resource groups" add={{ label: "Add resource group", onClick: editing.add }}>
        A group's slots limit how many of its nodes run at once, across the workspaces that may use
        it.
      </Heading>
      {!query.data && <Pending query={query} />}
      {query.data?.map((group) => (
        <Paper key={group.id} component="section" aria-label={group.name} withBorder p="sm">
          <Stack gap="xs">
            <Group gap={4}>
              <Title order={2} fz="md" flex={1}>
                {group.name}
              </Title>
              {group.name === "default" ? editing.editButton(group) : editing.buttons(group)}
            </Group>
            <Facts
              items={[
                ["Slots", `${group.used} of ${group.slots} in use`],
                ["Workspaces", users(group)],
                ["Python", group.python || "Tidewheel's own"],
                [
                  "Memory limit",
                  group.memory_mb ? `${group.memory_mb.toLocaleString("en")} MB` : "None",
                ],
              ]}
            />
            <Workers group={group} />
          </Stack>
        </Paper>
      ))}
      {editing.form && <GroupDialog {...editing.form} />}
      {editing.removal && <RemovalDialog {...editing.removal} />}
    </>
  );
}

function Workers({ group: { name, workers, task_user } }: { group: ResourceGroup }) {
  if (workers.length === 0) {
    return (
      <Text size="xs" c="var(--bad)">
        No live worker serves it. Start one:{" "}
        <span className="mono">tidewheel worker --group {name}</span>
      </Text>
    );
  }
  return (
    <Table layout="fixed" fz="xs" horizontalSpacing={0} aria-label="Live workers">
      <Table.Thead>
        <Table.Tr>
          <Table.Th w="38%">Live worker</Table.Th>
          <Table.Th>Running</Table.Th>
          <Table.Th>Code runs as</Table.Th>
          <Table.Th>Last heartbeat</Table.Th>
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {workers.map((worker) => (
          <Table.Tr key={worker.name}>
            <Table.Td style={{ overflowWrap: "anywhere" }}>
              {worker.name}
              {worker.problem && (
                <Text size="xs" c="var(--bad)">
                  {worker.problem}
                </Text>
              )}
            </Table.Td>
            <Table.Td>
              {worker.running}
              {worker.concurrency && ` of ${worker.concurrency}`}
            </Table.Td>
            <Table.Td c={task_user || worker.task_user ? undefined : "var(--warn)"}>
              {task_user || worker.task_user || "The server's own user"}
            </Table.Td>
            <Table.Td>
              <Duration of={{ started_at: worker.seen_at, finished_at: null }} /> ago
            </Table.Td>
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}

function GroupDialog({ item, onClose }: DialogProps<ResourceGroup>) {
  const workspaces = useQuery(workspacesQuery).data ?? [];
  const [seen] = useState({
    name: item?.name ?? "",
    slots: item?.slots ?? 4,
    all_workspaces: item?.all_workspaces ?? true,
    workspaces: item?.workspaces ?? [],
    task_user: item?.task_user ?? "",
    python: item?.python ?? "",
    memory_mb: item?.memory_mb ?? null,
  });
  const [body, setBody] = useState(seen);
  const set = (changes: Partial<typeof body>) => setBody((old) => ({ ...old, ...changes }));
  const change = useChange(
    () =>
      item
        ? unwrap(api.PATCH(ONE, { params: { path: { id: item.id } }, body: { ...body, seen } }))
        : unwrap(api.POST(ALL, { body })),
    AFFECTED,
    onClose,
  );
  const { error } = change.request;
  const text = (key: "name" | "task_user" | "python") => ({
    value: body[key],
    error: fieldError(error, key),
    spellCheck: false,
    onChange: (event: React.ChangeEvent<HTMLInputElement>) =>
      set({ [key]: event.currentTarget.value }),
  });
  const whole = { size: "xs", allowDecimal: false, allowNegative: false };

  return (
    <FormDialog
      title={item ? `Change ${item.name}` : "Add resource group"}
      action="Save"
      fields={Object.keys(body)}
      {...change}
    >
      {!item && <TextInput label="Name" data-autofocus {...text("name")} />}
      <NumberInput
        {...whole}
        label="Slots"
        required
        data-autofocus
        defaultValue={body.slots}
        error={fieldError(error, "slots")}
        onChange={(slots) => set({ slots: Number(slots) })}
      />
      <Switch
        label="Every workspace may use it"
        checked={body.all_workspaces}
        onChange={({ currentTarget }) => set({ all_workspaces: currentTarget.checked })}
      />
      {!body.all_workspaces && (
        <MultiSelect
          size="xs"
          label="Workspaces"
          searchable
          data={workspaces.map(({ id, name }) => ({ value: String(id), label: name }))}
          value={body.workspaces.map(String)}
          error={fieldError(error, "workspaces")}
          onChange={(ids) => set({ workspaces: ids.map(Number) })}
        />
      )}
      <TextInput
        label="System user"
        description="Its code runs as this user on the workers. Give each team its own, to keep their running code apart."
        placeholder="The workers' TIDEWHEEL_TASK_USER"
        {...text("task_user")}
      />
      <TextInput label="Python interpreter" placeholder="Tidewheel's own" {...text("python")} />
      <NumberInput
        {...whole}
        label="Memory limit (MB)"
        placeholder="None"
        value={body.memory_mb ?? ""}
        error={fieldError(error, "memory_mb")}
        onChange={(limit) => set({ memory_mb: limit === "" ? null : Number(limit) })}
      />
    </FormDialog>
  );
}

function RemovalDialog({ item: { id, name }, onClose }: Required<DialogProps<ResourceGroup>>) {
  const change = useChange(
    () => unwrap(api.DELETE(ONE, { params: { path: { id } } })),
    AFFECTED,
    onClose,
  );
  return (
    <FormDialog title={`Remove ${name}?`} action="Remove" danger {...change}>
      <Text>It can be removed only while no published node uses it.</Text>
    </FormDialog>
  );
}
