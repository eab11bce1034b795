import { Group, Paper, Stack, Text } from "@mantine/core";
import { IconAlertTriangle } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";

import type { InstanceDetail } from "@/shared/api/types";
import { Pending } from "@/shared/ui/feedback";
import { StateBadge } from "@/shared/ui/StateBadge";
import { useWorkspace } from "@/shared/workspace/context";

import {
  formatValue,
  instanceMeasurementsQuery,
  type MeasuredRule,
  verdictOf,
  VERDICTS,
} from "./measurements";

const BADGES = {
  failed: { state: "failed" },
  warned: { state: "waiting", icon: IconAlertTriangle },
  passed: { state: "succeeded" },
} as const;
const rank = (rule: MeasuredRule) => Object.keys(VERDICTS).indexOf(verdictOf(rule));

/** What stands under a rule's verdict. */
type Below = (rule: MeasuredRule, place: number) => ReactNode;

export function Verdicts({ rules, below }: { rules: MeasuredRule[]; below?: Below }) {
  return (
    <Stack role="list" aria-label="Rules" gap={6}>
      {rules
        .toSorted((a, b) => rank(a) - rank(b))
        .map((rule, place) => {
          const verdict = verdictOf(rule);
          return (
            <Paper key={rule.rule} role="listitem" aria-label={rule.rule} withBorder px="xs" py={6}>
              <Group gap={6} wrap="nowrap">
                <Text size="sm" fw={600} truncate>
                  {rule.rule}
                </Text>
                <div style={{ flex: "1 0 auto" }}>
                  <StateBadge {...BADGES[verdict]} label={VERDICTS[verdict].word} />
                </div>
                <Text size="sm" fw={600} flex="none">
                  {formatValue(rule.value)}
                </Text>
              </Group>
              <Text size="xs" c="dimmed" style={{ overflowWrap: "anywhere" }}>
                {rule.message}
              </Text>
              {below?.(rule, place)}
            </Paper>
          );
        })}
    </Stack>
  );
}

export function InstanceVerdicts({ instance, below }: { instance: InstanceDetail; below?: Below }) {
  const query = useQuery(instanceMeasurementsQuery(useWorkspace().id, instance));
  if (!query.data) return <Pending query={query} />;
  const { attempt, rules } = query.data;
  const last = instance.attempts.at(-1);
  const lacking = last?.finished_at
    ? `Attempt ${last.number} ended before it had measured its rules. Its log says why.`
    : "Its values appear here when the attempt ends.";
  return (
    <Stack gap="xs">
      {attempt !== last?.number && (
        <Text size="xs" c="dimmed">
          {lacking} {attempt && `These are from attempt ${attempt}.`}
        </Text>
      )}
      {attempt && <Verdicts rules={rules} below={below} />}
    </Stack>
  );
}
