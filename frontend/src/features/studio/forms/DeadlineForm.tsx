import { NumberInput, SimpleGrid, Text, TextInput } from "@mantine/core";

import type { Deadline } from "../document/deadline";
import { type NodeFormProps, useNodeForm } from "./useForm";
import { controlsOf } from "./useKeys";
import { useWay } from "./useWay";
import { Ways } from "./Ways";

const by: (keyof Deadline)[] = ["by", "days_later"];
const within: (keyof Deadline)[] = ["within"];

export function DeadlineForm({ name }: NodeFormProps) {
  const node = useNodeForm(name);
  const keys: Deadline = node.node.deadline ?? {};
  const form = controlsOf(keys, node, ["deadline"], (next) =>
    node.set({ deadline: Object.keys(next).length ? next : undefined }),
  );
  const cycle = (node.node.schedule ?? node.document.schedule)?.cycle;
  const subDaily = cycle === "minute" || cycle === "hour";
  const way = useWay(form, subDaily ? { within, by } : { by, within });

  return (
    <>
      <Text size="xs" c="dimmed">
        Tidewheel predicts this node's finish from recent runs of all that it waits for, and alerts
        as soon as the deadline is at risk. Leave the fields empty to promise nothing.
      </Text>
      <Ways label="Deadline" ways={{ by: "A time of day", within: "A duration" }} {...way} />
      {way.value === "by" ? (
        <SimpleGrid cols={2} spacing="xs">
          <TextInput
            label="Finish by"
            description="In the workflow's zone"
            placeholder="Such as 08:00"
            {...form.text("by")}
          />
          <NumberInput
            label="Days later"
            description="Than its scheduled date"
            placeholder="The first such time"
            {...form.number("days_later")}
          />
        </SimpleGrid>
      ) : (
        <TextInput
          label="Finish within"
          description="Of each scheduled time"
          placeholder="Such as 20m or 2h"
          {...form.text("within")}
        />
      )}
      <TextInput
        label="Margin"
        description="It is at risk once it is predicted to finish with less than this to spare."
        placeholder="Such as 30m"
        {...form.text("margin")}
      />
      <Text size="xs" c="dimmed">
        With a deadline, its priority ({node.node.priority ?? 0}) passes to every node above it, so
        raise that to put them first in line for a slot. Off days, dry runs, backfills and test runs
        promise nothing.
      </Text>
    </>
  );
}
