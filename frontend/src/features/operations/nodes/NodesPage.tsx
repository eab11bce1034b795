import { SegmentedControl, Table, Text } from "@mantine/core";
import { IconBox } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { useMemo } from "react";

import { Graph } from "@/shared/graph/Graph";
import { layOut } from "@/shared/graph/layout";
import { formatTime } from "@/shared/time/format";
import { Empty, Pending } from "@/shared/ui/feedback";
import { Column, Row, Scroll, Toolbar } from "@/shared/ui/layout";
import { NodeIcon } from "@/shared/ui/nodeTypes";
import { useUrlState } from "@/shared/useUrlState";
import { useWorkspace } from "@/shared/workspace/context";

import { graphQuery } from "../api";
import { NodeSearch, usePublishedWorkflows, WorkflowFilter, WorkflowSelect } from "../controls";
import { InstanceDrawer } from "../drawer/InstanceDrawer";
import { outline } from "../graph/drawing";
import classes from "../instances/InstanceTable.module.css";
import { NothingPublished } from "../NothingPublished";
import { Pager } from "../Pager";
import { NODE_PAGE_SIZE, nodesQuery } from "./api";
import { ModeBadge } from "./Mode";
import { NodePanel } from "./NodePanel";

const VIEWS = [
  { value: "list", label: "List" },
  { value: "graph", label: "Graph" },
];

export function Component() {
  const { search, id, update } = useUrlState();
  const { query, workflows } = usePublishedWorkflows();
  if (!query.data) return <Pending query={query} />;
  const workflow = id("workflow") ?? workflows[0]?.id;
  if (!workflow) return <NothingPublished />;
  const drawn = search.get("view") === "graph";
  const [node, instance] = [id("node"), id("instance")];

  return (
    <>
      <Toolbar>
        <SegmentedControl
          aria-label="View"
          data={VIEWS}
          value={drawn ? "graph" : "list"}
          onChange={(view) => update({ view: view === "graph" ? view : null })}
        />
        {drawn ? (
          <WorkflowSelect
            value={workflow}
            onChange={(chosen) => update({ workflow: chosen, node: null })}
          />
        ) : (
          <>
            <WorkflowFilter />
            <NodeSearch />
          </>
        )}
      </Toolbar>
      <Row>
        <Column>
          {drawn ? <PublishedGraph key={workflow} workflow={workflow} /> : <NodeTable />}
        </Column>
        {instance ? (
          <InstanceDrawer key={instance} id={instance} />
        ) : (
          node && <NodePanel key={node} id={node} />
        )}
      </Row>
    </>
  );
}

function PublishedGraph({ workflow }: { workflow: number }) {
  const workspace = useWorkspace().id;
  const { search, update } = useUrlState();
  const query = useQuery({
    ...graphQuery(workspace, { workflow }),
    placeholderData: undefined,
    meta: { outdatedBy: () => false },
  });
  const graph = query.data;
  const drawing = useMemo(() => {
    if (!graph) return null;
    const { nodes, edges } = outline(graph);
    const cards = nodes.map((card, index) => {
      const { mode = "normal", schedule_summary = "" } = graph.nodes[index] ?? {};
      const status =
        mode === "normal" ? undefined : { kind: "instance" as const, state: mode, chosen: [] };
      return { ...card, subtitle: card.external ? card.subtitle : schedule_summary, status };
    });
    return { nodes: layOut(cards, edges), edges };
  }, [graph]);
  if (!drawing) return <Pending query={query} />;

  const isOurs = (id: string | null) =>
    graph?.nodes.some((node) => String(node.id) === id && node.workspace_id === workspace);
  return (
    <Graph
      {...drawing}
      selected={search.get("node")}
      onSelect={(node) => update({ node: isOurs(node) ? node : null, instance: null })}
    />
  );
}

function NodeTable() {
  const { search, id, update } = useUrlState();
  const filter = { workflow: id("workflow"), search: search.get("search") ?? undefined };
  const query = useQuery(nodesQuery(useWorkspace().id, filter, id("page")));
  if (!query.data) return <Pending query={query} />;
  if (query.data.count === 0) {
    return (
      <Empty icon={IconBox} title="No nodes match">
        Widen the filters.
      </Empty>
    );
  }
  const wide = !id("node") && !id("instance");

  return (
    <>
      <Scroll>
        <Table
          className={classes.table}
          aria-label="Published nodes"
          layout="fixed"
          stickyHeader
          highlightOnHover
        >
          <Table.Thead>
            <Table.Tr>
              <Table.Th>Node</Table.Th>
              <Table.Th>Workflow</Table.Th>
              <Table.Th w={70}>Version</Table.Th>
              {wide && <Table.Th w={130}>Owner</Table.Th>}
              {wide && <Table.Th w={220}>Schedule</Table.Th>}
              <Table.Th w={190}>Next time</Table.Th>
              <Table.Th w={190}>Mode</Table.Th>
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {query.data.results.map((node) => (
              <Table.Tr
                key={node.id}
                h={33}
                aria-current={node.id === id("node")}
                onClick={() => update({ node: node.id, instance: null })}
              >
                <Table.Td>
                  <button title={node.name}>
                    <NodeIcon type={node.type} size={19} />
                    <Text span inherit truncate>
                      {node.name}
                    </Text>
                  </button>
                </Table.Td>
                <Table.Td>{node.workflow}</Table.Td>
                <Table.Td>{node.version}</Table.Td>
                {wide && <Table.Td>{node.owner}</Table.Td>}
                {wide && <Table.Td>{node.schedule_summary}</Table.Td>}
                <Table.Td>
                  {node.next_times[0] ? formatTime(node.next_times[0], node.timezone) : "–"}
                </Table.Td>
                <Table.Td>
                  <ModeBadge node={node} />
                </Table.Td>
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      </Scroll>
      <Pager count={query.data.count} size={NODE_PAGE_SIZE} noun="node" />
    </>
  );
}
