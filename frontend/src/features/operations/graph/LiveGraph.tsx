import { Box, Button, Text } from "@mantine/core";
import { useThrottledValue } from "@mantine/hooks";
import { IconCalendarOff } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { useMemo } from "react";

import type { InstanceGraph } from "@/shared/api/types";
import { DeadlineMarks } from "@/shared/graph/deadlineMarks";
import { Graph } from "@/shared/graph/Graph";
import { layOut } from "@/shared/graph/layout";
import { MANY_NODES } from "@/shared/graph/model";
import { countStates } from "@/shared/instances/status";
import { useLiveInstances } from "@/shared/live/instances";
import { plural } from "@/shared/plural";
import { Empty, Pending } from "@/shared/ui/feedback";
import { Column, Facts, Row, SidePanel, Toolbar } from "@/shared/ui/layout";
import { CountBadges } from "@/shared/ui/StateBadge";
import { useUrlState } from "@/shared/useUrlState";
import { useWorkspace } from "@/shared/workspace/context";

import { graphQuery } from "../api";
import { useDeadlineMarks } from "../deadlines/marks";
import { DRAWER_WIDTH, InstanceDrawer } from "../drawer/InstanceDrawer";
import { useOpenInstance } from "../drawer/InstanceLink";
import type { GraphFilter } from "../filters";
import { type ColumnName, InstanceTable } from "../instances/InstanceTable";
import { outline, withStates } from "./drawing";

const COLUMNS: ColumnName[] = ["state", "time"];
const LARGE_PAUSE_MS = 500;

/** One workflow on one data date: its graph, beside its instances or the selected one. */
export function LiveGraph({ filter }: { filter: GraphFilter }) {
  const query = useQuery(graphQuery(useWorkspace().id, filter));
  const marks = useDeadlineMarks(filter);
  if (!query.data) return <Pending query={query} />;
  return (
    <DeadlineMarks value={marks}>
      <Loaded graph={query.data} dataDate={filter.data_date} stale={query.isPlaceholderData} />
    </DeadlineMarks>
  );
}

function Loaded({
  graph,
  dataDate,
  stale,
}: {
  graph: InstanceGraph;
  dataDate?: string;
  stale: boolean;
}) {
  const { id, update } = useUrlState();
  // A large graph is redrawn a few times a second, which leaves time for panning.
  const live = useLiveInstances(graph.instances);
  const throttled = useThrottledValue(live, LARGE_PAUSE_MS);
  const instances = graph.nodes.length > MANY_NODES ? throttled : live;
  const drawing = useMemo(() => {
    const { nodes, edges } = outline({ nodes: graph.nodes, edges: graph.edges }, dataDate);
    return { nodes: layOut(nodes, edges), edges };
  }, [graph.nodes, graph.edges, dataDate]);
  const { nodes, edges } = useMemo(() => withStates(drawing, instances), [drawing, instances]);

  const [opened, node] = [id("instance"), id("node")];
  const highlighted = instances.find((instance) => instance.id === opened)?.node_id ?? node;
  const listed = node ? instances.filter(({ node_id }) => node_id === node) : instances;
  const open = useOpenInstance(graph.instances);
  const { id: here } = useWorkspace();
  const foreign = graph.nodes.find((each) => each.id === node && each.workspace_id !== here);

  function select(nodeId: string | null) {
    const [only, second] = instances.filter(({ node_id }) => String(node_id) === nodeId);
    const single = only && !second && only.workspace_id === here;
    update(single ? { instance: only.id, node: null } : { instance: null, node: nodeId });
  }

  return (
    <Row aria-busy={stale} style={{ opacity: stale ? 0.5 : 1, transition: "opacity 100ms" }}>
      <Column role="region" aria-label="Instance graph">
        <Graph
          nodes={nodes}
          edges={edges}
          selected={highlighted ? String(highlighted) : null}
          onSelect={select}
        />
      </Column>
      {opened ? (
        <InstanceDrawer key={opened} id={opened} />
      ) : (
        <SidePanel label="Instances of this date" side="right" width={DRAWER_WIDTH}>
          <Toolbar>
            <Text fw={600} flex={1} truncate>
              {plural(listed.length, "instance")}
            </Text>
            <CountBadges counts={countStates(listed)} compact />
            {node && (
              <Button variant="default" size="compact-xs" onClick={() => select(null)}>
                Show all nodes
              </Button>
            )}
          </Toolbar>
          {foreign && (
            <Box p="sm">
              <Facts
                items={[
                  ["Shared node", `${foreign.workspace}/${foreign.workflow}/${foreign.name}`],
                  ["Owner", foreign.owner || "None"],
                  ["Schedule", foreign.schedule_summary],
                ]}
              />
            </Box>
          )}
          {listed.length ? (
            <InstanceTable key={node} instances={listed} columns={COLUMNS} onSelect={open} />
          ) : (
            <Empty icon={IconCalendarOff} title="No instances here">
              Choose another data date, or backfill this one. A backfill's instances are on its own
              page.
            </Empty>
          )}
        </SidePanel>
      )}
    </Row>
  );
}
