import { Alert, Anchor, Group, Progress, Stack, Text, Title } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Link } from "react-router";

import type { Overview } from "@/shared/api/types";
import { paths } from "@/shared/paths";
import { addDays, formatSeconds } from "@/shared/time/format";
import { Pending } from "@/shared/ui/feedback";
import { Scroll, Section } from "@/shared/ui/layout";
import { STATE_NAMES, STATES } from "@/shared/ui/states";
import { useWorkspace } from "@/shared/workspace/context";

import { overviewQuery } from "../api";
import { ChartBox, ProgressChart } from "../charts";
import { usePublishedWorkflows } from "../controls";
import { DeadlinesToday } from "../deadlines/DeadlinesToday";
import { WithDrawer } from "../drawer/InstanceDrawer";
import { NothingPublished } from "../NothingPublished";
import { Failures } from "./Failures";
import classes from "./overview.module.css";

export function Component() {
  const workspace = useWorkspace();
  const query = useQuery(overviewQuery(workspace.id));
  const published = usePublishedWorkflows();
  const overview = query.data;
  if (!overview) return <Pending query={query} />;
  if (published.query.data && published.workflows.length === 0) return <NothingPublished />;
  const { today, yesterday, scheduled_date: date } = overview;
  const done = ({ done_by_now, total }: Overview["today"]) =>
    `${done_by_now.toLocaleString("en")} of ${total.toLocaleString("en")}`;

  return (
    <WithDrawer>
      <Scroll>
        <div className={classes.page}>
          <Group gap="xs" align="baseline">
            <Title order={1} fz="md">
              Today
            </Title>
            <Text size="xs" c="dimmed">
              Scheduled on {date} ({workspace.timezone}), data date {addDays(date, -1)}
            </Text>
          </Group>
          {!overview.scheduler_alive && (
            <Alert color="red">No scheduler is running, so nothing starts at its time.</Alert>
          )}
          {!workspace.scheduling_enabled && (
            <Alert color="yellow">Periodic scheduling is turned off in Settings.</Alert>
          )}
          <Counts overview={overview} />
          <div className={classes.columns}>
            <Stack gap="sm" miw={0}>
              <DeadlinesToday className={classes.card} />
              <Card>
                <Failures overview={overview} />
              </Card>
              <Card>
                <Section
                  title="Progress"
                  hint={`${done(today)} done. ${yesterday.total ? `Yesterday at this time, ${done(yesterday)}.` : "Nothing was scheduled yesterday."}`}
                >
                  <ChartBox label="Instances done through the day" height={210}>
                    <ProgressChart overview={overview} timezone={workspace.timezone} />
                  </ChartBox>
                </Section>
              </Card>
            </Stack>
            <Stack gap="sm" miw={0}>
              <Card>
                <Slots groups={overview.resource_groups} />
              </Card>
              <Card>
                <Slowest nodes={overview.slowest} />
              </Card>
            </Stack>
          </div>
        </div>
      </Scroll>
    </WithDrawer>
  );
}

function Card({ children }: { children: ReactNode }) {
  return <div className={classes.card}>{children}</div>;
}

function Counts({ overview: { counts, scheduled_date: date } }: { overview: Overview }) {
  const workspace = useWorkspace().id;
  const day = {
    when: "all",
    kind: "scheduled",
    scheduled_from: `${date}T00:00`,
    scheduled_to: `${date}T23:59`,
  };
  return (
    <nav className={classes.counts} aria-label="Today by state">
      {STATE_NAMES.map((state) => {
        const { label, icon: Icon } = STATES[state];
        return (
          <Link
            key={state}
            to={paths.instances(workspace, { ...day, state })}
            className={classes.card}
            data-state={state}
          >
            <span>
              <Icon size={14} stroke={2.2} aria-hidden /> {label}
            </span>{" "}
            <b data-none={counts[state] ? undefined : ""}>
              {(counts[state] ?? 0).toLocaleString("en")}
            </b>
          </Link>
        );
      })}
    </nav>
  );
}

function Slots({ groups }: { groups: Overview["resource_groups"] }) {
  return (
    <Section title="Slots in use" hint="Across all workspaces.">
      {groups.map(({ name, slots, used, queued, workers }) => (
        <Stack key={name} gap={4}>
          <Group justify="space-between" fz="xs" gap={4}>
            <b>{name}</b>
            <span>
              {workers === 0 && (
                <Text span inherit c="var(--bad)">
                  No live worker ·{" "}
                </Text>
              )}
              {used} of {slots}
              {queued > 0 && ` · ${queued.toLocaleString("en")} in line`}
            </span>
          </Group>
          <Progress
            size={5}
            aria-label={`Slots of ${name}`}
            value={slots && (100 * used) / slots}
          />
        </Stack>
      ))}
    </Section>
  );
}

function Slowest({ nodes }: { nodes: Overview["slowest"] }) {
  const workspace = useWorkspace().id;
  return (
    <Section
      title="Slowest nodes"
      hint={nodes.length ? "Each one's longest run." : "Nothing has run yet today."}
    >
      {nodes.length > 0 && (
        <table className={classes.slowest}>
          <thead>
            <tr>
              <th>Node</th>
              <th>Today</th>
              <th>Yesterday</th>
            </tr>
          </thead>
          <tbody>
            {nodes.map(({ node_id, node, workflow, seconds, seconds_yesterday: before }) => (
              <tr key={node_id}>
                <td title={`${workflow}/${node}`}>
                  <Anchor component={Link} to={paths.nodes(workspace, { node: node_id })} inherit>
                    {node}
                  </Anchor>{" "}
                  <Text span inherit c="dimmed">
                    {workflow}
                  </Text>
                </td>
                <td>{formatSeconds(seconds)}</td>
                <td>{before === null ? "–" : formatSeconds(before)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </Section>
  );
}
