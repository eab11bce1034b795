import { Anchor, Button, Group, Stack, Tabs, Text, Title } from "@mantine/core";
import { IconPlayerStop, IconRefresh, IconX } from "@tabler/icons-react";
import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { Link } from "react-router";

import type { InstanceDetail } from "@/shared/api/types";
import { receiveInstances, useLiveInstance } from "@/shared/live/instances";
import { instanceQuery } from "@/shared/instances/api";
import { paths } from "@/shared/paths";
import { formatTime } from "@/shared/time/format";
import { notifyError, Pending } from "@/shared/ui/feedback";
import { IconButton } from "@/shared/ui/IconButton";
import { Facts, SidePanel } from "@/shared/ui/layout";
import { NodeIcon } from "@/shared/ui/nodeTypes";
import { StateBadge } from "@/shared/ui/StateBadge";
import { stateDetail } from "@/shared/ui/states";
import { useUrlState } from "@/shared/useUrlState";
import { useCan, useWorkspace } from "@/shared/workspace/context";

import { rerun, stop } from "../api";
import { Duration } from "@/shared/instances/Duration";
import { KINDS } from "../filters";
import { AttemptList, AttemptLog, AttemptValues } from "./Attempts";
import classes from "./drawer.module.css";
import { Links } from "./Links";

export const DRAWER_WIDTH = "clamp(420px, 35vw, 680px)";

const LOG = { value: "log", label: "Log", Panel: AttemptLog };
const DEPENDENCIES = { value: "dependencies", label: "Dependencies", Panel: Links };
const TABS = [
  LOG,
  { value: "attempts", label: "Attempts", Panel: AttemptList },
  { value: "values", label: "Values & code", Panel: AttemptValues },
  DEPENDENCIES,
];

export function InstanceDrawer({ id }: { id: number }) {
  const { search, update } = useUrlState();
  const query = useQuery(instanceQuery(useWorkspace().id, id));
  const instance = query.data;
  // Without an attempt there is no log, and what it waits for says the most.
  const tab =
    TABS.find(({ value }) => value === search.get("tab")) ??
    (instance?.attempts.length ? LOG : DEPENDENCIES);

  return (
    <SidePanel label="Instance" side="right" width={DRAWER_WIDTH}>
      <IconButton
        label="Close the instance"
        icon={IconX}
        pos="absolute"
        top={12}
        right={8}
        onClick={() => update({ instance: null, tab: null })}
      />
      {instance ? (
        <>
          <Summary detail={instance} />
          <Tabs
            classNames={{ root: classes.tabs, panel: classes.panel }}
            value={tab.value}
            onChange={(value) => update({ tab: value }, { replace: true })}
          >
            <Tabs.List px={4}>
              {TABS.map(({ value, label }) => (
                <Tabs.Tab key={value} value={value} fz="xs" px="sm">
                  {label}
                </Tabs.Tab>
              ))}
            </Tabs.List>
            <Tabs.Panel value={tab.value}>
              <tab.Panel instance={instance} />
            </Tabs.Panel>
          </Tabs>
        </>
      ) : (
        <Pending query={query} />
      )}
    </SidePanel>
  );
}

function Summary({ detail }: { detail: InstanceDetail }) {
  const workspace = useWorkspace();
  const instance = useLiveInstance(detail);
  const { node, workflow, workflow_id, backfill_id, kind, state, timezone } = instance;
  const facts: [string, React.ReactNode][] = [
    ["Scheduled time", formatTime(instance.scheduled_at, timezone)],
    ["Data date", instance.data_date],
  ];
  if (instance.started_at) {
    const started = formatTime(instance.started_at, timezone, { seconds: true });
    facts.push(["Started", started], ["Duration", <Duration of={instance} />]);
  }
  if (instance.branches) facts.push(["Chosen branches", instance.branches.join(", ") || "None"]);

  return (
    <Stack gap="xs" p="sm" pb={6}>
      <Group gap="xs" wrap="nowrap" pr={32}>
        <NodeIcon type={instance.node_type} size={32} />
        <div style={{ minWidth: 0 }}>
          <Title order={2} fz={14} lineClamp={1}>
            {node}
          </Title>
          <Text size="xs" c="dimmed" lh={1.2} truncate>
            <Anchor
              component={Link}
              to={paths.workflow(workspace.id, workflow_id, { node })}
              inherit
            >
              {workflow}
            </Anchor>
            {" · "}
            {backfill_id ? (
              <Anchor component={Link} to={paths.backfill(workspace.id, backfill_id)} inherit>
                {KINDS[kind]} {backfill_id}
              </Anchor>
            ) : (
              KINDS[kind]
            )}
          </Text>
        </div>
      </Group>
      <div className={classes.why} data-state={state}>
        <Group gap={6} wrap="nowrap" mih={26}>
          <div role="status" style={{ flex: 1, minWidth: 0 }}>
            <StateBadge state={state} detail={stateDetail(instance)} />
          </div>
          <Actions detail={detail} />
        </Group>
        {detail.why.map(({ message }, index) => (
          <p key={index}>{message}</p>
        ))}
      </div>
      <Facts items={facts} />
    </Stack>
  );
}

const ACTIONS = {
  rerun: { label: "Rerun", icon: IconRefresh, send: rerun },
  stop: { label: "Stop", icon: IconPlayerStop, send: stop },
};

function Actions({ detail }: { detail: InstanceDetail }) {
  const workspace = useWorkspace();
  const canOperate = useCan("operate");
  const client = useQueryClient();
  const act = useMutation({
    mutationFn: (action: keyof typeof ACTIONS) => ACTIONS[action].send(workspace.id, detail),
    onSuccess: (changed) => receiveInstances([changed]),
    onError: notifyError,
    onSettled: () => client.invalidateQueries(instanceQuery(workspace.id, detail.id)),
  });

  return (canOperate ? detail.actions : []).map((action) => {
    const { label, icon: Icon } = ACTIONS[action];
    return (
      <Button
        key={action}
        variant="default"
        h={26}
        px={10}
        leftSection={<Icon size={14} />}
        disabled={act.isPending}
        onClick={() => act.mutate(action)}
      >
        {label}
      </Button>
    );
  });
}
