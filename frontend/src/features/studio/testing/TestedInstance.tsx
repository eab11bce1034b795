import { Group, SegmentedControl, Stack, Table, Text, Title } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";

import type { Attempt, InstanceDetail } from "@/shared/api/types";
import { instanceQuery } from "@/shared/instances/api";
import { Duration } from "@/shared/instances/Duration";
import { LogView } from "@/shared/instances/LogView";
import { plural } from "@/shared/plural";
import { Pending } from "@/shared/ui/feedback";
import { Column, Facts, Scroll, Section } from "@/shared/ui/layout";
import { useWorkspace } from "@/shared/workspace/context";

export function TestedInstance({ id, name }: { id: number; name: string }) {
  const query = useQuery(instanceQuery(useWorkspace().id, id));
  const [picked, setPicked] = useState<string>();
  const instance = query.data;
  if (!instance) return <Pending query={query} />;
  const attempt = instance.attempts.at(-1);
  const views = [...(attempt?.sample ? ["Result"] : []), "Log", "Values"];
  const view = picked ?? views[0];

  return (
    <Column role="region" aria-label="Tested instance" style={{ gap: 6, padding: "6px 10px 10px" }}>
      <Group gap="xs" wrap="nowrap" mih={30}>
        <Title order={3} fz={14} lineClamp={1}>
          {name}
        </Title>
        <Text size="xs" c="dimmed" flex={1}>
          {attempt && <Duration of={attempt} />}
        </Text>
        {attempt && (
          <SegmentedControl
            size="xs"
            aria-label="What to show"
            data={views}
            value={view}
            onChange={setPicked}
          />
        )}
      </Group>
      {instance.why.slice(0, 3).map(({ message }, index) => (
        <Text
          key={index}
          size="xs"
          lineClamp={2}
          c={instance.state === "failed" ? "var(--bad)" : undefined}
        >
          {message}
        </Text>
      ))}
      {attempt?.sample && view === "Result" && <Result sample={attempt.sample} />}
      {attempt && view === "Log" && <LogView key={attempt.id} attempt={attempt} />}
      {attempt && view === "Values" && <Values instance={instance} attempt={attempt} />}
    </Column>
  );
}

function Result({
  sample: { columns, rows, row_count },
}: {
  sample: NonNullable<Attempt["sample"]>;
}) {
  return (
    <>
      <Scroll tabIndex={0} style={{ border: "1px solid var(--line)", borderRadius: 6 }}>
        <Table
          aria-label="Result"
          className="mono"
          stickyHeader
          withColumnBorders
          verticalSpacing={2}
          style={{ whiteSpace: "pre" }}
        >
          <Table.Thead>
            <Table.Tr>
              {columns.map((column, index) => (
                <Table.Th key={index}>{column}</Table.Th>
              ))}
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {rows.map((row, number) => (
              <Table.Tr key={number}>
                {row.map((cell, index) => (
                  <Table.Td
                    key={index}
                    c={cell === null ? "dimmed" : undefined}
                    fs={cell === null ? "italic" : undefined}
                  >
                    {cell ?? "NULL"}
                  </Table.Td>
                ))}
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      </Scroll>
      <Text size="xs" c="dimmed">
        {rows.length < row_count && `The first ${rows.length} of `}
        {plural(row_count, "row")} of its last query.
      </Text>
    </>
  );
}

function Values({ instance, attempt }: { instance: InstanceDetail; attempt: Attempt }) {
  const groups = { Outputs: instance.outputs, "Parameters and inputs": attempt.parameters };
  return (
    <Scroll>
      <Stack gap="xs">
        {Object.entries(groups).map(([title, values]) => (
          <Section key={title} title={title} hint={Object.keys(values).length === 0 && "None"}>
            <Facts items={Object.entries(values)} mono />
          </Section>
        ))}
        {attempt.code && (
          <Section title="Code as it ran">
            <Text className="mono" style={{ whiteSpace: "pre-wrap" }}>
              {attempt.code}
            </Text>
          </Section>
        )}
      </Stack>
    </Scroll>
  );
}
