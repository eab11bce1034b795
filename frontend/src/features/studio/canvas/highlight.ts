import type { GraphEdge, GraphNode } from "@/shared/graph/model";

export interface Highlight {
  of: readonly string[];
  direction: "upstream" | "downstream";
}

/** Fades all but the nodes in `lit` and the edges between them. */
export function withHighlight(
  drawing: { nodes: GraphNode[]; edges: GraphEdge[] },
  lit: ReadonlySet<string> | null,
) {
  if (!lit) return drawing;
  return {
    nodes: drawing.nodes.map((node) => (lit.has(node.id) ? node : { ...node, faded: true })),
    edges: drawing.edges.map((edge) =>
      lit.has(edge.source) && lit.has(edge.target) ? edge : { ...edge, faded: true },
    ),
  };
}
