import { Button } from "@mantine/core";
import { IconSearch } from "@tabler/icons-react";
import { Panel, ReactFlowProvider } from "@xyflow/react";
import { useMemo, useState } from "react";

import { Finder } from "./Finder";
import { GraphView } from "./GraphView";
import type { GraphEdge, GraphNode } from "./model";
import { useView } from "./useView";

// Fewer than these are all in view.
const WORTH_SEARCHING = 12;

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
      <GraphView {...props} selection={selection} onSelect={(ids) => onSelect(ids.at(-1) ?? null)}>
        {props.nodes.length >= WORTH_SEARCHING && <Find nodes={props.nodes} onSelect={onSelect} />}
      </GraphView>
    </ReactFlowProvider>
  );
}

function Find({ nodes, onSelect }: Pick<Props, "nodes" | "onSelect">) {
  const view = useView();
  const [open, setOpen] = useState(false);
  return open ? (
    <Finder
      nodes={nodes}
      labelOf={({ name, caption }) => (caption ? `${name} (${caption.join(", ")})` : name)}
      onFound={(id) => {
        view.fit([id]);
        onSelect(id);
      }}
      onClose={() => setOpen(false)}
    />
  ) : (
    <Panel position="top-left">
      <Button
        variant="default"
        leftSection={<IconSearch size={14} />}
        onClick={() => setOpen(true)}
      >
        Find a node
      </Button>
    </Panel>
  );
}
