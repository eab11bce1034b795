import { useQuery } from "@tanstack/react-query";
import { useMemo } from "react";

import type { DeadlineMark } from "@/shared/graph/deadlineMarks";
import { formatTime } from "@/shared/time/format";
import { useWorkspace } from "@/shared/workspace/context";

import type { GraphFilter } from "../filters";
import { type Deadline, deadlinesQuery } from "./api";

const MOST = 500;
const NONE: ReadonlyMap<string, DeadlineMark> = new Map();

/** They come with the worst first, which is the one that a card shows. */
function marksOf({ results }: { results: Deadline[] }): [string, DeadlineMark][] {
  const marks = new Map<string, DeadlineMark>();
  const markOf = (node: number) => {
    const mark = marks.get(String(node)) ?? {};
    marks.set(String(node), mark);
    return mark;
  };
  for (const { instance, status, due_at, explanation, critical_path } of results) {
    const time = formatTime(due_at, instance.timezone, { date: false });
    markOf(instance.node_id).own ??= { status, time, explanation };
    // Without history the path is a guess, and once it is met the path is of no concern.
    if (status === "unknown" || status === "met" || critical_path.length < 2) continue;
    for (const { node_id } of critical_path) if (node_id) markOf(node_id).critical ??= status;
  }
  return [...marks];
}

/** Of the whole workspace, since a path may lead to a deadline in another workflow. */
export function useDeadlineMarks({
  data_date,
  backfill,
}: Pick<GraphFilter, "data_date" | "backfill">) {
  const enabled = Boolean(data_date) && !backfill;
  const { data } = useQuery({
    ...deadlinesQuery(useWorkspace().id, { data_date, limit: MOST }),
    placeholderData: undefined,
    select: marksOf,
    enabled,
  });
  return useMemo(() => (enabled && data?.length ? new Map(data) : NONE), [enabled, data]);
}
