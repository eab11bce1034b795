import {
  IconAlarm,
  IconCircleCheck,
  IconCircleX,
  IconClockX,
  IconHourglassHigh,
  IconListCheck,
  IconServerOff,
  IconUnlink,
  type TablerIcon,
} from "@tabler/icons-react";

import type { AlertEvent } from "./api";

/** In a rule's `to`, in place of a channel's name. */
export const OWNER = "owner";

export const EVENTS: Record<AlertEvent, { label: string; icon: TablerIcon; color: string }> = {
  failure: { label: "Failure", icon: IconCircleX, color: "var(--bad)" },
  timeout: { label: "Timeout", icon: IconClockX, color: "var(--bad)" },
  slow: { label: "Unusually slow", icon: IconHourglassHigh, color: "var(--warn)" },
  recovery: { label: "Recovery", icon: IconCircleCheck, color: "var(--good)" },
  deadline: { label: "Deadline", icon: IconAlarm, color: "var(--warn)" },
  missing_upstream: { label: "Missing upstream", icon: IconUnlink, color: "var(--bad)" },
  no_worker: { label: "No worker", icon: IconServerOff, color: "var(--bad)" },
  check: { label: "Broken check rule", icon: IconListCheck, color: "var(--warn)" },
};

export const EVENT_CHOICES = Object.entries(EVENTS).map(([value, { label }]) => ({ value, label }));

export function eventWords(when: readonly string[] = []): string {
  const labels = EVENT_CHOICES.filter(({ value }) => when.includes(value));
  return labels.map(({ label }) => label).join(", ") || "Every event";
}

export function recipientWords(to: readonly string[] = []): string {
  return to.map((name) => (name === OWNER ? "the node's owner" : name)).join(", ") || "Nobody";
}
