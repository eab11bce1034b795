import { Button, Checkbox, Menu, SegmentedControl } from "@mantine/core";
import { IconChevronDown } from "@tabler/icons-react";

import type { State } from "@/shared/api/types";
import { DataDateField } from "@/shared/time/DataDateField";
import { Toolbar } from "@/shared/ui/layout";
import { StateBadge } from "@/shared/ui/StateBadge";
import { STATE_NAMES, STATES } from "@/shared/ui/states";
import { useUrlState } from "@/shared/useUrlState";

import { NodeSearch, WorkflowFilter } from "../controls";
import { FilterPills, MoreFilters } from "./MoreFilters";
import { PERIODS, useInstanceFilter } from "./useInstanceFilter";

export function InstanceFilters() {
  const { update } = useUrlState();
  const { filter, period } = useInstanceFilter();
  const set: typeof update = (changes) => update({ ...changes, page: null });

  return (
    <Toolbar role="search" aria-label="Filter instances" style={{ flexWrap: "wrap" }}>
      <SegmentedControl
        aria-label="Scheduled time"
        data={PERIODS.map(({ value, label }) => ({ value, label }))}
        value={period.value}
        onChange={(when) => set({ when: when === "due" ? null : when })}
      />
      <WorkflowFilter />
      <NodeSearch />
      <StateFilter value={filter.state} onChange={(state) => set({ state })} />
      <DataDateField
        clearable
        value={filter.data_date}
        onChange={(data_date) => set({ data_date })}
      />
      <MoreFilters />
      <FilterPills />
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
