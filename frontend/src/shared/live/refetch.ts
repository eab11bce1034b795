import type { Query, QueryClient } from "@tanstack/react-query";

import type { Instance } from "@/shared/api/types";
import { workflowsQuery } from "@/shared/workspace/queries";

import { coalesce } from "./coalesce";

declare module "@tanstack/react-query" {
  interface Register {
    queryMeta: {
      /** Whether pushed rows change more of this query's data than laying them over it shows. */
      outdatedBy?: (pushed: Instance[], data: never) => boolean;
    };
  }
}

const PAUSE_MS = 400;

const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Returns a function that refetches what `pushed` outdates; without rows, all live queries.
 * Where many pages are open, the server asks for a longer pause between refetches.
 */
export function createRefetcher(client: QueryClient) {
  const outdated = new Set<Query>();

  let extra = 0;

  const request = coalesce(async () => {
    // At a moment of its own within the pause, or all pages would ask at once.
    const before = Math.random() * extra;
    if (before) await sleep(before);
    const batch = new Set(outdated);
    outdated.clear();
    const predicate = (query: Query) => batch.has(query);
    // A fetch that is under way may predate the change: wait for it, then go once more.
    for (const query of batch) {
      if (query.state.fetchStatus === "fetching") outdated.add(query);
    }
    await client.invalidateQueries({ predicate }, { cancelRefetch: false });
    if (outdated.size) request();
    if (extra > before) await sleep(extra - before);
  }, PAUSE_MS);

  return (pushed?: Instance[], pause = 0) => {
    extra = Math.max(pause - PAUSE_MS, 0);
    for (const query of client.getQueryCache().getAll()) {
      const test = query.meta?.outdatedBy;
      const { data } = query.state;
      if (test && (!pushed || !data || test(pushed, data as never))) outdated.add(query);
    }
    if (outdated.size) request();
  };
}

const LIST_PAUSE_MS = 2000;

/** Returns a function that refetches these workflows' open drafts, and the list now and then. */
export function createWorkflowRefetcher(client: QueryClient, workspace_id: number) {
  const list = coalesce(async () => {
    await client.invalidateQueries(workflowsQuery(workspace_id));
    await client.invalidateQueries({ queryKey: ["reviews", workspace_id] });
  }, LIST_PAUSE_MS);
  return (ids: number[]) => {
    for (const id of ids)
      void client.invalidateQueries({ queryKey: ["draft", { workspace_id, id }] });
    list();
  };
}
