import type { GraphEdge, GraphNode, Status } from "@/shared/graph/model";
import { type Row, statusOf, toneOf } from "@/shared/instances/status";

/** What a run or a preview shows on the draft, by the names of its nodes. */
export interface Overlay {
  statuses: ReadonlyMap<string, Status>;
  tones: (source: string, branch: string) => GraphEdge["tone"];
}

export function overlayOf(byNode: ReadonlyMap<string, Row[]>): Overlay {
  return {
    statuses: new Map(
      [...byNode].flatMap(([name, own]) =>
        [statusOf(own) ?? []].flat().map((status) => [name, status] as const),
      ),
    ),
    tones: (source, branch) => toneOf(branch, byNode.get(source) ?? []),
  };
}

export function withOverlay(
  drawing: { nodes: GraphNode[]; edges: GraphEdge[] },
  overlay: Overlay | undefined,
) {
  if (!overlay) return drawing;
  return {
    nodes: drawing.nodes.map((node) => {
      const status = overlay.statuses.get(node.id);
      return status ? { ...node, status } : node;
    }),
    edges: drawing.edges.map((edge) => {
      const tone = edge.branch === null ? undefined : overlay.tones(edge.source, edge.branch);
      return tone ? { ...edge, tone } : edge;
    }),
  };
}
