import { Group, Stack, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";

import type { Instance } from "@/shared/api/types";
import { formatTime } from "@/shared/time/format";
import { DeadlineBadge } from "@/shared/ui/DeadlineBadge";
import { Facts, Section } from "@/shared/ui/layout";
import { useWorkspace } from "@/shared/workspace/context";

import { InstanceLink } from "../drawer/InstanceLink";
import { type Deadline, deadlinesQuery } from "./api";
import { CriticalPath } from "./CriticalPath";
import { clock, roughly, slackWords } from "./words";

export function useDeadlineOf(instance?: Instance): Deadline | undefined {
  const { data } = useQuery({
    ...deadlinesQuery(useWorkspace().id, { instance: instance?.id }),
    enabled: instance?.kind === "scheduled",
  });
  return data?.results.find((each) => each.instance.id === instance?.id);
}

export function DeadlineFact({ deadline }: { deadline: Deadline }) {
  return (
    <Group gap={6} wrap="nowrap">
      <InstanceLink to={deadline.instance} tab="deadline">
        {formatTime(deadline.due_at, deadline.instance.timezone)}
      </InstanceLink>
      <DeadlineBadge status={deadline.status} />
    </Group>
  );
}

export function DeadlinePanel({ instance }: { instance: Instance }) {
  const deadline = useDeadlineOf(instance);
  if (!deadline) return null;
  const { cause, finish, finished, margin_seconds: margin, warned_at } = deadline;
  const zone = instance.timezone;
  const facts: Parameters<typeof Facts>[0]["items"] = [];
  if (cause?.instance_id && cause.workspace_id && cause.kind !== "tight") {
    const to = { id: cause.instance_id, workspace_id: cause.workspace_id };
    facts.push(["Cause", <InstanceLink to={to}>{cause.name}</InstanceLink>]);
  }
  if (finish) {
    facts.push([finished ? "Finished" : "Predicted finish", clock(finish, zone)]);
    facts.push(["Slack", slackWords(deadline)]);
  }
  if (margin) facts.push(["Margin", roughly(margin)]);
  if (warned_at) facts.push(["First at risk", clock(warned_at, zone)]);

  return (
    <Stack gap="md">
      <Text>{deadline.explanation}</Text>
      <Facts items={facts} />
      <Section
        title="Critical path"
        hint="Hollow bars are predicted, and the red line is the deadline."
      >
        <CriticalPath deadline={deadline} />
      </Section>
    </Stack>
  );
}
