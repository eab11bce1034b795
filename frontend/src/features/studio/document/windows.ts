import type { EdgeWindow } from "./types";

export const MERGE_CONDITIONS = [
  { value: "all_succeeded", label: "All have succeeded", hint: "Dry runs count as success." },
  {
    value: "all_ended",
    label: "All have ended, in any way",
    hint: "For cleaning up. One that a failure blocks counts as ended.",
  },
  {
    value: "any_succeeded",
    label: "Any one has succeeded",
    hint: "It does not wait for the others.",
  },
  {
    value: "any_failed",
    label: "Any one has failed",
    hint: "For a handler. One that a failure blocks counts too. If none fails, this and all below it are dry runs.",
  },
];

export function lastDays({ over }: EdgeWindow): number | null {
  const days = /^last_(\d+)_days$/.exec(over)?.[1];
  return days === undefined ? null : Number(days);
}

/** For its edge on the canvas. */
export function windowLabel({ over, need }: EdgeWindow): string {
  return (need === "any" && over !== "latest_run" ? "any of " : "") + over.replaceAll("_", " ");
}
