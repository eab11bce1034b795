import { useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import { useShallow } from "zustand/react/shallow";

import type { Instance } from "@/shared/api/types";
import { useLiveInstances } from "@/shared/live/instances";
import { useUrlState } from "@/shared/useUrlState";

import { overlayOf } from "../canvas/overlay";
import { useEditor, useOpenWorkflow } from "../editor/context";
import { testRunQuery, testRunsQuery } from "./api";

const NONE: never[] = [];

/** The test run in the URL, or else the latest, with its instances live. */
export function useTestRun() {
  const { key } = useOpenWorkflow();
  const runs = useQuery(testRunsQuery(key));
  const wanted = useUrlState().id("run");
  const id = (runs.data?.find((run) => run.id === wanted) ?? runs.data?.[0])?.id;
  const run = useQuery({
    ...testRunQuery(key.workspace_id, id ?? 0),
    enabled: id !== undefined,
  }).data;
  const tested = run?.instances ?? NONE;
  const instances = useLiveInstances(tested);

  // By id, since a node may have been renamed after it ran.
  const names = useEditor(
    useShallow(
      ({ document }) =>
        new Map(run ? [...(document.nodes ?? [])].map(([name, node]) => [node.id, name]) : []),
    ),
  );
  return useMemo(() => {
    const byNode = new Map<string, Instance[]>();
    const rows = instances.map((instance, index) => {
      const name = names.get(tested[index]?.draft_node_id) ?? instance.node;
      if (!byNode.get(name)?.push(instance)) byNode.set(name, [instance]);
      return { name, instance };
    });
    return { runs, run, rows, byNode, overlay: overlayOf(byNode) };
  }, [runs, run, tested, instances, names]);
}

export type TestRunState = ReturnType<typeof useTestRun>;
