import {
  Button,
  FocusTrap,
  MultiSelect,
  Pill,
  Popover,
  Select,
  SimpleGrid,
  TextInput,
} from "@mantine/core";
import { IconFilter } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";

import { DateField } from "@/shared/time/DateField";
import { scheduledDateOf } from "@/shared/time/format";
import { stateDetail } from "@/shared/ui/states";
import { useUrlState } from "@/shared/useUrlState";
import { useWorkspace } from "@/shared/workspace/context";

import { ownersQuery } from "../api";
import { KINDS } from "../filters";
import { nodeQuery } from "../nodes/api";
import { KIND_NAMES, REASONS, useInstanceFilter, WAITS } from "./useInstanceFilter";

// A click in a list that is drawn elsewhere would close the popover.
const INSIDE = { withinPortal: false };

export function MoreFilters() {
  return (
    <Popover position="bottom-start" shadow="md" width={440} trapFocus>
      <Popover.Target>
        <Button variant="default" fw={400} leftSection={<IconFilter size={14} />}>
          More filters
        </Button>
      </Popover.Target>
      <Popover.Dropdown>
        <FocusTrap.InitialFocus />
        <Fields />
      </Popover.Dropdown>
    </Popover>
  );
}

function Fields() {
  const workspace = useWorkspace();
  const { update } = useUrlState();
  const { filter } = useInstanceFilter();
  const owners = useQuery(ownersQuery(workspace.id)).data?.results ?? [];
  const set = (key: string) => (value: string | string[] | null) =>
    update({ [key]: value || null, page: null });

  const date = (key: "data_date_from" | "data_date_to", label: string) => (
    <DateField
      label={label}
      clearable
      popoverProps={INSIDE}
      description={filter[key] && `Scheduled date ${scheduledDateOf(filter[key])}`}
      inputWrapperOrder={["label", "input", "description", "error"]}
      value={filter[key] ?? null}
      onChange={set(key)}
    />
  );
  const time = (key: "scheduled_from" | "scheduled_to", label: string) => (
    <TextInput
      type="datetime-local"
      label={`${label} (${workspace.timezone})`}
      min="1900-01-01T00:00"
      max="2999-12-31T23:59"
      defaultValue={filter[key] ?? ""}
      onChange={({ currentTarget: input }) => input.validity.valid && set(key)(input.value)}
    />
  );

  return (
    <SimpleGrid cols={2} spacing="xs">
      <Select
        label="Owner"
        placeholder="Anyone"
        searchable
        clearable
        comboboxProps={INSIDE}
        nothingFoundMessage="No node has that owner"
        data={owners}
        value={filter.owner ?? null}
        onChange={set("owner")}
      />
      <Select
        label="Kind of run"
        placeholder="Any"
        clearable
        comboboxProps={INSIDE}
        data={KIND_NAMES.map((value) => ({ value, label: KINDS[value] }))}
        value={filter.kind ?? null}
        onChange={set("kind")}
      />
      <MultiSelect
        size="xs"
        label="Reason"
        comboboxProps={INSIDE}
        data={REASONS.map((reason) => ({ value: reason, label: stateDetail({ reason }) ?? "" }))}
        value={filter.reason}
        onChange={set("reason")}
      />
      <MultiSelect
        size="xs"
        label="Waiting"
        comboboxProps={INSIDE}
        data={WAITS.map((wait) => ({ value: wait, label: stateDetail({ wait }) ?? "" }))}
        value={filter.wait}
        onChange={set("wait")}
      />
      {date("data_date_from", "From data date")}
      {date("data_date_to", "To data date")}
      {time("scheduled_from", "Scheduled from")}
      {time("scheduled_to", "Scheduled to")}
    </SimpleGrid>
  );
}

/** The filters that have no control in the bar, so that none is in force unseen. */
export function FilterPills() {
  const { update } = useUrlState();
  const { filter } = useInstanceFilter();
  const node = useQuery({
    ...nodeQuery(useWorkspace().id, filter.node ?? 0),
    enabled: !!filter.node,
  });
  const words = (codes: (string | undefined)[]) => codes.join(" or ");
  const pills = {
    node: ["Node", filter.node && (node.data?.reference ?? filter.node)],
    owner: ["Owner", filter.owner],
    kind: ["Kind", filter.kind],
    backfill: ["Backfill", filter.backfill],
    touched_by: ["Touched by action", filter.touched_by],
    reason: ["Reason", words(filter.reason.map((reason) => stateDetail({ reason })))],
    wait: ["Waiting", words(filter.wait.map((wait) => stateDetail({ wait })))],
    data_date_from: ["From data date", filter.data_date_from],
    data_date_to: ["To data date", filter.data_date_to],
    scheduled_from: ["Scheduled from", filter.scheduled_from?.replace("T", " ")],
    scheduled_to: ["Scheduled to", filter.scheduled_to?.replace("T", " ")],
  };
  return Object.entries(pills).map(
    ([key, [label, value]]) =>
      value && (
        <Pill
          key={key}
          withRemoveButton
          removeButtonProps={{ "aria-label": `Clear: ${label}`, "aria-hidden": false, tabIndex: 0 }}
          onRemove={() => update({ [key]: null, page: null })}
        >
          {label} {value}
        </Pill>
      ),
  );
}
