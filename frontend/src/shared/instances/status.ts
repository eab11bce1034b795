/** How a node's instances show on its card, and on the edges of its branches. */

import type { Instance } from "@/shared/api/types";
import type { GraphEdge, Status } from "@/shared/graph/model";
import { type StateCounts, stateDetail } from "@/shared/ui/states";

export type Row = Pick<Instance, "node_id" | "state" | "reason" | "wait" | "branches"> &
  Partial<Pick<Instance, "progress">>;

export function countStates(instances: Pick<Instance, "state">[]): StateCounts {
  const counts: StateCounts = {};
  for (const { state } of instances) counts[state] = (counts[state] ?? 0) + 1;
  return counts;
}

export function statusOf(instances: Row[]): Status | undefined {
  const [first, second] = instances;
  if (!first) return undefined;
  const chosen = [...new Set(instances.flatMap(({ branches }) => branches ?? []))];
  return second
    ? { kind: "instances", counts: countStates(instances), chosen }
    : { kind: "instance", state: first.state, detail: stateDetail(first), chosen };
}

export function toneOf(branch: string | null, upstream: Row[]): GraphEdge["tone"] {
  if (branch === null || upstream.length === 0) return undefined;
  if (upstream.some(({ branches }) => branches?.includes(branch))) return "chosen";
  const decided = upstream.every(({ state }) => state === "succeeded" || state === "dry_run");
  return decided ? "unchosen" : undefined;
}
