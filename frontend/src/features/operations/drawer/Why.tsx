import { Anchor, Button, Group, Paper, Stack, Text } from "@mantine/core";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { Link } from "react-router";

import type { Instance, InstanceDetail, RootCause } from "@/shared/api/types";
import { Duration } from "@/shared/instances/Duration";
import { appendText } from "@/shared/instances/logLines";
import { LogRow } from "@/shared/instances/LogRow";
import { paths } from "@/shared/paths";
import { plural } from "@/shared/plural";
import { formatTime } from "@/shared/time/format";
import { notifyError } from "@/shared/ui/feedback";
import { once } from "@/shared/ui/once";
import { Section } from "@/shared/ui/layout";
import { StateBadge } from "@/shared/ui/StateBadge";
import { stateDetail } from "@/shared/ui/states";

import { act } from "../actions/api";
import { usePropose } from "../actions/context";
import { VERBS } from "../actions/verbs";
import { InstanceAlerts } from "../alerts/parts";
import classes from "./drawer.module.css";
import { InstanceLink, useCanOpen } from "./InstanceLink";

export function Why({ instance }: { instance: InstanceDetail }) {
  const { why, root_causes, root_cause_count, slot_holders, slot_holder_count, decision } =
    instance;
  const unnamed = slot_holder_count - slot_holders.length;
  return (
    <Stack gap="md">
      {root_causes.length > 0 && (
        <Section
          title={root_cause_count === 1 ? "Root cause" : `Root causes (${root_cause_count})`}
          hint={root_cause_count > root_causes.length && "The most urgent are shown."}
        >
          {root_causes.map((root, index) => (
            <Root key={`${index} ${root.instance?.id}`} root={root} />
          ))}
        </Section>
      )}
      {decision && (
        <Section title="The decision">
          <Paper component={Stack} withBorder p="xs" gap={6}>
            {decision.instance && <Heading instance={decision.instance} />}
            <Text size="xs">{decision.message}</Text>
            {decision.conditions && (
              <pre className={`${classes.lines} mono`}>{decision.conditions}</pre>
            )}
          </Paper>
        </Section>
      )}
      {slot_holder_count > 0 && (
        <Section
          title="Who holds the slots"
          hint={unnamed > 0 && `${unnamed} more are not listed.`}
        >
          {slot_holders.map((holder) => (
            <Heading key={holder.id} instance={holder} />
          ))}
        </Section>
      )}
      {why.length > 1 && (
        <Section title="All that it waits for">
          {why.map(({ message }, index) => (
            <Text key={index} size="xs">
              {message}
            </Text>
          ))}
        </Section>
      )}
      {why.length <= 1 && !root_causes.length && !decision && !slot_holder_count && (
        <Text size="xs" c="dimmed">
          No other instance holds it up.
        </Text>
      )}
      <InstanceAlerts instance={instance.id} />
    </Stack>
  );
}

function Heading({ instance }: { instance: Instance }) {
  return (
    <Group gap="xs" wrap="nowrap" align="start">
      <div style={{ flex: 1, minWidth: 0 }}>
        <Text fw={600} truncate>
          <InstanceLink to={instance}>
            {instance.workflow}/{instance.node}
          </InstanceLink>
        </Text>
        <Text fz={11.5} c="dimmed">
          Scheduled {formatTime(instance.scheduled_at, instance.timezone)}
          {instance.kind !== "scheduled" && ` · ${instance.kind}`}
          {instance.owner && ` · owner ${instance.owner}`}
          {instance.state === "running" && (
            <>
              {" · for "}
              <Duration of={instance} />
            </>
          )}
        </Text>
      </div>
      <StateBadge state={instance.state} detail={stateDetail(instance)} />
    </Group>
  );
}

function Root({ root }: { root: RootCause }) {
  const { instance, why, count, distance, path, log_tail } = root;
  const canOpen = useCanOpen();
  const notes = [
    distance > 1 && `${distance} steps upstream${path.length ? ", by way of" : ""}`,
    path.map((name) => name ?? "…").join(" → "),
  ];
  return (
    <Paper component={Stack} withBorder p="xs" gap={6}>
      {instance && <Heading instance={instance} />}
      {why.map(({ message }, index) => (
        <Text key={index} size="xs" style={{ overflowWrap: "anywhere" }}>
          {message}
        </Text>
      ))}
      {instance &&
        (root.remedy || log_tail || instance.backfill_id || instance.wait === "slot") &&
        canOpen(instance.workspace_id) && (
          <Group gap="sm" fz="xs">
            <Remedy root={root} instance={instance} />
            {instance.wait === "slot" && (
              <InstanceLink to={instance} tab="why">
                Who holds the slots
              </InstanceLink>
            )}
            {instance.backfill_id && (
              <Anchor
                component={Link}
                to={paths.backfill(instance.workspace_id, instance.backfill_id)}
                inherit
              >
                Its backfill
              </Anchor>
            )}
            {log_tail && (
              <InstanceLink to={instance} tab="log">
                Whole log
              </InstanceLink>
            )}
          </Group>
        )}
      {log_tail && (
        <pre className={`${classes.lines} mono`} aria-label="Last lines of its log" tabIndex={0}>
          {appendText([], log_tail).map((row, index) => (
            <div key={index}>
              <LogRow row={row} sought="" />
            </div>
          ))}
        </pre>
      )}
      {(distance > 1 || count > 1) && (
        <Text fz={11.5} c="dimmed">
          {count > 1 && `${plural(count - 1, "later instance")} of it too. `}
          {notes.filter(Boolean).join(" ")}
        </Text>
      )}
    </Paper>
  );
}

function Remedy({ root: { remedy }, instance }: { root: RootCause; instance: Instance }) {
  const propose = usePropose();
  const client = useQueryClient();
  const workspace = instance.workspace_id;
  const rerun = useMutation({
    mutationFn: () =>
      act(workspace, {
        action: "rerun",
        instances: [instance.id],
        seen: [[instance.id, instance.revision]],
      }),
    onError: notifyError,
    onSettled: () => client.invalidateQueries({ queryKey: ["instance"] }),
  });
  if (!remedy) return null;

  const { label, icon: Icon } = VERBS[remedy.action];
  const count = remedy.instances.length;
  // The card itself shows all that rerunning one instance touches.
  const atOnce = remedy.action === "rerun" && count === 1;
  return (
    <Button
      // What only waits for its time is not broken.
      variant={instance.wait === "time" ? "default" : "filled"}
      h={26}
      px={10}
      leftSection={<Icon size={14} />}
      loading={rerun.isPending}
      onClick={once(() => (atOnce ? rerun.mutate() : propose({ request: remedy, workspace })))}
    >
      {count > 1 ? `${label} all ${count}` : label}
    </Button>
  );
}
