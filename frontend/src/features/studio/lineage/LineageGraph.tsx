import "@xyflow/react/dist/style.css";

import dagre from "@dagrejs/dagre";
import { Text, ThemeIcon, useComputedColorScheme } from "@mantine/core";
import { IconTable } from "@tabler/icons-react";
import {
  Background,
  Controls,
  type Edge,
  Handle,
  MarkerType,
  type Node,
  type NodeProps,
  Position,
  ReactFlow,
} from "@xyflow/react";
import { useMemo } from "react";
import { Link } from "react-router";

import { paths } from "@/shared/paths";
import { NodeIcon } from "@/shared/ui/nodeTypes";
import { useWorkspace } from "@/shared/workspace/context";

import classes from "./lineage.module.css";
import type { Item } from "./tables";

interface Props {
  items: Set<Item>;
  table: string;
  linkTo: (table: string) => string;
}

type CardNode = Node<{ item: Item } & Omit<Props, "items">>;

const FIT = { maxZoom: 1, padding: 0.08 };
const ARROW = { type: MarkerType.ArrowClosed, color: "var(--edge)", width: 18, height: 18 };
const NODE_TYPES = { card: Card };

function draw({ items, ...shared }: Props) {
  // dagre keeps nodes in plain objects, so it gets numbers in place of users' names.
  const ids = new Map([...items].map((item, index) => [item, `n${index}`]));
  const graph = new dagre.graphlib.Graph().setGraph({ nodesep: 28, ranksep: 40 });
  const edges: Edge[] = [];
  function join(from: Item, to: Item) {
    const [source, target] = [ids.get(from), ids.get(to)];
    if (!source || !target) return;
    graph.setEdge(source, target, {});
    edges.push({ id: `${source} ${target}`, source, target, markerEnd: ARROW });
  }
  for (const [item, id] of ids) {
    graph.setNode(id, { width: 212, height: typeof item === "string" ? 36 : 50 });
    if (typeof item === "string") continue;
    for (const name of item.writes) join(item, name);
    // A line back up from its own table would hide behind the cards, so the card says it.
    for (const name of item.reads) if (!item.writes.includes(name)) join(name, item);
  }
  dagre.layout(graph);
  const nodes = [...ids].map(([item, id]): CardNode => {
    const { x, y, width, height } = graph.node(id) as Record<
      "x" | "y" | "width" | "height",
      number
    >;
    const position = { x: x - width / 2, y: y - height / 2 };
    return { id, type: "card", position, width, height, data: { item, ...shared } };
  });
  return { nodes, edges };
}

export function LineageGraph({ items, table, linkTo }: Props) {
  const drawing = useMemo(() => draw({ items, table, linkTo }), [items, table, linkTo]);
  return (
    <ReactFlow
      {...drawing}
      className={classes.graph}
      colorMode={useComputedColorScheme()}
      nodeTypes={NODE_TYPES}
      fitView
      fitViewOptions={FIT}
      minZoom={0.1}
      nodesDraggable={false}
      nodesConnectable={false}
      nodesFocusable={false}
      edgesFocusable={false}
    >
      <Background gap={18} size={1.2} />
      <Controls showInteractive={false} fitViewOptions={FIT} orientation="horizontal" />
    </ReactFlow>
  );
}

function Card({ data: { item, table, linkTo } }: NodeProps<CardNode>) {
  const workspace = useWorkspace();
  return (
    <>
      <Handle type="target" position={Position.Top} />
      {typeof item === "string" ? (
        <Link
          className={classes.table}
          to={linkTo(item)}
          title={item}
          aria-current={item === table}
        >
          <ThemeIcon variant="transparent" size={18}>
            <IconTable size={16} aria-hidden />
          </ThemeIcon>
          <Text className="mono" truncate>
            {item}
          </Text>
        </Link>
      ) : (
        <Link
          className={classes.node}
          to={paths.workflow(workspace.id, item.workflow_id, {
            node: item.name,
            tab: "dependencies",
          })}
          title={`Open ${item.workflow}/${item.name}${item.connection ? `, which runs on ${item.connection}` : ""}`}
        >
          <NodeIcon type={item.type} size={28} />
          <div>
            <Text fw={600} truncate>
              {item.name}
            </Text>
            <Text fz={11.5} c="dimmed" truncate>
              {item.workflow}
              {item.reads.some((name) => item.writes.includes(name)) && " · reads back"}
            </Text>
          </div>
        </Link>
      )}
      <Handle type="source" position={Position.Bottom} />
    </>
  );
}
