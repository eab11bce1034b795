import { Text } from "@mantine/core";

import type { ActionPlan } from "@/shared/api/types";
import { formatTime } from "@/shared/time/format";
import { Section } from "@/shared/ui/layout";
import { StateBadge } from "@/shared/ui/StateBadge";
import { stateDetail } from "@/shared/ui/states";
import { useVisibleRows } from "@/shared/useVisibleRows";

import classes from "./actions.module.css";

type Row = Omit<ActionPlan["touched"][number], "revision">;

export function PlannedList({ title, hint, rows }: { title: string; hint?: string; rows: Row[] }) {
  const height = rows[0]?.why ? 44 : 28;
  const { scroller, visible, above, below } = useVisibleRows(rows, height);
  return (
    <Section title={title} hint={hint}>
      <div ref={scroller} className={classes.list} tabIndex={0}>
        <ul style={{ paddingTop: above, paddingBottom: below }}>
          {visible.map((row) => (
            <li key={row.id} style={{ height }}>
              <Text inherit fw={550} truncate title={row.node}>
                {row.node}
              </Text>
              <Text inherit c="dimmed">
                {row.kind !== "scheduled" && `${row.kind}, `}
                {formatTime(row.scheduled_at, row.timezone)}
              </Text>
              <StateBadge state={row.state} detail={stateDetail(row)} />
              {row.why && (
                <Text inherit c="dimmed" truncate title={row.why} className={classes.why}>
                  {row.why}
                </Text>
              )}
            </li>
          ))}
        </ul>
      </div>
    </Section>
  );
}
