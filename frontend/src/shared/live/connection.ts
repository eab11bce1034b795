import { useQueryClient } from "@tanstack/react-query";
import { useEffect, useState } from "react";

import { alertsKey } from "@/shared/alerts/api";
import { sessionQuery, workspacesQuery } from "@/shared/workspace/queries";

import { coalesce } from "./coalesce";
import { receiveInstances } from "./instances";
import { createRefetcher, createWorkflowRefetcher } from "./refetch";
import { keepConnected } from "./socket";

const ALERTS_PAUSE_MS = 500;

const logListeners = new Set<{ attempt: number; listener: () => void }>();

/** Calls `listener` whenever the attempt's log may have grown, until told to stop. */
export function onLogGrowth(attempt: number, listener: () => void): () => void {
  const entry = { attempt, listener };
  logListeners.add(entry);
  return () => logListeners.delete(entry);
}

function announceLogs(attempts?: number[]) {
  for (const { attempt, listener } of logListeners) {
    if (!attempts || attempts.includes(attempt)) listener();
  }
}

/** Keeps the workspace's data live. Returns whether the connection is lost. */
export function useLiveConnection(workspace: number): boolean {
  const client = useQueryClient();
  const [lost, setLost] = useState(false);

  useEffect(() => {
    const refetch = createRefetcher(client);
    const refetchWorkflows = createWorkflowRefetcher(client, workspace);
    const refetchAlerts = coalesce(
      () => client.invalidateQueries({ queryKey: alertsKey(workspace) }),
      ALERTS_PAUSE_MS,
    );
    const origin = window.location.origin.replace(/^http/, "ws");
    let wasLost = false;
    function refetchAccess() {
      void client.invalidateQueries(sessionQuery);
      void client.invalidateQueries(workspacesQuery);
    }
    return keepConnected(`${origin}/ws/v1/workspaces/${workspace}/`, {
      onLost() {
        setLost(true);
        wasLost = true;
        // The socket also closes when the session or the membership ends; this finds out. A change
        // that is under way may be replacing the session's cookie, so that waits for the next try.
        if (!client.isMutating()) void client.invalidateQueries(workspacesQuery);
      },
      onMessage(message) {
        setLost(false);
        if (wasLost) refetchAccess();
        wasLost = false;
        switch (message.type) {
          case "access":
            refetchAccess();
            break;
          case "instances":
            receiveInstances(message.instances);
            refetch(message.instances, message.pause_ms);
            break;
          case "test_instances":
            receiveInstances(message.instances);
            void client.invalidateQueries({
              predicate: ({ queryKey: [kind, , id], state }) => {
                // What is in a round is pushed as its loop.
                const shown = (state.data as { loop_id?: number } | undefined)?.loop_id ?? id;
                const isOfOne = kind === "instance" || kind === "rounds";
                return isOfOne && message.instances.some((row) => row.id === shown);
              },
            });
            break;
          case "workflows":
            refetchWorkflows(message.workflows);
            break;
          case "alerts":
            refetchAlerts();
            break;
          case "logs":
            announceLogs(message.attempts);
            break;
          case "ready":
          case "refresh":
            refetch(undefined, message.pause_ms);
            announceLogs();
            void client.invalidateQueries({ predicate: ({ state }) => state.status === "error" });
        }
      },
    });
  }, [client, workspace]);

  return lost;
}
