/** Which instances a view shows, and when pushed rows change more than it can lay over its own. */

import type { ActionRequest, Instance, Kind } from "@/shared/api/types";

export type InstanceFilter = NonNullable<ActionRequest["filter"]>;
export type Ordering = "scheduled_at" | "-scheduled_at";

export interface GraphFilter {
  workflow: number;
  data_date?: string;
  /** Without it, the scheduled instances. */
  backfill?: number;
}

export interface GridFilter {
  data_date_from: string;
  data_date_to: string;
  workflow?: number;
  search?: string;
  backfill?: number;
}

export const KINDS: Record<Kind, string> = {
  scheduled: "Scheduled",
  backfill: "Backfill",
  manual: "Manual",
  test: "Test run",
};

type Row = Pick<Instance, "id" | "node_id" | "workflow_id" | "data_date" | "kind" | "backfill_id">;

/** It looks only at the plainest parts of the filter, so it errs towards fetching. */
function couldMatch(filter: InstanceFilter, row: Row): boolean {
  return (
    (filter.workflow ?? row.workflow_id) === row.workflow_id &&
    (filter.node ?? row.node_id) === row.node_id &&
    (filter.data_date_from ?? row.data_date) <= row.data_date &&
    (filter.data_date_to ?? row.data_date) >= row.data_date &&
    (filter.data_date ?? row.data_date) === row.data_date &&
    (filter.kind ?? row.kind) === row.kind &&
    (filter.backfill ?? row.backfill_id) === row.backfill_id
  );
}

export function listOutdatedBy(filter: InstanceFilter, held: Row[], pushed: Row[]): boolean {
  const heldIds = new Set(held.map(({ id }) => id));
  const canLeave = [filter.state, filter.reason, filter.wait].some((values) => values?.length);
  return pushed.some((row) => couldMatch(filter, row) && (!heldIds.has(row.id) || canLeave));
}

export function graphOutdatedBy(
  filter: GraphFilter | GridFilter,
  graph: { instances: Row[] },
  pushed: Row[],
) {
  const ofThisRun = pushed.filter((row) => row.backfill_id === (filter.backfill ?? null));
  return listOutdatedBy(filter, graph.instances, ofThisRun);
}
