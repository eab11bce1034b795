import { useEffect, useRef, useState } from "react";

import type { Attempt } from "@/shared/api/types";
import { coalesce } from "@/shared/live/coalesce";
import { onLogGrowth } from "@/shared/live/connection";
import { useWorkspace } from "@/shared/workspace/context";

import { readLog } from "./api";
import { appendText } from "./logLines";

interface Log {
  rows: string[];
  finished: boolean;
  purged?: boolean;
  error: Error | null;
}

/** Follows one attempt's log. The component that uses it must be keyed by the attempt. */
export function useLog({ id, state }: Attempt): Log {
  const workspace = useWorkspace().id;
  const [log, setLog] = useState<Log>({ rows: [], finished: false, error: null });
  const offset = useRef(0);

  // It also runs when the state changes, since an attempt can end without writing more.
  useEffect(() => {
    let wanted = true;
    const readOn = coalesce(async () => {
      try {
        for (let more = wanted; more;) {
          const chunk = await readLog(workspace, id, offset.current);
          if (!wanted) return;
          offset.current = chunk.next_offset;
          more = chunk.more;
          const finished = chunk.finished && !more;
          setLog(({ rows }) => ({
            rows: appendText(rows, chunk.text),
            finished,
            purged: chunk.purged,
            error: null,
          }));
        }
      } catch (error) {
        if (wanted) setLog((old) => ({ ...old, error: error as Error }));
      }
    }, 150);

    const unsubscribe = onLogGrowth(id, readOn);
    readOn();
    return () => {
      wanted = false;
      unsubscribe();
    };
  }, [workspace, id, state]);

  return log;
}
