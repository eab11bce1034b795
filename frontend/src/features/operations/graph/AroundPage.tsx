import { Button, Text, Title } from "@mantine/core";
import { IconArrowDown, IconArrowUp } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import { useParams } from "react-router";

import type { Instance, Neighbourhood } from "@/shared/api/types";
import { DeadlineMarks } from "@/shared/graph/deadlineMarks";
import { Graph } from "@/shared/graph/Graph";
import { useLiveInstances } from "@/shared/live/instances";
import { plural } from "@/shared/plural";
import { Pending } from "@/shared/ui/feedback";
import { Column, Row, SidePanel, Toolbar } from "@/shared/ui/layout";
import { parseId, useUrlState } from "@/shared/useUrlState";
import { useWorkspace } from "@/shared/workspace/context";

import { aroundQuery } from "../api";
import { useDeadlineMarks } from "../deadlines/marks";
import { DRAWER_WIDTH, InstanceDrawer } from "../drawer/InstanceDrawer";
import { useOpenInstance } from "../drawer/InstanceLink";
import { type ColumnName, InstanceTable } from "../instances/InstanceTable";
import { drawAround } from "./around";

const COLUMNS: ColumnName[] = ["state", "time"];

/** The instances around one, across workflows and cycles. */
export function Component() {
  const centre = parseId(useParams().instanceId) ?? 0;
  const steps = useUrlState().search.getAll("grow");
  const query = useQuery(aroundQuery(useWorkspace().id, centre, steps));
  if (!query.data) return <Pending query={query} />;
  return <Loaded graph={query.data} centre={centre} steps={steps} />;
}

function Loaded({
  graph,
  centre,
  steps,
}: {
  graph: Neighbourhood;
  centre: number;
  steps: string[];
}) {
  const workspace = useWorkspace().id;
  const { search, id, update } = useUrlState();
  const rows = useMemo(() => graph.cards.flatMap(({ instances }) => instances), [graph]);
  const instances = useLiveInstances(rows);
  const { nodes, edges } = useMemo(
    () => drawAround(graph, instances, (step) => `?${search}&grow=${step}`),
    [graph, instances, search],
  );

  const opened = id("instance");
  const card = graph.cards.find(({ key, instances }) =>
    opened ? instances.some((each) => each.id === opened) : key === search.get("card"),
  );
  const open = useOpenInstance(rows);
  function select(key: string | null) {
    const [only, second]: Instance[] =
      graph.cards.find((each) => each.key === key)?.instances ?? [];
    const single = only && !second && only.workspace_id === workspace;
    update(single ? { instance: only.id, card: null } : { instance: null, card: key });
  }

  const grow = (way: "up" | "down", Icon: typeof IconArrowUp) => (
    <Button
      variant="default"
      leftSection={<Icon size={14} />}
      disabled={graph.cut || !graph.cards.some((each) => each[`more_${way}stream`])}
      onClick={() => update({ grow: [...steps, way] })}
    >
      Grow {way}stream
    </Button>
  );
  const middle = rows.find((row) => row.id === centre);
  const day = middle?.backfill_id ? undefined : middle?.data_date;
  const byNode = useDeadlineMarks({ data_date: day });
  const marks = useMemo(() => {
    const marked = graph.cards.flatMap(({ key, instances: [first] }) => {
      const mark = first && first.data_date === day && byNode.get(String(first.node_id));
      return mark ? [[key, mark] as const] : [];
    });
    return new Map(marked);
  }, [graph, byNode, day]);

  return (
    <>
      <Toolbar>
        <Title order={1} fz="md" lineClamp={1}>
          Around {middle?.workflow}/{middle?.node}
        </Title>
        <Text size="xs" c="dimmed" flex={1} truncate>
          {plural(rows.length, "instance")}
          {graph.cut && ", which is as many as it shows"}. Cards are by data date; dashed edges are
          from a previous cycle.
        </Text>
        {steps.length > 0 && (
          <Button variant="subtle" color="gray" onClick={() => update({ grow: null })}>
            Start again
          </Button>
        )}
        {grow("up", IconArrowUp)}
        {grow("down", IconArrowDown)}
      </Toolbar>
      <Row>
        <Column role="region" aria-label="Instance graph">
          {/* Each time that it grows, it is laid out and fitted anew. */}
          <DeadlineMarks value={marks}>
            <Graph
              key={nodes.length}
              {...{ nodes, edges }}
              selected={card?.key ?? null}
              onSelect={select}
            />
          </DeadlineMarks>
        </Column>
        {opened ? (
          <InstanceDrawer key={opened} id={opened} />
        ) : (
          <SidePanel label="Instances of this card" side="right" width={DRAWER_WIDTH}>
            <InstanceTable
              key={card?.key}
              instances={card?.instances ?? rows}
              columns={COLUMNS}
              onSelect={open}
            />
          </SidePanel>
        )}
      </Row>
    </>
  );
}
