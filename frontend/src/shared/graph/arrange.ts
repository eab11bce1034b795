/** Laying out a whole graph: each connected part by itself, and the parts in rows. */

import dagre from "@dagrejs/dagre";

import { GAP, layersOf, placeInLayers, type Vertex } from "./layers";
import { cardSize, type GraphEdge, type GraphNode, MANY_NODES, type Point } from "./model";

export type Joint = Pick<GraphEdge, "source" | "target" | "branch" | "previousCycle">;

const WIDEST_LAYER = 12;
// Of the block that the parts are packed into, which is about that of a canvas.
const ASPECT = 1.4;

// A change of state or problems rebuilds the graph without changing its shape.
let last = { shape: "", points: [] as Point[] };

export function arrange(nodes: Pick<GraphNode, "id" | "branches">[], edges: Joint[]) {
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
    const vertices = sizes.map((size): Vertex => ({
      ...size,
      x: 0,
      y: 0,
      parents: [],
      children: [],
    }));
    for (const { from, to, handle } of links) {
      const [parent, child] = [vertices[from], vertices[to]];
      if (!parent || !child) continue;
      parent.children.push(child);
      child.parents.push({ vertex: parent, handle });
    }
    const parts = connectedParts(vertices);
    for (const part of parts) {
      const layers = layersOf(part);
      const columns = Math.max(WIDEST_LAYER, Math.ceil(Math.sqrt(part.length)));
      const wraps = layers.some((layer) => layer.length > columns);
      if (wraps || part.length === 1 || nodes.length > MANY_NODES) placeInLayers(layers, columns);
      else placeWithDagre(part);
    }
    pack(parts);
    last = { shape, points: vertices.map(({ x, y }) => [Math.round(x), Math.round(y)]) };
  }
  return new Map(
    nodes.map((node, index): [string, Point] => [node.id, last.points[index] ?? [0, 0]]),
  );
}

/** In the order of their first vertices, and each with its vertices in their given order. */
function connectedParts(vertices: Vertex[]): Vertex[][] {
  const partOf = new Map<Vertex, Vertex[]>();
  for (const start of vertices) {
    if (!partOf.has(start)) {
      const part: Vertex[] = [];
      const reached = new Set([start]);
      for (const vertex of reached) {
        partOf.set(vertex, part);
        vertex.children.forEach((child) => reached.add(child));
        vertex.parents.forEach((parent) => reached.add(parent.vertex));
      }
    }
    partOf.get(start)?.push(start);
  }
  return [...new Set(partOf.values())];
}

function placeWithDagre(part: Vertex[]) {
  const key = (vertex: Vertex) => `n${part.indexOf(vertex)}`;
  const graph = new dagre.graphlib.Graph().setGraph({ nodesep: GAP.x, ranksep: GAP.y });
  for (const vertex of part)
    graph.setNode(key(vertex), { width: vertex.width, height: vertex.height });
  for (const vertex of part) {
    for (const child of vertex.children) graph.setEdge(key(vertex), key(child), {});
  }
  dagre.layout(graph, { useDynamic: false });
  const centre = (vertex: Vertex) => graph.node(key(vertex)) as { x: number; y: number };

  // dagre knows nothing of branch handles. Of its drawing and the mirror image, take the one
  // in which more children lie in the order of their handles.
  let agreement = 0;
  for (const parent of part) {
    const handle = (child: Vertex) => child.parents.find(({ vertex }) => vertex === parent)?.handle;
    parent.children.forEach((child, index) => {
      const next = parent.children[index + 1];
      if (next && handle(next) !== handle(child))
        agreement += Math.sign(centre(next).x - centre(child).x);
    });
  }
  for (const vertex of part) {
    const { x, y } = centre(vertex);
    vertex.x = (agreement < 0 ? -x : x) - vertex.width / 2;
    vertex.y = y - vertex.height / 2;
  }
}

function pack(parts: Vertex[][]) {
  const blocks = parts.map((part) => {
    const left = Math.min(...part.map(({ x }) => x));
    const top = Math.min(...part.map(({ y }) => y));
    const width = Math.max(...part.map(({ x, width }) => x + width)) - left + GAP.x;
    const height = Math.max(...part.map(({ y, height }) => y + height)) - top + GAP.y;
    return { part, left, top, width, height };
  });
  const area = blocks.reduce((sum, { width, height }) => sum + width * height, 0);
  const limit = Math.max(800, Math.sqrt(area * ASPECT), ...blocks.map(({ width }) => width));

  // The tallest come first, so that each row holds parts of like height.
  blocks.sort((a, b) => b.height - a.height);
  let [x, y, bottom] = [0, 0, 0];
  for (const { part, left, top, width, height } of blocks) {
    if (x + width / 2 > limit) [x, y] = [0, bottom];
    for (const vertex of part) {
      vertex.x += x - left;
      vertex.y += y - top;
    }
    x += width;
    bottom = Math.max(bottom, y + height + (part.length > 1 ? GAP.y / 2 : 0));
  }
}
