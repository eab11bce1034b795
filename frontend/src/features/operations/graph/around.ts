/** From the instances around one instance to what the graph draws. */

import type { Instance, Neighbourhood } from "@/shared/api/types";
import { layOut } from "@/shared/graph/layout";
import type { GraphEdge, GraphNode } from "@/shared/graph/model";
import { countStates, statusOf, toneOf } from "@/shared/instances/status";

/** `live` has the latest of each instance, and `linkFor` gives the address after one more step. */
export function drawAround(
  graph: Neighbourhood,
  live: Instance[],
  linkFor: (step: string) => string,
) {
  const byId = new Map(live.map((instance) => [instance.id, instance]));
  const held = new Map(
    graph.cards.map(({ key, instances }) => [key, instances.map((row) => byId.get(row.id) ?? row)]),
  );
  const nodes = graph.cards.map((card): GraphNode => {
    const [first] = card.instances;
    const counts = countStates(card.hidden_states.map((state) => ({ state })));
    return {
      id: card.key,
      name: first?.node ?? "Another workspace",
      type: first?.node_type ?? null,
      subtitle: first ? `in ${first.workflow}` : "You cannot see this workspace",
      caption: first && [first.workflow, first.data_date],
      position: null,
      branches: card.branches,
      external: first ? undefined : { href: null },
      status: statusOf(held.get(card.key) ?? []) ?? { kind: "instances", counts, chosen: [] },
      more: {
        upstream: card.more_upstream ? linkFor(`up:${card.key}`) : undefined,
        downstream: card.more_downstream ? linkFor(`down:${card.key}`) : undefined,
      },
    };
  });
  const edges = graph.edges.map(
    ({ upstream, downstream, branch, previous_cycle }, index): GraphEdge => ({
      id: String(index),
      source: upstream,
      target: downstream,
      branch,
      previousCycle: previous_cycle,
      tone: toneOf(branch, held.get(upstream) ?? []),
    }),
  );
  // An edge from an earlier date cannot close a circle, so it may set the order too.
  const dateOf = (key: string) => held.get(key)?.[0]?.data_date;
  const joints = edges.map((edge) => ({
    ...edge,
    previousCycle: edge.previousCycle && dateOf(edge.source) === dateOf(edge.target),
  }));
  return { nodes: layOut(nodes, joints), edges };
}
