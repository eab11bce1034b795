import {
  IconCircleCheck,
  IconCircleDashed,
  IconCircleX,
  IconClock,
  IconHourglassHigh,
  IconLoader2,
  IconSnowflake,
  type TablerIcon,
} from "@tabler/icons-react";

import type { Instance, State } from "@/shared/api/types";

/** Each state's word and icon. Its colour is `--state`, set by `data-state` in the theme. */
export const STATES: Record<State, { label: string; icon: TablerIcon }> = {
  succeeded: { label: "Succeeded", icon: IconCircleCheck },
  dry_run: { label: "Dry run", icon: IconCircleDashed },
  failed: { label: "Failed", icon: IconCircleX },
  running: { label: "Running", icon: IconLoader2 },
  queued: { label: "Queued", icon: IconHourglassHigh },
  waiting: { label: "Waiting", icon: IconClock },
  frozen: { label: "Frozen", icon: IconSnowflake },
};

export const STATE_NAMES = Object.keys(STATES) as State[];

export type StateCounts = Partial<Record<State, number>>;

const DETAILS = new Map([
  ["branch", "not chosen"],
  ["no_failure", "nothing failed"],
  ["timeout", "timed out"],
  ["lost", "worker lost"],
  ["upstream", "for upstream"],
  ["time", "for its time"],
  ["retry", "to retry"],
  ["look", "for its next look"],
  ["turn", "for its turn"],
  ["slot", "for a slot"],
  ["worker", "for a worker"],
]);

/** The few words that follow a state: how far it has come, its reason, or what it waits for. */
export function stateDetail(row: Partial<Pick<Instance, "reason" | "wait" | "progress">>) {
  const { reason, wait, progress } = row;
  if (progress && (wait ?? "look") === "look" && (reason ?? "error") === "error") return progress;
  const code = wait ?? reason;
  return code ? (DETAILS.get(code) ?? code.replaceAll("_", " ")) : undefined;
}
