import { Group, Paper, Stack, Text } from "@mantine/core";
import type { ReactNode } from "react";

import type { Attempt, InstanceDetail, Verb } from "@/shared/api/types";
import { attemptName } from "@/shared/instances/api";
import { Duration } from "@/shared/instances/Duration";
import { formatTime } from "@/shared/time/format";
import { Facts } from "@/shared/ui/layout";
import { StateBadge } from "@/shared/ui/StateBadge";
import { stateDetail } from "@/shared/ui/states";

import { VERBS } from "../actions/verbs";

type Done = InstanceDetail["history"][number];

const TO_ITS_RUN: Record<string, string> = {
  backfill: "started its backfill",
  pause: "paused its backfill",
  resume: "resumed its backfill",
  cancel: "cancelled its backfill",
};

const TO_ITS_NODE: Record<string, string> = {
  frozen: "froze its node",
  dry_run: "put its node in dry-run mode",
  null: "gave its node its published mode back",
};

function sentence({ user, action, details }: Done): string {
  if (typeof details.webhook === "string") return `The webhook ${details.webhook} started its run.`;
  const did =
    action === "set_mode"
      ? TO_ITS_NODE[String(details.mode)]
      : (TO_ITS_RUN[action] ?? VERBS[action as Verb].did);
  const how = [
    details.downstream && " as part of a rerun with downstream",
    details.past === "expire" && ", letting past instances expire",
    action === "set_priority" &&
      ` to ${JSON.stringify(details.priority).replace("null", "the node's")}`,
  ];
  return `${user ?? "Tidewheel"} ${did}${how.filter(Boolean).join("")}.`;
}

/** Attempts and what people did, newest first. */
export function History({ instance }: { instance: InstanceDetail }) {
  const time = (moment: string | null) =>
    moment ? formatTime(moment, instance.timezone, { seconds: true }) : "–";
  const entries: [string, ReactNode][] = [
    ...instance.history.map((done, index): [string, ReactNode] => [
      done.at,
      <Text key={`action ${index}`} size="xs" px="xs">
        {sentence(done)}{" "}
        <Text span inherit c="dimmed">
          {time(done.at)}
        </Text>
      </Text>,
    ]),
    ...instance.attempts.map((attempt): [string, ReactNode] => [
      attempt.queued_at,
      <AttemptCard key={attempt.id} attempt={attempt} time={time} />,
    ]),
  ];
  if (entries.length === 0) {
    return (
      <Text size="xs" c="dimmed">
        No code has run, and nobody has acted on it.
      </Text>
    );
  }
  entries.sort(([a], [b]) => Date.parse(a) - Date.parse(b));
  return entries.reverse().map(([, entry]) => entry);
}

function AttemptCard({ attempt, time }: { attempt: Attempt; time: (at: string | null) => string }) {
  return (
    <Paper component={Stack} withBorder p="xs" gap={6}>
      <Group justify="space-between">
        <Text fw={600}>{attemptName(attempt)}</Text>
        <StateBadge state={attempt.state} detail={stateDetail(attempt)} />
      </Group>
      {attempt.message && <Text size="xs">{attempt.message}</Text>}
      <Facts
        items={[
          ["Queued", time(attempt.queued_at)],
          ["Started", time(attempt.started_at)],
          ["Duration", <Duration of={attempt} />],
          ["Version", attempt.version ?? "–"],
          ["Worker", attempt.worker || "–"],
        ]}
      />
    </Paper>
  );
}
