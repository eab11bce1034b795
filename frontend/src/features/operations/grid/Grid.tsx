import { Text } from "@mantine/core";
import { IconLayoutGrid } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { memo, useCallback, useMemo } from "react";
import { useNavigate } from "react-router";

import type { GridRow, State } from "@/shared/api/types";
import { paths } from "@/shared/paths";
import { scheduledDateOf } from "@/shared/time/format";
import { Empty, Pending } from "@/shared/ui/feedback";
import { Scroll } from "@/shared/ui/layout";
import { NodeIcon } from "@/shared/ui/nodeTypes";
import { stateDetail, STATES } from "@/shared/ui/states";
import { useUrlState } from "@/shared/useUrlState";
import { useVisibleRows } from "@/shared/useVisibleRows";
import { useWorkspace } from "@/shared/workspace/context";

import { GRID_PAGE_SIZE, gridQuery } from "../api";
import type { GridFilter } from "../filters";
import { Pager } from "../Pager";
import classes from "./grid.module.css";

export const GRID_DATES = 31;

const ROW_HEIGHT = 30;
// A cell with many instances shows the state that most needs looking at.
const URGENCY: State[] = [
  "failed",
  "frozen",
  "running",
  "queued",
  "waiting",
  "succeeded",
  "dry_run",
];

type Cell = GridRow["cells"][number];

interface Props {
  filter: Omit<GridFilter, "data_date_from" | "data_date_to">;
  /** Oldest first. */
  dates: string[];
}

export function Grid({ filter, dates }: Props) {
  const workspace = useWorkspace().id;
  const navigate = useNavigate();
  const { id, update } = useUrlState();
  const range = { data_date_from: dates[0] ?? "", data_date_to: dates.at(-1) ?? "" };
  const query = useQuery(gridQuery(workspace, { ...filter, ...range }, id("page") ?? 1));
  const rows = useMemo(() => query.data?.results ?? [], [query.data]);
  const { scroller, visible, above, below } = useVisibleRows(rows, ROW_HEIGHT);

  const { backfill } = filter;
  const open = useCallback(
    (node: number, { counts, data_date, instance_id }: Cell) => {
      if (Object.values(counts).reduce((a, b) => a + b) === 1)
        return update({ instance: instance_id });
      const run = backfill ? { backfill } : { kind: "scheduled" };
      void navigate(paths.instances(workspace, { node, data_date, when: "all", ...run }));
    },
    [workspace, backfill, navigate, update],
  );

  if (!query.data) return <Pending query={query} />;
  if (query.data.count === 0) {
    return (
      <Empty icon={IconLayoutGrid} title="No nodes here">
        Widen the filters, or publish a workflow.
      </Empty>
    );
  }
  return (
    <>
      <Scroll ref={scroller}>
        <table className={classes.grid} aria-label="Nodes by data date">
          <thead>
            <tr>
              <th>Node, by data date</th>
              {dates.map((date, index) => (
                <th
                  key={date}
                  scope="col"
                  title={`Data date ${date}, scheduled ${scheduledDateOf(date)}`}
                >
                  <small>
                    {date.slice(0, 7) !== dates[index - 1]?.slice(0, 7) && monthOf(date)}
                  </small>
                  {Number(date.slice(8))}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            <tr aria-hidden style={{ height: above }} />
            {visible.map((row) => (
              <Line key={row.id} row={row} dates={dates} selected={id("instance")} onOpen={open} />
            ))}
            <tr aria-hidden style={{ height: below }} />
          </tbody>
        </table>
      </Scroll>
      <Pager count={query.data.count} size={GRID_PAGE_SIZE} noun="node" />
    </>
  );
}

const monthOf = (date: string) =>
  new Date(date).toLocaleDateString("en", { month: "short", timeZone: "UTC" });

interface LineProps {
  row: GridRow;
  dates: string[];
  selected?: number;
  onOpen: (node: number, cell: Cell) => void;
}

const Line = memo(function Line({ row, dates, selected, onOpen }: LineProps) {
  const cells = new Map(row.cells.map((cell) => [cell.data_date, cell]));
  return (
    <tr style={{ height: ROW_HEIGHT }}>
      <th scope="row" title={`${row.workflow}/${row.name}`}>
        <div>
          <NodeIcon type={row.type} size={18} />
          <Text span inherit truncate>
            {row.name}{" "}
            <Text span fz={11.5} c="dimmed">
              {row.workflow}
            </Text>
          </Text>
        </div>
      </th>
      {dates.map((date) => {
        const cell = cells.get(date);
        const states = URGENCY.filter((state) => cell?.counts[state]);
        const [state] = states;
        if (!cell || !state) return <td key={date} />;
        const { icon: Icon, label } = STATES[state];
        const many = states.length > 1 || cell.counts[state] !== 1;
        const words = many
          ? states.map((each) => `${cell.counts[each]} ${STATES[each].label.toLowerCase()}`)
          : [label, stateDetail(cell)];
        const title = `${row.name} ${date}: ${words.filter(Boolean).join(", ")}`;
        return (
          <td key={date}>
            <button
              data-state={state}
              aria-label={title}
              aria-current={!many && cell.instance_id === selected}
              title={title}
              onClick={() => onOpen(row.id, cell)}
            >
              <Icon size={13} stroke={2.2} aria-hidden />
              {many && (
                <span>
                  {states.toReversed().map((each) => (
                    <i key={each} data-state={each} style={{ flexGrow: cell.counts[each] }} />
                  ))}
                </span>
              )}
            </button>
          </td>
        );
      })}
    </tr>
  );
});
