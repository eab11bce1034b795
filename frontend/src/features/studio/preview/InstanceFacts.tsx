import { Stack, Text } from "@mantine/core";

import type { InstancePreview } from "@/shared/api/types";
import { plural } from "@/shared/plural";
import { formatTime } from "@/shared/time/format";
import { Facts, Section } from "@/shared/ui/layout";

const DRY = {
  off_day: "A dry run: this date is not a day of its schedule.",
  configured: "A dry run: its mode is Dry run.",
  branch: "A dry run: it lies below a branch that is not chosen.",
  no_failure: "It runs only if something above it fails, and is otherwise a dry run.",
};
const SOURCES = {
  node: "",
  error: "",
  workflow: "workflow",
  workspace: "workspace",
  built_in: "built in",
  input: "input",
};
const MOST_TIMES = 4;

function outcome(
  { dry_run, earliest_start, scheduled_at, only_if }: InstancePreview,
  frozen: boolean,
  zone: string,
) {
  if (frozen) return "Frozen: it does not run, and what is below it waits.";
  if (earliest_start === null)
    return "It cannot start: something above it is frozen or has no instance that day.";
  if (dry_run) return DRY[dry_run];
  const when =
    earliest_start === scheduled_at
      ? "It starts at its time, once its upstreams are done."
      : `It cannot start before ${formatTime(earliest_start, zone, { date: false })}, because of what it waits for.`;
  if (only_if.length === 0) return when;
  return `It runs only if ${only_if.join(" and ")} ${only_if.length > 1 ? "are" : "is"} chosen, and is otherwise a dry run. ${when}`;
}

function describeTimes(times: string[], own: string, zone: string): string {
  const words = times.map((at) =>
    formatTime(at, zone, { date: at.slice(0, 10) !== own.slice(0, 10) }),
  );
  if (times.length <= MOST_TIMES) return words.join(", ");
  return `all ${plural(times.length, "instance")} from ${words[0]} to ${words.at(-1)}`;
}

export function InstanceFacts({
  instance,
  frozen,
  zone,
}: {
  instance: InstancePreview;
  frozen: boolean;
  zone: string;
}) {
  const { waits_for, values, scheduled_at } = instance;
  return (
    <Stack gap="xs">
      <Text>{outcome(instance, frozen, zone)}</Text>
      {instance.does.length > 0 && (
        <Section title="What it does">
          <Text size="xs">{instance.does.join(" ")}</Text>
        </Section>
      )}
      <Section title="Waits for" hint={waits_for.length === 0 && "Nothing but its time."}>
        {waits_for.map(
          ({ node, branches, previous_cycle, times, left_out, explanation }, index) => (
            <div key={index}>
              <Text size="xs">
                <b>{node}</b>
                {branches.length > 0 && `, branch ${branches.join(" or ")}`}
                {previous_cycle && ", previous cycle"}:{" "}
                {describeTimes(times, scheduled_at, zone) || "no instance"}
              </Text>
              <Text size="xs" c="dimmed">
                {explanation}
              </Text>
              {left_out.length > 0 && (
                <Text size="xs" c="var(--warn)">
                  Left out, because it did not exist then:{" "}
                  {describeTimes(left_out, scheduled_at, zone)}
                </Text>
              )}
            </div>
          ),
        )}
      </Section>
      {values.length > 0 && (
        <Section title="Values">
          <Facts
            mono
            items={values.map(({ name, value, source }) => [
              name,
              <Text span inherit c={source === "error" ? "var(--bad)" : undefined}>
                {source === "input" ? `from ${value}` : value}{" "}
                <Text span size="xs" c="dimmed">
                  {SOURCES[source]}
                </Text>
              </Text>,
            ])}
          />
        </Section>
      )}
    </Stack>
  );
}
