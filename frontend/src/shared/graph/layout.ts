/** Giving places to cards: to all of a graph, or to new ones among those that have a place. */

import { arrange, type Joint } from "./arrange";
import { GAP } from "./layers";
import { cardSize, type GraphNode, type Point } from "./model";

type Placeable = Pick<GraphNode, "id" | "position" | "branches">;

interface Box {
  at: Point;
  width: number;
  height: number;
}

function overlaps(a: Box, b: Box): boolean {
  return (
    a.at[0] < b.at[0] + b.width + 12 &&
    b.at[0] < a.at[0] + a.width + 12 &&
    a.at[1] < b.at[1] + b.height + 12 &&
    b.at[1] < a.at[1] + a.height + 12
  );
}

function boxesOf(nodes: Placeable[]): Box[] {
  return nodes.flatMap((node) => (node.position ? [{ at: node.position, ...cardSize(node) }] : []));
}

/** The box around the cards that have a place. */
export function boundsOf(nodes: Placeable[]): Box {
  const boxes = boxesOf(nodes);
  const x = Math.min(...boxes.map(({ at }) => at[0]));
  const y = Math.min(...boxes.map(({ at }) => at[1]));
  const width = Math.max(...boxes.map(({ at, width }) => at[0] + width)) - x;
  const height = Math.max(...boxes.map(({ at, height }) => at[1] + height)) - y;
  return { at: [x, y], width, height };
}

/** The first place from the box's own onwards, in `direction`, where it covers no card. */
export function freePlace(wanted: Box, others: Placeable[], direction: "right" | "down"): Point {
  return firstFree(wanted, boxesOf(others), direction);
}

function firstFree(wanted: Box, boxes: Box[], direction: "right" | "down"): Point {
  const { at } = wanted;
  const box = { ...wanted };
  for (;;) {
    const hit = boxes.find((other) => overlaps(box, other));
    if (!hit) return box.at;
    box.at =
      direction === "right"
        ? [hit.at[0] + hit.width + GAP.x, at[1]]
        : [at[0], hit.at[1] + hit.height + GAP.y];
  }
}

/** Gives a position to each node that has none, near a neighbour that was placed by hand. */
export function layOut<N extends Placeable>(nodes: N[], edges: Joint[]): N[] {
  if (nodes.every((node) => node.position)) return nodes;
  const arranged = arrange(nodes, edges);
  const fixed = new Map(nodes.flatMap(({ id, position }) => (position ? [[id, position]] : [])));
  const placed = boxesOf(nodes);
  const neighbours = new Map<string, string>();
  for (const { source, target } of edges.toReversed()) {
    if (fixed.has(source)) neighbours.set(target, source);
    if (fixed.has(target)) neighbours.set(source, target);
  }

  return nodes.map((node) => {
    if (node.position) return node;
    const [x, y] = arranged.get(node.id) ?? [0, 0];
    if (fixed.size === 0) return { ...node, position: [x, y] };

    const neighbour = neighbours.get(node.id) ?? "";
    const [isX, isY] = fixed.get(neighbour) ?? [0, 0];
    const [wouldX, wouldY] = arranged.get(neighbour) ?? [0, 0];
    const box: Box = { at: [x + isX - wouldX, y + isY - wouldY], ...cardSize(node) };
    const position = firstFree(box, placed, "right");
    placed.push({ ...box, at: position });
    return { ...node, position };
  });
}
