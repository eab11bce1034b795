import { Anchor, Button, Group, SegmentedControl, Stack, Text, Title } from "@mantine/core";
import { IconHistory, IconListDetails, IconPlayerPlay, IconX } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Link } from "react-router";

import type { PublishedNode } from "@/shared/api/types";
import { paths } from "@/shared/paths";
import { plural } from "@/shared/plural";
import { formatSeconds, formatTime } from "@/shared/time/format";
import { Pending } from "@/shared/ui/feedback";
import { IconButton } from "@/shared/ui/IconButton";
import { Facts, Scroll, Section, SidePanel } from "@/shared/ui/layout";
import { NodeIcon } from "@/shared/ui/nodeTypes";
import { useUrlState } from "@/shared/useUrlState";
import { useCan, useWorkspace } from "@/shared/workspace/context";

import { instancesQuery } from "../api";
import { ChartBox, DurationChart } from "../charts";
import { NodeMeasurements } from "../checks/Measurements";
import { DRAWER_WIDTH } from "../drawer/InstanceDrawer";
import { nodeQuery, type Override } from "./api";
import { ModeBadge, ModeDialog } from "./Mode";

const MODES = [
  { value: "", label: "As published" },
  { value: "dry_run", label: "Dry run" },
  { value: "frozen", label: "Frozen" },
];

export function NodePanel({ id }: { id: number }) {
  const { update } = useUrlState();
  const query = useQuery(nodeQuery(useWorkspace().id, id));
  return (
    <SidePanel label="Node" side="right" width={DRAWER_WIDTH}>
      <IconButton
        label="Close the node"
        icon={IconX}
        pos="absolute"
        top={12}
        right={8}
        onClick={() => update({ node: null })}
      />
      <Scroll>{query.data ? <Details node={query.data} /> : <Pending query={query} />}</Scroll>
    </SidePanel>
  );
}

function Details({ node }: { node: PublishedNode }) {
  const workspace = useWorkspace().id;
  const canOperate = useCan("operate");
  const { update } = useUrlState();
  const [change, setChange] = useState<{ mode: Override } | null>(null);
  const times = node.next_times.map((at) => formatTime(at, node.timezone));

  return (
    <Stack gap="md" p="sm">
      <Group gap="xs" wrap="nowrap" pr={32}>
        <NodeIcon type={node.type} size={32} />
        <div style={{ minWidth: 0 }}>
          <Title order={2} fz={14} lineClamp={1}>
            {node.name}
          </Title>
          <Anchor
            component={Link}
            to={paths.workflow(workspace, node.workflow_id, { node: node.name })}
            size="xs"
          >
            {node.workflow}, version {node.version}
          </Anchor>
        </div>
      </Group>
      <Facts
        items={[
          ["Owner", node.owner || "–"],
          ["Schedule", node.schedule_summary],
          ["Next times", times.join("\n") || "None"],
          ["Mode", <ModeBadge node={node} />],
        ]}
      />
      {canOperate && (
        <SegmentedControl
          aria-label="Mode"
          data={MODES}
          value={node.mode_override ?? ""}
          onChange={(mode) => setChange({ mode: (mode || null) as Override })}
        />
      )}
      <Group gap="xs">
        <Button
          component={Link}
          to={paths.instances(workspace, { node: node.id, when: "all" })}
          variant="default"
          leftSection={<IconListDetails size={14} />}
        >
          Its instances
        </Button>
        {canOperate && (
          <>
            <Button
              variant="default"
              leftSection={<IconPlayerPlay size={14} />}
              onClick={() => update({ new: "run", of: node.id })}
            >
              Run it
            </Button>
            <Button
              variant="default"
              leftSection={<IconHistory size={14} />}
              onClick={() => update({ new: 1, of: node.id })}
            >
              Backfill it
            </Button>
          </>
        )}
      </Group>
      {node.type === "check" && <NodeMeasurements node={node.id} />}
      <Durations node={node.id} />
      {change && <ModeDialog node={node} mode={change.mode} onClose={() => setChange(null)} />}
    </Stack>
  );
}

function Durations({ node }: { node: number }) {
  const { update } = useUrlState();
  const query = useQuery(
    instancesQuery(useWorkspace().id, { node, state: ["succeeded", "failed"] }, 1),
  );
  if (!query.data) return <Pending query={query} />;
  const runs = query.data.results.filter(({ started_at }) => started_at).toReversed();
  const lengths = runs.map(
    (run) => Date.parse(run.finished_at ?? "") - Date.parse(run.started_at ?? ""),
  );
  const median = lengths.toSorted((a, b) => a - b)[lengths.length >> 1];

  return median === undefined ? (
    <Text size="xs" c="dimmed">
      Its durations appear here once it has run.
    </Text>
  ) : (
    <Section
      title="Duration"
      hint={`The latest ${plural(runs.length, "run")} by scheduled time. Median ${formatSeconds(median / 1000)}.`}
    >
      <ChartBox label="Duration of each run" height={200}>
        <DurationChart runs={runs} onOpen={(instance) => update({ instance })} />
      </ChartBox>
    </Section>
  );
}
