import { Button } from "@mantine/core";
import { IconArrowDown } from "@tabler/icons-react";
import { useLayoutEffect, useMemo, useRef, useState } from "react";

import type { Attempt } from "@/shared/api/types";
import { FormError } from "@/shared/ui/feedback";
import { Column } from "@/shared/ui/layout";

import { useVisibleRows } from "@/shared/useVisibleRows";
import classes from "./log.module.css";
import { useLog } from "./useLog";

const ROW_HEIGHT = 18;

export function LogView({ attempt }: { attempt: Attempt }) {
  const { rows, finished, error } = useLog(attempt);
  const lines = useMemo(() => (rows.at(-1) === "" ? rows.slice(0, -1) : rows), [rows]);
  const { scroller, first, visible, above } = useVisibleRows(lines, ROW_HEIGHT);
  const height = lines.length * ROW_HEIGHT;
  const [following, setFollowing] = useState(true);

  const lastTop = useRef(0);
  useLayoutEffect(() => {
    if (following) scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
  }, [scroller, following, height]);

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
        <div style={{ height, paddingTop: above, lineHeight: `${ROW_HEIGHT}px` }}>
          {visible.map((line, index) => (
            <div key={first + index} style={{ height: ROW_HEIGHT }}>
              {line}
            </div>
          ))}
        </div>
        {(lines.length === 0 || !finished) && (
          <em>{finished ? "It wrote nothing." : "Following…"}</em>
        )}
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
