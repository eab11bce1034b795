/** From the graph's model to React Flow's elements. */

import { MarkerType } from "@xyflow/react";

import type { LineEdge } from "./GraphLine";
import { cardSize, type GraphEdge, type GraphNode, HANDLES } from "./model";
import type { CardNode } from "./NodeCard";

/** Reuses each card whose node did not change, so that one change redraws one card. */
export function toCards(nodes: GraphNode[], selected: string | null, previous: CardNode[]) {
  const previousById = new Map(previous.map((card) => [card.id, card]));
  return nodes.map((node): CardNode => {
    const old = previousById.get(node.id);
    const isSelected = node.id === selected;
    if (old?.selected === isSelected && JSON.stringify(old.data) === JSON.stringify(node)) {
      return old;
    }
    const [x, y] = node.position ?? [0, 0];
    return {
      ...old,
      ...cardSize(node),
      ...(node.external && { draggable: false, deletable: false }),
      id: node.id,
      type: "card",
      data: node,
      position: old?.dragging ? old.position : { x, y },
      selected: isSelected,
      ariaLabel: node.name,
    };
  });
}

const COLOURS = { plain: "var(--edge)", chosen: "var(--good)", unchosen: "var(--edge-faint)" };

export function toLines(edges: GraphEdge[], nodes: GraphNode[], selected: string | null) {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  return edges.flatMap(({ id, source, target, branch, ...data }): LineEdge[] => {
    const [from, to] = [byId.get(source), byId.get(target)];
    if (!from || !to) return [];
    const onBranch = branch !== null && from.branches.includes(branch);
    const outlet = onBranch ? HANDLES.branch(branch) : HANDLES.out;
    const kind = data.previousCycle ? "Previous-cycle edge" : "Edge";
    const color = id === selected ? "var(--accent)" : COLOURS[data.tone ?? "plain"];
    return [
      {
        id,
        type: "line",
        source,
        target,
        sourceHandle: data.previousCycle ? HANDLES.previousOut : outlet,
        targetHandle: data.previousCycle ? HANDLES.previousIn : HANDLES.in,
        data,
        selected: id === selected,
        markerEnd: { type: MarkerType.ArrowClosed, color, width: 14, height: 14 },
        ariaLabel: `${kind} from ${from.name}${branch ? `.${branch}` : ""} to ${to.name}`,
      },
    ];
  });
}
