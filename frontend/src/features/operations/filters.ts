/** Which instances a view shows, and when pushed rows change more than it can lay over its own. */

import type { Instance, Kind, State } from "@/shared/api/types";

export interface InstanceFilter {
  workflow?: number;
  data_date?: string;
  state?: State[];
  kind?: Kind;
  backfill?: number;
  due?: boolean;
  ordering?: "scheduled_at" | "-scheduled_at";
}

export interface GraphFilter {
  workflow: number;
  data_date: string;
  /** Without it, the scheduled instances. */
  backfill?: number;
}

export const KINDS: Record<Kind, string> = {
  scheduled: "Scheduled",
  backfill: "Backfill",
  manual: "Manual",
  test: "Test run",
};

type Row = Pick<Instance, "id" | "workflow_id" | "data_date" | "kind" | "backfill_id">;

/** Leaves out the parts of the filter that an instance can enter and leave. */
function couldMatch(filter: InstanceFilter, row: Row): boolean {
  return (
    (filter.workflow ?? row.workflow_id) === row.workflow_id &&
    (filter.data_date ?? row.data_date) === row.data_date &&
    (filter.kind ?? row.kind) === row.kind &&
    (filter.backfill ?? row.backfill_id) === row.backfill_id
  );
}

export function listOutdatedBy(filter: InstanceFilter, held: Row[], pushed: Row[]): boolean {
  const heldIds = new Set(held.map(({ id }) => id));
  return pushed.some(
    (row) => couldMatch(filter, row) && (!heldIds.has(row.id) || Boolean(filter.state?.length)),
  );
}

export function graphOutdatedBy(filter: GraphFilter, graph: { instances: Row[] }, pushed: Row[]) {
  const ofThisRun = pushed.filter((row) => row.backfill_id === (filter.backfill ?? null));
  return listOutdatedBy(filter, graph.instances, ofThisRun);
}
