/** From the graph's model to React Flow's elements. */

import { MarkerType, type NodeHandle, Position, type Rect } from "@xyflow/react";

import type { LineEdge } from "./GraphLine";
import { cardSize, type GraphEdge, type GraphNode, HANDLES, outlets, SIDE } from "./model";
import type { CardNode } from "./NodeCard";

const HANDLE_SIZE = 4;

const alike = (a: unknown, b: unknown) => a === b || JSON.stringify(a) === JSON.stringify(b);

/** Stated, so that React Flow need not draw a card to find where its edges end. */
function handlesOf(node: GraphNode): NodeHandle[] {
  const { width, height } = cardSize(node);
  const at = (id: string, type: NodeHandle["type"], position: Position, x: number, y: number) => {
    const size = { width: HANDLE_SIZE, height: HANDLE_SIZE };
    return { id, type, position, x: x - HANDLE_SIZE / 2, y: y - HANDLE_SIZE / 2, ...size };
  };
  return [
    at(HANDLES.in, "target", Position.Top, width / 2, 0),
    at(HANDLES.previousIn, "target", Position.Right, width, SIDE.in),
    at(HANDLES.previousOut, "source", Position.Right, width, SIDE.out),
    ...outlets(node).map(({ branch, middle }) =>
      at(
        branch === null ? HANDLES.out : HANDLES.branch(branch),
        "source",
        Position.Bottom,
        middle,
        height,
      ),
    ),
  ];
}

/** Reuses each card whose node did not change, so that one change redraws one card. */
export function toCards(
  nodes: GraphNode[],
  selection: readonly string[],
  isShown: (id: string) => boolean,
  previous: CardNode[],
) {
  const previousById = new Map(previous.map((card) => [card.id, card]));
  const chosen = new Set(selection);
  return nodes.map((node): CardNode => {
    const old = previousById.get(node.id);
    const [selected, hidden] = [chosen.has(node.id), !isShown(node.id)];
    if (old && alike(old.data, node)) {
      return old.selected === selected && old.hidden === hidden
        ? old
        : { ...old, selected, hidden };
    }
    const [x, y] = node.position ?? [0, 0];
    return {
      ...cardSize(node),
      ...(node.external && { draggable: false }),
      id: node.id,
      type: "card",
      data: node,
      measured: cardSize(node),
      handles: handlesOf(node),
      position: old?.dragging ? old.position : { x, y },
      dragging: old?.dragging,
      selected,
      hidden,
      ariaLabel: node.name,
    };
  });
}

export function rectOf({ position, width = 0, height = 0 }: CardNode): Rect {
  return { x: position.x, y: position.y, width, height };
}

export function cardsTouching(cards: CardNode[], { x, y, width, height }: Rect): CardNode[] {
  return cards.filter((card) => {
    const its = rectOf(card);
    return (
      its.x <= x + width && x <= its.x + its.width && its.y <= y + height && y <= its.y + its.height
    );
  });
}

/** The rectangle around all the cards, of which there must be one. */
export function extentOf(cards: CardNode[]): Rect {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y, width, height } of cards.map(rectOf)) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x + width);
    bottom = Math.max(bottom, y + height);
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

const COLOURS = { plain: "var(--edge)", chosen: "var(--good)", unchosen: "var(--edge-faint)" };

export function toLines(
  edges: GraphEdge[],
  nodes: GraphNode[],
  selected: string | null,
  previous: LineEdge[],
) {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const previousById = new Map(previous.map((line) => [line.id, line]));
  const lines = edges.flatMap(({ id, source, target, branch, ...data }): LineEdge[] => {
    const [from, to] = [byId.get(source), byId.get(target)];
    if (!from || !to) return [];
    const onBranch = branch !== null && from.branches.includes(branch);
    const outlet = onBranch ? HANDLES.branch(branch) : HANDLES.out;
    const kind = data.previousCycle ? "Previous-cycle edge" : "Edge";
    const color = id === selected ? "var(--accent)" : COLOURS[data.tone ?? "plain"];
    const line: LineEdge = {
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
    };
    const old = previousById.get(id);
    return [old && alike(old, line) ? old : line];
  });
  const same = lines.length === previous.length && lines.every((line, at) => line === previous[at]);
  return same ? previous : lines;
}
