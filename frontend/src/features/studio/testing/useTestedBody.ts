import { useQuery } from "@tanstack/react-query";
import { useMemo } from "react";

import type { Instance } from "@/shared/api/types";
import { roundsQuery } from "@/shared/instances/api";
import { plural } from "@/shared/plural";
import { useWorkspace } from "@/shared/workspace/context";

import { overlayOf } from "../canvas/overlay";

/** The states in a tested loop's rounds, and which rounds those are. */
export function useTestedBody(loops: Instance[]) {
  const loop = loops.find(({ state }) => state === "failed") ?? loops[0];
  const { data, isPlaceholderData } = useQuery({
    ...roundsQuery(useWorkspace().id, loop?.id ?? 0, 1),
    enabled: loop !== undefined,
  });
  return useMemo(() => {
    if (!data?.count || isPlaceholderData) return undefined;
    const byNode = new Map<string, Instance[]>();
    for (const instance of data.results.flatMap((round) => round.instances)) {
      byNode.set(instance.node, [...(byNode.get(instance.node) ?? []), instance]);
    }
    const first = data.results.length < data.count ? `the first ${data.results.length} of ` : "";
    return { overlay: overlayOf(byNode), rounds: first + plural(data.count, "round") };
  }, [data, isPlaceholderData]);
}
