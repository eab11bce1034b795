import { ReactFlowProvider } from "@xyflow/react";
import { useMemo } from "react";

import { GraphView } from "./GraphView";
import type { GraphEdge, GraphNode } from "./model";

interface Props {
  /** Already laid out. */
  nodes: GraphNode[];
  edges: GraphEdge[];
  selected: string | null;
  onSelect: (id: string | null) => void;
  onOpen?: (id: string) => void;
}

/** A read-only graph with at most one node selected. */
export function Graph({ selected, onSelect, ...props }: Props) {
  const selection = useMemo(() => (selected === null ? [] : [selected]), [selected]);
  return (
    <ReactFlowProvider>
      <GraphView
        {...props}
        selection={selection}
        onSelect={(ids) => onSelect(ids.at(-1) ?? null)}
      />
    </ReactFlowProvider>
  );
}
