import "@xyflow/react/dist/style.css";

import { useComputedColorScheme } from "@mantine/core";
import { useCallbackRef } from "@mantine/hooks";
import { IconMaximize } from "@tabler/icons-react";
import {
  applyNodeChanges,
  Background,
  ControlButton,
  Controls,
  type EdgeChange,
  type NodeChange,
  ReactFlow,
  SelectionMode,
  useStore,
  useStoreApi,
} from "@xyflow/react";
import {
  type MouseEvent,
  type ReactNode,
  useEffectEvent,
  useLayoutEffect,
  useMemo,
  useState,
} from "react";

import { type Connecting, connectionProps, Refusal } from "./connecting";
import { extentOf, toCards, toLines } from "./elements";
import classes from "./graph.module.css";
import { GraphLine, type LineEdge } from "./GraphLine";
import { Minimap } from "./Minimap";
import { type GraphEdge, type GraphNode, MANY_NODES, type Point } from "./model";
import { type CardNode, NodeCard } from "./NodeCard";
import { Sketch } from "./Sketch";
import { useSketching } from "./useSketching";
import { MIN_ZOOM, useView } from "./useView";

export interface GraphEditing extends Connecting {
  onMove: (positions: Map<string, Point>) => void;
  onDeleteEdge: (id: string) => void;
}

interface Props {
  /** Already laid out. */
  nodes: GraphNode[];
  edges: GraphEdge[];
  selection: readonly string[];
  onSelect: (ids: string[]) => void;
  /** Whether several nodes can be selected. */
  multiple?: boolean;
  onOpen?: (id: string) => void;
  /** Without it, the graph is read-only. */
  editing?: GraphEditing;
  children?: ReactNode;
}

const NODE_TYPES = { card: NodeCard };
const EDGE_TYPES = { line: GraphLine };
const ADDING_KEYS = ["Shift", "Control", "Meta"];
const FAR = { x: 0, y: 0, zoom: MIN_ZOOM };
const NO_LINES: LineEdge[] = [];

/** The one graph, within a ReactFlowProvider that its owner may share. */
export function GraphView(props: Props) {
  const { nodes, edges, selection, onSelect, multiple, onOpen, editing, children } = props;
  const colorScheme = useComputedColorScheme();
  const store = useStoreApi();
  const view = useView();
  const large = nodes.length > MANY_NODES;
  const { sketched, pointedAt, onPointerMove } = useSketching(large, onSelect);
  const [pickedEdge, pickEdge] = useState<string | null>(null);
  if (pickedEdge !== null && selection.length) pickEdge(null);

  const only = selection.length === 1 ? selection[0] : undefined;
  const [cards, setCards] = useDerived<CardNode>([nodes, selection, sketched, pointedAt], (old) =>
    toCards(nodes, selection, (id) => !sketched || id === pointedAt || id === only, old),
  );
  const [lines] = useDerived<LineEdge>([edges, nodes, pickedEdge], (old) =>
    toLines(edges, nodes, pickedEdge, old),
  );

  const connecting = useStore((state) => state.connection.inProgress);
  const ready = useStore(({ panZoom, width }) => panZoom !== null && width > 0);
  const fitAtFirst = useEffectEvent(() => {
    // In a large graph, the node that a link asked for would be a speck.
    const asked = large ? cards.filter(({ selected }) => selected) : [];
    if (cards.length) view.fitRect(extentOf(asked.length ? asked : cards));
  });
  useLayoutEffect(() => {
    if (ready) fitAtFirst();
  }, [ready]);

  // React Flow passes these to every card or keeps them in its store, so they must not change.
  const onNodeDoubleClick = useCallbackRef((_: unknown, card: CardNode) => onOpen?.(card.id));
  const onNodeClick = useCallbackRef((event: MouseEvent, card: CardNode) => {
    const adding = event.shiftKey || event.ctrlKey || event.metaKey;
    if (selection.length > 1 && !adding) onSelect([card.id]);
  });
  const onNodesChange = useCallbackRef((changes: NodeChange<CardNode>[]) => {
    const picks = changes.filter((change) => change.type === "select");
    if (picks.length && !(sketched && store.getState().userSelectionActive)) {
      const ids = new Set(selection);
      for (const { id, selected } of picks) ids[selected ? "add" : "delete"](id);
      onSelect([...ids]);
      // React Flow has marked its own copies already, and must forget that if the owner declines.
      const picked = new Set(picks.map(({ id }) => id));
      setCards((old) => old.map((card) => (picked.has(card.id) ? { ...card } : card)));
    }
    const moves = changes.filter((change) => change.type === "position");
    if (moves.length) setCards((old) => applyNodeChanges(moves, old));
    const ended = moves.flatMap(({ id, position, dragging }): [string, Point][] =>
      position && !dragging ? [[id, [Math.round(position.x), Math.round(position.y)]]] : [],
    );
    if (ended.length) editing?.onMove(new Map(ended));
  });
  const onEdgesChange = useCallbackRef((changes: EdgeChange<LineEdge>[]) => {
    if (!editing || store.getState().userSelectionRect) return;
    for (const change of changes) {
      if (change.type === "remove") editing.onDeleteEdge(change.id);
      if (change.type !== "select") continue;
      if (change.selected) onSelect([]);
      pickEdge((old) => (change.selected ? change.id : old === change.id ? null : old));
    }
  });
  const connection = useMemo(() => editing && connectionProps(editing), [editing]);

  return (
    <ReactFlow<CardNode, LineEdge>
      className={classes.graph}
      data-editable={editing && ""}
      data-connecting={connecting ? "" : undefined}
      colorMode={colorScheme}
      nodes={cards}
      edges={sketched ? NO_LINES : lines}
      nodeTypes={NODE_TYPES}
      edgeTypes={EDGE_TYPES}
      // A small graph keeps all its cards, so that Tab and screen readers reach them.
      onlyRenderVisibleElements={large}
      defaultViewport={large ? FAR : undefined}
      minZoom={MIN_ZOOM}
      maxZoom={1.6}
      nodesDraggable={!!editing}
      nodesConnectable={!!editing}
      edgesFocusable={!!editing}
      deleteKeyCode={null}
      multiSelectionKeyCode={multiple ? ADDING_KEYS : null}
      selectionKeyCode={multiple ? "Shift" : null}
      selectionMode={SelectionMode.Partial}
      panActivationKeyCode={null}
      zoomOnDoubleClick={false}
      connectOnClick={false}
      attributionPosition="bottom-center"
      onNodesChange={onNodesChange}
      onEdgesChange={onEdgesChange}
      onNodeClick={onNodeClick}
      onNodeDoubleClick={onNodeDoubleClick}
      onPaneClick={() => onSelect([])}
      onPointerMove={onPointerMove}
      {...connection}
    >
      {sketched && <Sketch cards={cards} lines={lines} />}
      {/* The dots are painted anew on each frame of a pan, which a large graph cannot spare. */}
      {!large && <Background gap={18} size={1.2} />}
      <Controls showInteractive={false} showFitView={false} orientation="horizontal">
        <ControlButton aria-label="Fit to view" title="Fit to view" onClick={() => view.fit()}>
          <IconMaximize stroke={3} style={{ fill: "none", maxWidth: 15, maxHeight: 15 }} />
        </ControlButton>
      </Controls>
      {cards.length > 0 && <Minimap cards={cards} />}
      {editing && <Refusal connecting={editing} />}
      {children}
    </ReactFlow>
  );
}

/** State that is made anew from its last value when `inputs` change. A drag also sets it. */
function useDerived<Item>(inputs: unknown[], derive: (old: Item[]) => Item[]) {
  const [state, setState] = useState(() => ({ inputs, items: derive([]) }));
  if (inputs.some((input, index) => input !== state.inputs[index])) {
    setState({ inputs, items: derive(state.items) });
  }
  const set = (change: (old: Item[]) => Item[]) =>
    setState((old) => ({ ...old, items: change(old.items) }));
  return [state.items, set] as const;
}
