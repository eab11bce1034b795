import { Text } from "@mantine/core";
import { IconChevronLeft, IconChevronRight } from "@tabler/icons-react";
import { useMemo } from "react";

import { DataDateField } from "@/shared/time/DataDateField";
import { addDays, currentDataDate, datesFrom, parseDate } from "@/shared/time/format";
import { IconButton } from "@/shared/ui/IconButton";
import { Toolbar } from "@/shared/ui/layout";
import { useUrlState } from "@/shared/useUrlState";
import { useWorkspace } from "@/shared/workspace/context";

import { NodeSearch, WorkflowFilter } from "../controls";
import { WithDrawer } from "../drawer/InstanceDrawer";
import { Grid, GRID_DATES } from "./Grid";

export function Component() {
  const { timezone } = useWorkspace();
  const { search, id, update } = useUrlState();
  const last = parseDate(search.get("until")) ?? currentDataDate(timezone);
  const dates = useMemo(() => datesFrom(addDays(last, 1 - GRID_DATES), GRID_DATES), [last]);
  const move = (days: number) => update({ until: addDays(last, days) });

  return (
    <>
      <Toolbar>
        <WorkflowFilter />
        <NodeSearch />
        <IconButton
          label="Earlier dates"
          icon={IconChevronLeft}
          onClick={() => move(-GRID_DATES)}
        />
        <IconButton label="Later dates" icon={IconChevronRight} onClick={() => move(GRID_DATES)} />
        <Text size="xs">{GRID_DATES} dates up to</Text>
        <DataDateField value={last} onChange={(until) => update({ until })} />
        <Text size="xs" c="dimmed" ml="auto">
          Scheduled instances. Each backfill has a grid of its own.
        </Text>
      </Toolbar>
      <WithDrawer>
        <Grid
          filter={{ workflow: id("workflow"), search: search.get("search") ?? undefined }}
          dates={dates}
        />
      </WithDrawer>
    </>
  );
}
