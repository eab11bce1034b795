import {
  Anchor,
  Group,
  Pagination,
  SegmentedControl,
  Select,
  Stack,
  Text,
  Title,
} from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import { Link, useParams } from "react-router";

import type { BackfillDetail } from "@/shared/api/types";
import { paths } from "@/shared/paths";
import { addDays, formatRange, parseDate } from "@/shared/time/format";
import { Pending } from "@/shared/ui/feedback";
import { Row, Toolbar } from "@/shared/ui/layout";
import { CountBadges, StateBar } from "@/shared/ui/StateBadge";
import { parseId, useUrlState } from "@/shared/useUrlState";
import { useCan, useWorkspace } from "@/shared/workspace/context";

import { WithDrawer } from "../drawer/InstanceDrawer";
import { LiveGraph } from "../graph/LiveGraph";
import { Grid, GRID_DATES } from "../grid/Grid";
import { backfillQuery } from "./api";
import { DateList } from "./DateList";
import { Controls, StatusBadge } from "./Status";

const VIEWS = [
  { value: "grid", label: "Grid" },
  { value: "graph", label: "Graph" },
];
// Up to this many dates, the graph of each says more than a grid.
const FEW_DATES = 3;

export function Component() {
  const query = useQuery(backfillQuery(useWorkspace().id, parseId(useParams().backfillId) ?? 0));
  return query.data ? <Loaded backfill={query.data} /> : <Pending query={query} />;
}

function about(backfill: BackfillDetail): string {
  const { ranges, hour_from, hour_to, parallel_dates } = backfill;
  return [
    backfill.webhook && `Started by the webhook ${backfill.webhook}`,
    `Data dates ${ranges.map((range) => formatRange(range.data_date_from, range.data_date_to)).join(", ")}`,
    hour_to - hour_from < 23 && `hours ${hour_from} to ${hour_to}`,
    backfill.newest_first && "newest first",
    parallel_dates && `${parallel_dates} at a time`,
    backfill.stop_on_failure && "stops at a failure",
    ...Object.entries(backfill.parameters).map(([name, value]) => `${name}=${value}`),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** The dates in stretches that each fit one grid. */
function inWindows(dates: string[]): string[][] {
  const windows: string[][] = [];
  for (const date of dates) {
    const last = windows.at(-1);
    if (last?.[0] && date < addDays(last[0], GRID_DATES)) last.push(date);
    else windows.push([date]);
  }
  return windows;
}

function Loaded({ backfill }: { backfill: BackfillDetail }) {
  const workspace = useWorkspace();
  const canOperate = useCan("operate");
  const { search, id, update } = useUrlState();
  const { workflows, dates, counts, total } = backfill;
  const workflow = workflows.find((other) => other.id === id("workflow")) ?? workflows[0];
  const first = backfill.newest_first ? backfill.data_date_to : backfill.data_date_from;
  const date = parseDate(search.get("data_date")) ?? first;
  const view = search.get("view") ?? (dates.length > FEW_DATES ? "grid" : "graph");
  const windows = useMemo(() => inWindows(dates.map(({ data_date }) => data_date)), [dates]);
  const shown = Math.max(
    0,
    windows.findIndex((window) => window.includes(date)),
  );
  const ended = (counts.succeeded ?? 0) + (counts.dry_run ?? 0) + (counts.failed ?? 0);

  return (
    <>
      <Toolbar>
        <Title order={1} fz="md" style={{ whiteSpace: "nowrap" }}>
          Backfill {backfill.id}
          {workflows.length === 1 && ` of ${workflow?.name}`}
        </Title>
        <div role="status" aria-label="Status">
          <StatusBadge status={backfill.status} />
        </div>
        <Text size="xs" c="dimmed" flex={1} truncate title={about(backfill)}>
          {about(backfill)}
        </Text>
        {canOperate && <Controls backfill={backfill} />}
      </Toolbar>
      <Toolbar style={{ gap: 16 }}>
        <SegmentedControl
          aria-label="View"
          data={VIEWS}
          value={view}
          onChange={(chosen) => update({ view: chosen })}
        />
        {view === "graph" && workflows.length > 1 && (
          <Select
            aria-label="Workflow"
            allowDeselect={false}
            data={workflows.map((other) => ({ value: String(other.id), label: other.name }))}
            value={String(workflow?.id)}
            onChange={(chosen) => update({ workflow: chosen, node: null, instance: null })}
          />
        )}
        {view === "grid" && windows.length > 1 && (
          <>
            <Pagination
              size="sm"
              total={windows.length}
              value={shown + 1}
              getControlProps={(control) => ({ "aria-label": `${control} dates` })}
              onChange={(page) => update({ data_date: windows[page - 1]?.[0] ?? null })}
            />
            <Text size="xs">from {windows[shown]?.[0]}</Text>
          </>
        )}
        <Stack flex={1} gap={4} miw={0}>
          <Group justify="space-between" wrap="nowrap">
            <div role="status" aria-label="Progress">
              <CountBadges counts={counts} />
            </div>
            <Anchor
              component={Link}
              to={paths.instances(workspace.id, { backfill: backfill.id, when: "all" })}
              size="xs"
              flex="none"
            >
              {ended.toLocaleString("en")} of {total.toLocaleString("en")} instances ended
            </Anchor>
          </Group>
          <StateBar counts={counts} total={total} />
        </Stack>
      </Toolbar>
      {view === "grid" ? (
        <WithDrawer>
          <Grid filter={{ backfill: backfill.id }} dates={windows[shown] ?? []} />
        </WithDrawer>
      ) : (
        <Row>
          <DateList
            dates={dates}
            selected={date}
            onSelect={(data_date) => update({ data_date, instance: null })}
          />
          {workflow && (
            <LiveGraph
              key={`${backfill.id} ${workflow.id}`}
              filter={{ workflow: workflow.id, data_date: date, backfill: backfill.id }}
            />
          )}
        </Row>
      )}
    </>
  );
}
