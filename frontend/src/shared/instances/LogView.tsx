import { ActionIcon, Button, Group } from "@mantine/core";
import { IconArrowDown, IconDownload } from "@tabler/icons-react";
import {
  type ReactNode,
  useCallback,
  useDeferredValue,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
} from "react";

import type { Attempt } from "@/shared/api/types";
import { FormError } from "@/shared/ui/feedback";
import { Column } from "@/shared/ui/layout";
import { useVisibleRows } from "@/shared/useVisibleRows";
import { useWorkspace } from "@/shared/workspace/context";

import classes from "./log.module.css";
import { findRows } from "./logLines";
import { LogRow } from "./LogRow";
import { LogSearch } from "./LogSearch";
import { useLog } from "./useLog";

const ROW_HEIGHT = 18;

/** `picker` stands in its bar, before the search. */
export function LogView({ attempt, picker }: { attempt: Attempt; picker?: ReactNode }) {
  const workspace = useWorkspace();
  const { rows, finished, purged, error } = useLog(attempt);
  const lines = useMemo(() => (rows.at(-1) === "" ? rows.slice(0, -1) : rows), [rows]);
  const { scroller, first, visible, above } = useVisibleRows(lines, ROW_HEIGHT);
  const height = lines.length * ROW_HEIGHT;
  const [following, setFollowing] = useState(true);

  const [search, setSearch] = useState({ text: "", step: 0 });
  const sought = useDeferredValue(search.text);
  const found = useMemo(() => findRows(lines, sought), [lines, sought]);
  const at = found.length && ((search.step % found.length) + found.length) % found.length;
  const current = found[at];

  const lastTop = useRef(0);
  useLayoutEffect(() => {
    const element = scroller.current;
    if (following && current === undefined) element?.scrollTo({ top: element.scrollHeight });
  }, [scroller, following, height, current]);
  useLayoutEffect(() => {
    const element = scroller.current;
    if (current === undefined) return;
    element?.scrollTo({ top: current * ROW_HEIGHT - element.clientHeight / 2 });
  }, [scroller, current, search.step]);

  // Rows are drawn only once they are in view, so this runs for the row and not for the search.
  const showMatch = useCallback(
    (row: HTMLElement | null) => {
      if (sought)
        row?.querySelector("mark")?.scrollIntoView({ block: "nearest", inline: "nearest" });
    },
    [sought],
  );

  function onScroll({ scrollTop, scrollHeight, clientHeight }: HTMLElement) {
    const atEnd = scrollHeight - scrollTop - clientHeight < ROW_HEIGHT;
    // Only scrolling up stops following: the end also moves away when the log grows.
    if (atEnd || scrollTop < lastTop.current) setFollowing(atEnd);
    lastTop.current = scrollTop;
  }

  return (
    <Column>
      <Group gap={4} wrap="nowrap" mb={6}>
        {picker}
        <LogSearch
          text={search.text}
          at={at}
          count={found.length}
          onChange={(text) => setSearch({ text, step: 0 })}
          onStep={(by) => setSearch({ ...search, step: at + by })}
        />
        <ActionIcon
          component="a"
          href={`/api/v1/workspaces/${workspace.id}/attempts/${attempt.id}/log/download/`}
          download
          variant="subtle"
          color="gray"
          aria-label="Download the log"
          title="Download the log"
        >
          <IconDownload size={16} aria-hidden />
        </ActionIcon>
      </Group>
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
            <div
              key={first + index}
              ref={first + index === current ? showMatch : undefined}
              style={{ height: ROW_HEIGHT }}
              aria-current={first + index === current}
            >
              <LogRow row={line} sought={sought} />
            </div>
          ))}
        </div>
        {(lines.length === 0 || !finished) && (
          <em>
            {purged
              ? "It is older than this workspace keeps logs."
              : finished
                ? "It wrote nothing."
                : "Following…"}
          </em>
        )}
      </div>
      {!following && (
        <Button
          variant="default"
          pos="absolute"
          right={16}
          bottom={16}
          leftSection={<IconArrowDown size={14} />}
          onClick={() => {
            setSearch({ text: "", step: 0 });
            setFollowing(true);
          }}
        >
          {finished ? "To the end" : "Follow"}
        </Button>
      )}
    </Column>
  );
}
