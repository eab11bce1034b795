/** A layered layout in one pass, for graphs that dagre would draw too slowly or too wide. */

export const GAP = { x: 44, y: 52 };

/** A card being laid out. `x` and `y` are its upper left corner. */
export interface Vertex {
  width: number;
  height: number;
  x: number;
  y: number;
  /** With the place, among the parent's handles, of the one that the edge leaves from. */
  parents: { vertex: Vertex; handle: number }[];
  children: Vertex[];
}

/** From the top down, with each vertex below all its parents. */
export function layersOf(vertices: Vertex[]): Vertex[][] {
  const waiting = new Map(vertices.map((vertex) => [vertex, vertex.parents.length]));
  const depths = new Map<Vertex, number>();
  let layer = vertices.filter(({ parents }) => parents.length === 0);
  for (let depth = 0; waiting.size; depth++) {
    // A draft may hold a circle, which has to be entered somewhere.
    if (layer.length === 0) layer = [...waiting.keys()].slice(0, 1);
    for (const vertex of layer) {
      waiting.delete(vertex);
      depths.set(vertex, depth);
    }
    layer = layer
      .flatMap(({ children }) => children)
      .filter((child) => {
        const left = waiting.get(child);
        if (left) waiting.set(child, left - 1);
        return left === 1;
      });
  }
  const layers: Vertex[][] = [];
  for (const [vertex, depth] of depths) (layers[depth] ??= []).push(vertex);
  return layers;
}

const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** Layers of more than `columns` cards wrap, and a very deep graph goes on in a new column. */
export function placeInLayers(layers: Vertex[][], columns: number) {
  const rows: Vertex[][] = [];
  for (const layer of layers) {
    const pull = new Map(
      layer.map((vertex) => [
        vertex,
        mean(vertex.parents.map(({ vertex, handle }) => vertex.x + handle / 100)) || 0,
      ]),
    );
    const ordered = layer.toSorted((a, b) => (pull.get(a) ?? 0) - (pull.get(b) ?? 0));
    // Dealt out in turn, so that each row spans the layer and cards stay below their parents.
    const count = Math.ceil(layer.length / columns);
    for (let turn = 0; turn < count; turn++) {
      const row = ordered.filter((_, index) => index % count === turn);
      let x = -row.reduce((sum, { width }) => sum + width + GAP.x, 0) / 2;
      for (const vertex of row) {
        vertex.x = x;
        x += vertex.width + GAP.x;
      }
      rows.push(row);
    }
  }

  const width = -2 * Math.min(...rows.map(([first]) => first?.x ?? 0)) + 2 * GAP.x;
  const perColumn = Math.max(40, Math.ceil(Math.sqrt((rows.length * width) / 100)));
  let y = 0;
  rows.forEach((row, index) => {
    if (index % perColumn === 0) y = 0;
    for (const vertex of row) {
      vertex.x += Math.floor(index / perColumn) * width;
      vertex.y = y;
    }
    y += Math.max(...row.map(({ height }) => height)) + GAP.y;
  });
}
