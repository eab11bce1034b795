import { Anchor, Button, Group, Stack, Tabs, Text, Title } from "@mantine/core";
import { IconChevronDown, IconX } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Link } from "react-router";

import type { Instance, InstanceDetail } from "@/shared/api/types";
import { instanceQuery } from "@/shared/instances/api";
import { Duration } from "@/shared/instances/Duration";
import { Rounds } from "@/shared/instances/Rounds";
import { useLiveInstance } from "@/shared/live/instances";
import { paths } from "@/shared/paths";
import { formatTime } from "@/shared/time/format";
import { Pending } from "@/shared/ui/feedback";
import { IconButton } from "@/shared/ui/IconButton";
import { Column, Facts, Row, SidePanel } from "@/shared/ui/layout";
import { isLoop, NodeIcon } from "@/shared/ui/nodeTypes";
import { StateBadge } from "@/shared/ui/StateBadge";
import { stateDetail } from "@/shared/ui/states";
import { useUrlState } from "@/shared/useUrlState";
import { useWorkspace } from "@/shared/workspace/context";

import { ActionMenu } from "../actions/ActionMenu";
import { usePropose } from "../actions/context";
import { VERB_NAMES, VERBS } from "../actions/verbs";
import { Measurements } from "../checks/Measurements";
import { DeadlineFact, DeadlinePanel, useDeadlineOf } from "../deadlines/InstanceDeadline";
import { KINDS } from "../filters";
import { AttemptLog, AttemptMail, AttemptValues } from "./Attempts";
import classes from "./drawer.module.css";
import { History } from "./History";
import { InstanceLink } from "./InstanceLink";
import { Links } from "./Links";
import { Why } from "./Why";

export const DRAWER_WIDTH = "clamp(440px, 35vw, 680px)";

const WHY = { value: "why", label: "Why?", Panel: Why };
const LOG = { value: "log", label: "Log", Panel: AttemptLog };
const ROUNDS = { value: "rounds", label: "Rounds", Panel: LoopRounds };
const MAIL = { value: "mail", label: "Mail", Panel: AttemptMail };
const CHECKS = { value: "checks", label: "Checks", Panel: Measurements };
const DEADLINE = { value: "deadline", label: "Deadline", Panel: DeadlinePanel };
const TABS = [
  WHY,
  LOG,
  { value: "history", label: "History", Panel: History },
  { value: "values", label: "Values & code", Panel: AttemptValues },
  { value: "dependencies", label: "Dependencies", Panel: Links },
];

// The more tabs there are, the closer they stand.
const TAB_PADDINGS = ["sm", 8, 3];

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

function LoopRounds({ instance }: { instance: InstanceDetail }) {
  const { update } = useUrlState();
  return <Rounds loop={instance.id} onOpen={({ id }) => update({ instance: id, tab: null })} />;
}

/** The tab that only its type has, once there is something on it. */
function ownTab(instance?: InstanceDetail) {
  if (instance?.attempts.at(-1)?.report) return MAIL;
  if (instance?.node_type === "check" && instance.attempts[0]) return CHECKS;
  return instance && isLoop(instance.node_type) && !instance.loop_id && instance.attempts[0]
    ? ROUNDS
    : null;
}

function firstTab(instance?: InstanceDetail) {
  const ran = instance?.attempts.some(({ started_at }) => started_at);
  if (!ran || instance?.root_causes.length || instance?.decision) return WHY;
  return ownTab(instance) ?? LOG;
}

export function InstanceDrawer({ id }: { id: number }) {
  const { search, update } = useUrlState();
  const query = useQuery(instanceQuery(useWorkspace().id, id));
  const instance = query.data;
  const own = ownTab(instance);
  const deadline = useDeadlineOf(instance);
  const tabs = [WHY, ...(own ? [own] : []), ...(deadline ? [DEADLINE] : []), ...TABS.slice(1)];
  const tab = tabs.find(({ value }) => value === search.get("tab")) ?? firstTab(instance);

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
              {tabs.map(({ value, label }) => (
                <Tabs.Tab
                  key={value}
                  value={value}
                  fz="xs"
                  px={TAB_PADDINGS[tabs.length - TABS.length]}
                >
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
  const deadline = useDeadlineOf(detail);
  const { node, state, timezone } = instance;
  const facts: [string, ReactNode][] = [
    ["Scheduled time", formatTime(instance.scheduled_at, timezone)],
    ["Data date", instance.data_date],
  ];
  if (deadline) facts.push(["Deadline", <DeadlineFact deadline={deadline} />]);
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
            {detail.loop_id ? (
              <InstanceLink to={{ id: detail.loop_id, workspace_id: workspace.id }} tab="rounds">
                In {detail.round}
              </InstanceLink>
            ) : (
              <Whereabouts instance={instance} />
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
        {detail.why[0] && <p>{detail.why[0].message}</p>}
      </div>
      <Facts items={facts} />
    </Stack>
  );
}

function Whereabouts({ instance }: { instance: Instance }) {
  const workspace = useWorkspace().id;
  const { node, node_id, workflow, workflow_id, backfill_id, kind } = instance;
  const link = (to: string, words: string) => (
    <Anchor component={Link} to={to} inherit>
      {words}
    </Anchor>
  );
  const run = `Backfill ${backfill_id}${kind === "manual" ? " (manual)" : ""}`;
  return (
    <>
      {link(paths.workflow(workspace, workflow_id, { node }), workflow)}
      {" · "}
      {backfill_id ? link(paths.backfill(workspace, backfill_id), run) : KINDS[kind]}
      {" · "}
      {link(paths.around(workspace, instance.id), "Graph around it")}
      {" · "}
      {link(paths.nodes(workspace, { workflow: workflow_id, node: node_id }), "Node")}
    </>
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
