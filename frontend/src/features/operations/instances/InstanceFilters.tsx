import { Button, Checkbox, Menu, Pill, SegmentedControl, Select } from "@mantine/core";
import { IconChevronDown } from "@tabler/icons-react";

import type { Kind, State } from "@/shared/api/types";
import { parseDate } from "@/shared/time/format";
import { Toolbar } from "@/shared/ui/layout";
import { StateBadge } from "@/shared/ui/StateBadge";
import { STATE_NAMES, STATES } from "@/shared/ui/states";
import { DataDateField } from "@/shared/time/DataDateField";
import { useUrlState } from "@/shared/useUrlState";

import { WorkflowSelect } from "../controls";
import { type InstanceFilter, KINDS } from "../filters";

const KIND_NAMES = Object.keys(KINDS).filter((kind) => kind !== "test") as Kind[];

// "Due" comes first, or the future of an every-minute node would bury what has happened.
const PERIODS = [
  { value: "due", label: "Due", due: true, ordering: "-scheduled_at" },
  { value: "upcoming", label: "Upcoming", due: false, ordering: "scheduled_at" },
  { value: "all", label: "All", due: undefined, ordering: "-scheduled_at" },
] as const;

function periodOf(search: URLSearchParams) {
  return PERIODS.find(({ value }) => value === search.get("when")) ?? PERIODS[0];
}

export function useInstanceFilter(): InstanceFilter {
  const { search, id } = useUrlState();
  const { due, ordering } = periodOf(search);
  return {
    workflow: id("workflow"),
    backfill: id("backfill"),
    data_date: parseDate(search.get("data_date")) ?? undefined,
    state: STATE_NAMES.filter((state) => search.getAll("state").includes(state)),
    kind: KIND_NAMES.find((kind) => kind === search.get("kind")),
    due,
    ordering,
  };
}

export function InstanceFilters() {
  const { search, update } = useUrlState();
  const { workflow, backfill, data_date, state = [], kind } = useInstanceFilter();
  const set: typeof update = (changes) => update({ ...changes, page: null });

  return (
    <Toolbar role="search" aria-label="Filter instances" style={{ flexWrap: "wrap" }}>
      <SegmentedControl
        aria-label="Scheduled time"
        data={PERIODS.map(({ value, label }) => ({ value, label }))}
        value={periodOf(search).value}
        onChange={(when) => set({ when: when === "due" ? null : when })}
      />
      <WorkflowSelect
        placeholder="All workflows"
        clearable
        value={workflow}
        onChange={(id) => set({ workflow: id })}
      />
      <StateFilter value={state} onChange={(states) => set({ state: states })} />
      <Select
        aria-label="Kind"
        placeholder="All kinds"
        w={126}
        clearable
        clearButtonProps={{ "aria-label": "Clear the kind" }}
        data={KIND_NAMES.map((value) => ({ value, label: KINDS[value] }))}
        value={kind ?? null}
        onChange={(value) => set({ kind: value })}
      />
      <DataDateField clearable value={data_date} onChange={(date) => set({ data_date: date })} />
      {backfill && (
        <Pill
          withRemoveButton
          removeButtonProps={{
            "aria-label": "Clear the backfill",
            "aria-hidden": false,
            tabIndex: 0,
          }}
          onRemove={() => set({ backfill: null })}
        >
          Backfill {backfill}
        </Pill>
      )}
    </Toolbar>
  );
}

function StateFilter({ value, onChange }: { value: State[]; onChange: (value: State[]) => void }) {
  return (
    <Menu position="bottom-start" shadow="md" closeOnItemClick={false}>
      <Menu.Target>
        <Button variant="default" fw={400} maw={240} rightSection={<IconChevronDown size={14} />}>
          {value.map((state) => STATES[state].label).join(", ") || "All states"}
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        {STATE_NAMES.map((state) => {
          const checked = value.includes(state);
          return (
            <Menu.Item
              key={state}
              aria-label={`${checked ? "Stop filtering" : "Filter"} by ${STATES[state].label}`}
              leftSection={<Checkbox.Indicator size="xs" checked={checked} />}
              onClick={() =>
                onChange(checked ? value.filter((s) => s !== state) : [...value, state])
              }
            >
              <StateBadge state={state} />
            </Menu.Item>
          );
        })}
      </Menu.Dropdown>
    </Menu>
  );
}
