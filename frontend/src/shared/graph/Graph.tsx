import "@xyflow/react/dist/style.css";

import { Alert, useComputedColorScheme } from "@mantine/core";
import { useCallbackRef } from "@mantine/hooks";
import { notifications } from "@mantine/notifications";
import {
  applyNodeChanges,
  Background,
  type ConnectionState,
  Controls,
  type FinalConnectionState,
  type NodeChange,
  Panel,
  ReactFlow,
  useConnection,
} from "@xyflow/react";
import { useMemo, useState } from "react";

import { useUnchanged } from "@/shared/useUnchanged";

import { toCards, toLines } from "./elements";
import classes from "./graph.module.css";
import { GraphLine, type LineEdge } from "./GraphLine";
import { type GraphEdge, type GraphNode, HANDLES, type Link, type Point } from "./model";
import { type CardNode, NodeCard } from "./NodeCard";

export interface GraphEditing {
  /** Why this link may not be drawn, or null if it may. */
  refusal: (link: Link) => string | null;
  onConnect: (link: Link) => void;
  onMove: (positions: Map<string, Point>) => void;
  onDeleteNode: (id: string) => void;
  onDeleteEdge: (id: string) => void;
}

interface Props {
  /** Already laid out. */
  nodes: GraphNode[];
  edges: GraphEdge[];
  selected: string | null;
  onSelect: (id: string | null) => void;
  onOpen?: (id: string) => void;
  /** Without it, the graph is read-only. */
  editing?: GraphEditing;
}

const NODE_TYPES = { card: NodeCard };
const EDGE_TYPES = { line: GraphLine };
const FIT = { maxZoom: 1, padding: 0.12 };

export function Graph({ nodes, edges, selected, onSelect, onOpen, editing }: Props) {
  const colorScheme = useComputedColorScheme();
  // React Flow would otherwise fit an empty canvas to its first node, away from where it was put.
  const [fitAtFirst] = useState(nodes.length > 0);
  const [selectedEdge, setSelectedEdge] = useState<string | null>(null);
  const lines = useUnchanged(
    useMemo(
      () => toLines(edges, nodes, selected === null ? selectedEdge : null),
      [edges, nodes, selected, selectedEdge],
    ),
  );
  // React Flow passes this to every card, so a new function would redraw them all.
  const open = useCallbackRef((_: unknown, card: CardNode) => onOpen?.(card.id));

  // The cards are state, because they also hold measurements and the position during a drag.
  const [shown, setShown] = useState(() => ({
    nodes,
    selected,
    cards: toCards(nodes, selected, []),
  }));
  if (shown.nodes !== nodes || shown.selected !== selected) {
    setShown({ nodes, selected, cards: toCards(nodes, selected, shown.cards) });
  }

  function onNodesChange(changes: NodeChange<CardNode>[]) {
    const moved = new Map<string, Point>();
    for (const change of changes) {
      if (change.type === "select" && change.selected) onSelect(change.id);
      if (change.type === "position" && change.position && !change.dragging) {
        moved.set(change.id, [Math.round(change.position.x), Math.round(change.position.y)]);
      }
    }
    const visual = changes.filter(({ type }) => type === "position" || type === "dimensions");
    if (visual.length) setShown((old) => ({ ...old, cards: applyNodeChanges(visual, old.cards) }));
    if (moved.size) editing?.onMove(moved);
  }

  function selectEdge(id: string | null) {
    setSelectedEdge(id);
    onSelect(null);
  }

  return (
    <ReactFlow<CardNode, LineEdge>
      className={classes.graph}
      data-editable={editing && ""}
      colorMode={colorScheme}
      nodes={shown.cards}
      edges={lines}
      nodeTypes={NODE_TYPES}
      edgeTypes={EDGE_TYPES}
      fitView={fitAtFirst}
      fitViewOptions={FIT}
      minZoom={0.1}
      maxZoom={1.6}
      nodesDraggable={!!editing}
      nodesConnectable={!!editing}
      edgesFocusable={!!editing}
      deleteKeyCode={editing ? ["Delete", "Backspace"] : null}
      multiSelectionKeyCode={null}
      selectionKeyCode={null}
      panActivationKeyCode={null}
      zoomOnDoubleClick={false}
      connectOnClick={false}
      attributionPosition="bottom-right"
      onNodesChange={onNodesChange}
      onEdgesChange={(changes) => {
        const picked = changes.find((change) => change.type === "select" && change.selected);
        if (editing && picked?.type === "select") selectEdge(picked.id);
      }}
      onPaneClick={() => selectEdge(null)}
      onNodeDoubleClick={open}
      // The delete keys are heard page-wide, but should act only while nothing else has the focus.
      onBeforeDelete={() =>
        Promise.resolve(!document.activeElement?.closest("aside, [role=dialog]"))
      }
      onDelete={({ nodes: cards, edges: gone }) => {
        if (cards.length) cards.forEach((card) => editing?.onDeleteNode(card.id));
        else gone.forEach((line) => editing?.onDeleteEdge(line.id));
      }}
      isValidConnection={(connection) => !editing?.refusal(toLink(connection))}
      onConnect={(connection) => editing?.onConnect(toLink(connection))}
      onConnectEnd={(_, connection) => {
        // The reason stays for a moment, in case it went by unread.
        const message = editing && refusalOf(connection, editing);
        if (message) notifications.show({ color: "red", title: "Edge not drawn", message });
      }}
    >
      <Background gap={18} size={1.2} />
      <Controls showInteractive={false} fitViewOptions={FIT} orientation="horizontal" />
      {editing && <Drawing editing={editing} />}
    </ReactFlow>
  );
}

function toLink(connection: { source: string; target: string; sourceHandle?: string | null }) {
  const { source, target, sourceHandle } = connection;
  return { source, target, branch: HANDLES.branchOf(sourceHandle) };
}

function refusalOf(connection: ConnectionState | FinalConnectionState, editing: GraphEditing) {
  const { fromHandle, toHandle } = connection;
  if (!fromHandle || toHandle?.id !== HANDLES.in) return null;
  const { nodeId: source, id: sourceHandle } = fromHandle;
  return editing.refusal(toLink({ source, sourceHandle, target: toHandle.nodeId }));
}

/** Says, while an edge is being drawn, why it cannot end where it is. */
function Drawing({ editing }: { editing: GraphEditing }) {
  const refusal = useConnection((connection) => refusalOf(connection, editing));
  return (
    refusal && (
      <Panel position="top-center" style={{ pointerEvents: "none" }}>
        <Alert color="red" variant="filled">
          {refusal}
        </Alert>
      </Panel>
    )
  );
}
