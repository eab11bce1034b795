import type { TablerIcon } from "@tabler/icons-react";

import type { State } from "@/shared/api/types";

import { atLeast } from "../plural";
import classes from "./StateBadge.module.css";
import { STATE_NAMES, STATES, type StateCounts } from "./states";

interface Props {
  state: State;
  /** In place of the state's own word. */
  label?: string;
  icon?: TablerIcon;
  detail?: string;
}

export function StateBadge({ state, label = STATES[state].label, icon, detail }: Props) {
  const Icon = icon ?? STATES[state].icon;
  return (
    <span className={classes.line}>
      <span className={classes.badge} data-state={state}>
        <Icon size={13} stroke={2.2} aria-hidden />
        {label}
      </span>{" "}
      {detail && (
        <span className={classes.detail} title={detail}>
          {detail}
        </span>
      )}
    </span>
  );
}

/** Counts by state. `compact` leaves the words to tooltips and screen readers. */
export function CountBadges({
  counts,
  compact,
  most,
}: {
  counts: StateCounts;
  compact?: boolean;
  most?: number;
}) {
  return (
    <span className={classes.line}>
      {STATE_NAMES.filter((state) => counts[state]).map((state) => {
        const { label, icon: Icon } = STATES[state];
        const text = `${atLeast(counts[state] ?? 0, most)} ${label.toLowerCase()}`;
        return (
          <span key={state} className={classes.badge} data-state={state} title={text}>
            <Icon size={13} stroke={2.2} role="img" aria-label={label} aria-hidden={!compact} />
            {compact ? counts[state] : text}
          </span>
        );
      })}
    </span>
  );
}

export function StateBar({ counts, total }: { counts: StateCounts; total: number }) {
  const done = (counts.succeeded ?? 0) + (counts.dry_run ?? 0) + (counts.failed ?? 0);
  return (
    <span
      className={classes.bar}
      role="progressbar"
      aria-label="Finished instances"
      aria-valuenow={done}
      aria-valuemax={total}
    >
      {STATE_NAMES.filter((state) => state !== "waiting").map((state) => (
        <span
          key={state}
          data-state={state}
          style={{ width: `${(100 * (counts[state] ?? 0)) / (total || 1)}%` }}
        />
      ))}
    </span>
  );
}
