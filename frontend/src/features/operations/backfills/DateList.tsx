import { Group, Text } from "@mantine/core";

import type { BackfillDetail } from "@/shared/api/types";
import { scheduledDateOf } from "@/shared/time/format";
import { Caption, Scroll, SidePanel } from "@/shared/ui/layout";
import { CountBadges, StateBar } from "@/shared/ui/StateBadge";

import { useVisibleRows } from "@/shared/useVisibleRows";
import classes from "./DateList.module.css";

const ROW_HEIGHT = 66;

interface Props {
  dates: BackfillDetail["dates"];
  selected: string;
  onSelect: (dataDate: string) => void;
}

export function DateList({ dates, selected, onSelect }: Props) {
  const { scroller, visible, above, below } = useVisibleRows(dates, ROW_HEIGHT);

  return (
    <SidePanel label="Data dates" side="left" width={200}>
      <Group h={38} px={16}>
        <Caption>Data dates</Caption>
      </Group>
      <Scroll ref={scroller}>
        <div style={{ paddingTop: above, paddingBottom: below }}>
          {visible.map(({ data_date, counts, total }) => (
            <button
              key={data_date}
              className={classes.date}
              style={{ height: ROW_HEIGHT }}
              aria-current={data_date === selected}
              onClick={() => onSelect(data_date)}
            >
              <span>
                <time>{data_date}</time>
                <CountBadges counts={{ failed: counts.failed }} compact />
              </span>
              <Text span fz={11.5} c="dimmed">
                scheduled {scheduledDateOf(data_date)}
              </Text>
              <StateBar counts={counts} total={total} />
            </button>
          ))}
        </div>
      </Scroll>
    </SidePanel>
  );
}
