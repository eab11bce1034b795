import dagre from "@dagrejs/dagre";

import { cardSize, type GraphEdge, type GraphNode, type Point } from "./model";

type Placeable = Pick<GraphNode, "id" | "position" | "branches">;
type Joint = Pick<GraphEdge, "source" | "target" | "branch" | "previousCycle">;

const GAP = { x: 44, y: 52 };

// Typing in a form rebuilds the graph without changing its shape, and dagre is slow.
let last = { shape: "", points: [] as Point[] };

function arrange(nodes: Placeable[], edges: Joint[]): Map<string, Point> {
  // dagre keeps nodes in plain objects, so it gets numbers in place of users' names.
  const indexOf = new Map(nodes.map((node, index) => [node.id, index]));
  const sizes = nodes.map(cardSize);
  const links = edges.flatMap(({ source, target, branch, previousCycle }) => {
    const [from, to] = [indexOf.get(source), indexOf.get(target)];
    if (previousCycle || from === undefined || to === undefined || from === to) return [];
    return [{ from, to, handle: branch ? (nodes[from]?.branches.indexOf(branch) ?? 0) : 99 }];
  });
  links.sort((a, b) => a.from - b.from || a.handle - b.handle);

  const shape = JSON.stringify([sizes, links]);
  if (shape !== last.shape) {
    const graph = new dagre.graphlib.Graph().setGraph({ nodesep: GAP.x, ranksep: GAP.y });
    sizes.forEach((size, index) => graph.setNode(`n${index}`, { ...size }));
    for (const { from, to } of links) graph.setEdge(`n${from}`, `n${to}`, {});
    dagre.layout(graph, { useDynamic: false });
    const centre = (index: number) => graph.node(`n${index}`) as { x: number; y: number };

    // dagre knows nothing of branch handles. Of its drawing and the mirror image, take the one
    // in which more children lie in the order of their handles.
    const agreement = links.reduce((sum, link, index) => {
      const next = links[index + 1];
      if (next?.from !== link.from || next.handle === link.handle) return sum;
      return sum + Math.sign(centre(next.to).x - centre(link.to).x);
    }, 0);
    const points = sizes.map(({ width, height }, index): Point => {
      const { x, y } = centre(index);
      return [Math.round((agreement < 0 ? -x : x) - width / 2), Math.round(y - height / 2)];
    });
    last = { shape, points };
  }
  return new Map(nodes.map((node, index) => [node.id, last.points[index] ?? [0, 0]]));
}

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

/** The first place from `at` onwards, in `direction`, where the card covers no other. */
export function freePlace(
  node: Pick<GraphNode, "branches">,
  at: Point,
  others: Placeable[],
  direction: "right" | "down",
): Point {
  const boxes = others.flatMap((other) =>
    other.position ? [{ at: other.position, ...cardSize(other) }] : [],
  );
  const box = { at, ...cardSize(node) };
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
  const placed = nodes.filter((node) => node.position);

  return nodes.map((node) => {
    if (node.position) return node;
    const [x, y] = arranged.get(node.id) ?? [0, 0];
    if (fixed.size === 0) return { ...node, position: [x, y] };

    const neighbour = edges
      .filter(({ source, target }) => source === node.id || target === node.id)
      .map(({ source, target }) => (source === node.id ? target : source))
      .find((id) => fixed.has(id));
    const [isX, isY] = fixed.get(neighbour ?? "") ?? [0, 0];
    const [wouldX, wouldY] = arranged.get(neighbour ?? "") ?? [0, 0];
    const position = freePlace(node, [x + isX - wouldX, y + isY - wouldY], placed, "right");
    placed.push({ ...node, position });
    return { ...node, position };
  });
}
