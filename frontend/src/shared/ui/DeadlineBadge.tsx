import {
  IconAlarm,
  IconAlarmOff,
  IconAlertTriangle,
  IconCheck,
  IconHelpCircle,
  type TablerIcon,
} from "@tabler/icons-react";

import type { components } from "@/shared/api/schema.gen";
import type { State } from "@/shared/api/types";

import { StateBadge } from "./StateBadge";

export type DeadlineStatus = components["schemas"]["InstanceDeadline"]["status"];

/** The worst first. Each takes the colour of a state. */
export const DEADLINE_STATUSES: Record<
  DeadlineStatus,
  { label: string; icon: TablerIcon; like: State }
> = {
  missed: { label: "Missed", icon: IconAlarmOff, like: "failed" },
  at_risk: { label: "At risk", icon: IconAlertTriangle, like: "waiting" },
  unknown: { label: "Cannot predict", icon: IconHelpCircle, like: "dry_run" },
  safe: { label: "Safe", icon: IconAlarm, like: "succeeded" },
  met: { label: "Met", icon: IconCheck, like: "succeeded" },
};

export function DeadlineBadge({ status, detail }: { status: DeadlineStatus; detail?: string }) {
  const { label, icon, like } = DEADLINE_STATUSES[status];
  return <StateBadge state={like} icon={icon} label={detail ? `${label} · ${detail}` : label} />;
}
