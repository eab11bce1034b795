/** The stretches of time in which an instance waited, stood in line and ran. */

import type { Instance, State } from "@/shared/api/types";

type Timed = Pick<
  Instance,
  "state" | "backfill_id" | "scheduled_at" | "queued_at" | "started_at" | "finished_at"
>;

export interface Span {
  state: State;
  from: number;
  to: number;
}

const parse = (moment: string | null) => (moment ? Date.parse(moment) : undefined);

/** Of its latest attempt. Earlier ones count as waiting. */
export function spansOf(instance: Timed, now: number): Span[] {
  const { state } = instance;
  const end = parse(instance.finished_at) ?? now;
  const pending = state === "waiting" || state === "queued" || state === "frozen";
  const started = pending ? undefined : (parse(instance.started_at) ?? end);
  const queued = parse(instance.queued_at);
  // A backfill's scheduled time says nothing of when it began to wait.
  const due = instance.backfill_id ? undefined : parse(instance.scheduled_at);

  const spans: Span[] = [];
  const ready = queued ?? started ?? end;
  if (due !== undefined && (due < ready || (pending && queued === undefined))) {
    spans.push({
      state: state === "frozen" ? state : "waiting",
      from: due,
      to: Math.max(due, ready),
    });
  }
  if (queued !== undefined) spans.push({ state: "queued", from: queued, to: started ?? end });
  if (started !== undefined) spans.push({ state, from: started, to: Math.max(started, end) });
  return spans;
}

const STEPS = [1, 2, 5, 15, 30, 60, 120, 300, 900, 1800, 3600, 7200, 10800, 21600, 43200, 86400];

/** At most `most` round moments between the two. */
export function ticksBetween(from: number, to: number, most: number): number[] {
  const least = (to - from) / most / 1000;
  const step = 1000 * (STEPS.find((each) => each >= least) ?? 86400 * Math.ceil(least / 86400));
  const first = Math.ceil(from / step) * step;
  return Array.from({ length: Math.floor((to - first) / step) + 1 }, (_, at) => first + at * step);
}
