import { Anchor, Button, Group, Stack, Tabs, Text, Title } from "@mantine/core";
import { IconChevronDown, IconX } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Link } from "react-router";

import type { InstanceDetail } from "@/shared/api/types";
import { instanceQuery } from "@/shared/instances/api";
import { Duration } from "@/shared/instances/Duration";
import { useLiveInstance } from "@/shared/live/instances";
import { paths } from "@/shared/paths";
import { formatTime } from "@/shared/time/format";
import { Pending } from "@/shared/ui/feedback";
import { IconButton } from "@/shared/ui/IconButton";
import { Column, Facts, Row, SidePanel } from "@/shared/ui/layout";
import { NodeIcon } from "@/shared/ui/nodeTypes";
import { StateBadge } from "@/shared/ui/StateBadge";
import { stateDetail } from "@/shared/ui/states";
import { useUrlState } from "@/shared/useUrlState";
import { useWorkspace } from "@/shared/workspace/context";

import { ActionMenu } from "../actions/ActionMenu";
import { usePropose } from "../actions/context";
import { VERB_NAMES, VERBS } from "../actions/verbs";
import { KINDS } from "../filters";
import { AttemptLog, AttemptValues } from "./Attempts";
import classes from "./drawer.module.css";
import { History } from "./History";
import { Links } from "./Links";
import { Why } from "./Why";

export const DRAWER_WIDTH = "clamp(440px, 35vw, 680px)";

const WHY = { value: "why", label: "Why?", Panel: Why };
const LOG = { value: "log", label: "Log", Panel: AttemptLog };
const TABS = [
  WHY,
  LOG,
  { value: "history", label: "History", Panel: History },
  { value: "values", label: "Values & code", Panel: AttemptValues },
  { value: "dependencies", label: "Dependencies", Panel: Links },
];

/** A page's body, with the drawer of the address's `instance` beside it. */
export function WithDrawer({ children }: { children: ReactNode }) {
  const selected = useUrlState().id("instance");
  return (
    <Row>
      <Column>{children}</Column>
      {selected && <InstanceDrawer key={selected} id={selected} />}
    </Row>
  );
}

function firstTab(instance?: InstanceDetail) {
  const ran = instance?.attempts.some(({ started_at }) => started_at);
  return ran && !instance?.root_causes.length && !instance?.decision ? LOG : WHY;
}

export function InstanceDrawer({ id }: { id: number }) {
  const { search, update } = useUrlState();
  const query = useQuery(instanceQuery(useWorkspace().id, id));
  const instance = query.data;
  const tab = TABS.find(({ value }) => value === search.get("tab")) ?? firstTab(instance);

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
  const facts: [string, ReactNode][] = [
    ["Scheduled time", formatTime(instance.scheduled_at, timezone)],
    ["Data date", instance.data_date],
  ];
  if (instance.owner) facts.push(["Owner", instance.owner]);
  if (detail.priority) facts.push(["Priority", detail.priority]);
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
                Backfill {backfill_id}
                {kind === "manual" && " (manual)"}
              </Anchor>
            ) : (
              KINDS[kind]
            )}
            {" · "}
            <Anchor component={Link} to={paths.around(workspace.id, instance.id)} inherit>
              Graph around it
            </Anchor>
            {" · "}
            <Anchor
              component={Link}
              to={paths.nodes(workspace.id, { workflow: workflow_id, node: instance.node_id })}
              inherit
            >
              Node
            </Anchor>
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
        {detail.why[0] && <p>{detail.why[0].message}</p>}
      </div>
      <Facts items={facts} />
    </Stack>
  );
}

const USUAL = ["rerun", "stop", "unfreeze"];

function Actions({ detail }: { detail: InstanceDetail }) {
  const propose = usePropose();
  const verbs = VERB_NAMES.filter((verb) => detail.actions.includes(verb));
  const instances = [detail.id];
  // A waiting instance's remedy is at its root cause, so stopping it is not put forward.
  const action =
    detail.state === "waiting" ? undefined : verbs.find((verb) => USUAL.includes(verb));
  const usual = action && VERBS[action];
  return (
    <>
      {usual && (
        <Button
          variant="default"
          h={26}
          px={10}
          leftSection={<usual.icon size={14} />}
          onClick={() => propose({ request: { action, instances } })}
        >
          {usual.label}
        </Button>
      )}
      {verbs.length > 0 && (
        <ActionMenu verbs={verbs} target={{ instances }}>
          <Button variant="default" h={26} px={10} rightSection={<IconChevronDown size={14} />}>
            Actions
          </Button>
        </ActionMenu>
      )}
    </>
  );
}
