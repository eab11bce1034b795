import { Group, SegmentedControl, Stack, Text, Title } from "@mantine/core";
import { IconArrowLeft } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";

import type { Attempt, Instance, InstanceDetail, Sample } from "@/shared/api/types";
import { instanceQuery } from "@/shared/instances/api";
import { Duration } from "@/shared/instances/Duration";
import { LogView } from "@/shared/instances/LogView";
import { MailView } from "@/shared/instances/MailView";
import { Rounds } from "@/shared/instances/Rounds";
import { RowsTable } from "@/shared/instances/RowsTable";
import { InstanceVerdicts } from "@/shared/instances/Verdicts";
import { plural } from "@/shared/plural";
import { Pending } from "@/shared/ui/feedback";
import { IconButton } from "@/shared/ui/IconButton";
import { Column, Facts, Scroll, Section } from "@/shared/ui/layout";
import { isLoop } from "@/shared/ui/nodeTypes";
import { useWorkspace } from "@/shared/workspace/context";

interface Props {
  id: number;
  name: string;
  /** Of an instance in a round: the way back to its loop. */
  onBack?: () => void;
}

export function TestedInstance({ id, name, onBack }: Props) {
  const [inner, setInner] = useState<Instance | null>(null);
  const query = useQuery(instanceQuery(useWorkspace().id, id));
  const [picked, setPicked] = useState<string>();
  const instance = query.data;
  if (!instance) return <Pending query={query} />;
  if (inner) {
    const back = () => setInner(null);
    return <TestedInstance id={inner.id} name={`${name} › ${inner.node}`} onBack={back} />;
  }
  const attempt = instance.attempts.at(-1);
  const own = {
    Result: attempt?.sample,
    Mail: attempt?.report,
    Checks: instance.node_type === "check" && attempt?.finished_at,
    Rounds: isLoop(instance.node_type),
  };
  const views = [
    ...Object.entries(own).flatMap(([view, has]) => (has ? view : [])),
    "Log",
    "Values",
  ];
  const view = picked ?? views[0];

  return (
    <Column role="region" aria-label="Tested instance" style={{ gap: 6, padding: "6px 10px 10px" }}>
      <Group gap="xs" wrap="nowrap" mih={30}>
        {onBack && <IconButton label="Back to the rounds" icon={IconArrowLeft} onClick={onBack} />}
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
      {attempt?.report && view === "Mail" && (
        <Scroll>
          <MailView report={attempt.report} />
        </Scroll>
      )}
      {attempt && view === "Checks" && (
        <Scroll>
          <InstanceVerdicts instance={instance} />
        </Scroll>
      )}
      {attempt && view === "Rounds" && (
        <Scroll>
          <Rounds loop={id} onOpen={setInner} />
        </Scroll>
      )}
      {attempt && view === "Log" && <LogView key={attempt.id} attempt={attempt} />}
      {attempt && view === "Values" && <Values instance={instance} attempt={attempt} />}
    </Column>
  );
}

function Result({ sample }: { sample: Sample }) {
  return (
    <>
      <RowsTable label="Result" sample={sample} />
      <Text size="xs" c="dimmed">
        {sample.rows.length < sample.row_count && `The first ${sample.rows.length} of `}
        {plural(sample.row_count, "row")}.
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
