import { Button } from "@mantine/core";
import { IconArrowDown } from "@tabler/icons-react";
import { useVirtualizer } from "@tanstack/react-virtual";
import { useLayoutEffect, useRef, useState } from "react";

import type { Attempt } from "@/shared/api/types";
import { FormError } from "@/shared/ui/feedback";
import { Column } from "@/shared/ui/layout";

import classes from "./drawer.module.css";
import { useLog } from "./useLog";

const ROW_HEIGHT = 18;

export function LogView({ attempt }: { attempt: Attempt }) {
  const { rows, finished, error } = useLog(attempt);
  const count = rows.at(-1) === "" ? rows.length - 1 : rows.length;
  const scroller = useRef<HTMLDivElement>(null);
  const [following, setFollowing] = useState(true);
  const virtualizer = useVirtualizer({
    count,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 40,
  });
  const items = virtualizer.getVirtualItems();
  const height = virtualizer.getTotalSize();

  const lastTop = useRef(0);
  useLayoutEffect(() => {
    if (following && scroller.current) scroller.current.scrollTop = scroller.current.scrollHeight;
  }, [following, height]);

  function onScroll({ scrollTop, scrollHeight, clientHeight }: HTMLElement) {
    const atEnd = scrollHeight - scrollTop - clientHeight < ROW_HEIGHT;
    // Only scrolling up stops following: the end also moves away when the log grows.
    if (atEnd || scrollTop < lastTop.current) setFollowing(atEnd);
    lastTop.current = scrollTop;
  }

  return (
    <Column>
      <FormError error={error} />
      <div
        ref={scroller}
        className={`${classes.log} mono`}
        role="log"
        aria-label="Log"
        aria-live="off"
        tabIndex={0}
        onScroll={(event) => onScroll(event.currentTarget)}
      >
        <div style={{ height, paddingTop: items[0]?.start, lineHeight: `${ROW_HEIGHT}px` }}>
          {items.map(({ index }) => (
            <div key={index} style={{ height: ROW_HEIGHT }}>
              {rows[index]}
            </div>
          ))}
        </div>
        {(count === 0 || !finished) && <em>{finished ? "It wrote nothing." : "Following…"}</em>}
      </div>
      {!following && (
        <Button
          variant="default"
          pos="absolute"
          right={16}
          bottom={16}
          leftSection={<IconArrowDown size={14} />}
          onClick={() => setFollowing(true)}
        >
          {finished ? "To the end" : "Follow"}
        </Button>
      )}
    </Column>
  );
}
