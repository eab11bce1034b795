import type { Kind } from "@/shared/api/types";
import { parseDate } from "@/shared/time/format";
import { STATE_NAMES } from "@/shared/ui/states";
import { useUrlState } from "@/shared/useUrlState";

import { type InstanceFilter, KINDS } from "../filters";

export const KIND_NAMES = Object.keys(KINDS).filter((kind) => kind !== "test") as Kind[];
export const REASONS = [
  ...["error", "timeout", "stopped", "lost", "marked"],
  ...["expired", "branch", "off_day", "configured", "left_out", "not_arrived"],
] as NonNullable<InstanceFilter["reason"]>;
export const WAITS = ["upstream", "time", "retry", "look", "turn", "slot", "worker"] as const;

// "Due" comes first, or the future of an every-minute node would bury what has happened.
export const PERIODS = [
  { value: "due", label: "Due", due: true, ordering: "-scheduled_at" },
  { value: "upcoming", label: "Upcoming", due: false, ordering: "scheduled_at" },
  { value: "all", label: "All", due: undefined, ordering: "-scheduled_at" },
] as const;

/** The filter that the address holds. */
export function useInstanceFilter() {
  const { search, id } = useUrlState();
  const period = PERIODS.find(({ value }) => value === search.get("when")) ?? PERIODS[0];
  const text = (key: string) => search.get(key) || undefined;
  const date = (key: string) => parseDate(search.get(key)) ?? undefined;
  const among = <Value extends string>(key: string, values: readonly Value[]) =>
    values.filter((value) => search.getAll(key).includes(value));

  const filter = {
    workflow: id("workflow"),
    node: id("node"),
    search: text("search"),
    owner: text("owner"),
    backfill: id("backfill"),
    touched_by: id("touched_by"),
    kind: among("kind", KIND_NAMES)[0],
    data_date: date("data_date"),
    data_date_from: date("data_date_from"),
    data_date_to: date("data_date_to"),
    scheduled_from: text("scheduled_from"),
    scheduled_to: text("scheduled_to"),
    state: among("state", STATE_NAMES),
    reason: among("reason", REASONS),
    wait: among("wait", WAITS),
    due: period.due,
  } satisfies InstanceFilter;
  return { filter, period };
}
