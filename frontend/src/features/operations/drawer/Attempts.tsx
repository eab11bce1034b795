import { Select, Stack } from "@mantine/core";
import { IconFileOff } from "@tabler/icons-react";
import { useState } from "react";

import type { Attempt, InstanceDetail } from "@/shared/api/types";
import { CodeEditor } from "@/shared/code/CodeEditor";
import { attemptName } from "@/shared/instances/api";
import { LogView } from "@/shared/instances/LogView";
import { MailView } from "@/shared/instances/MailView";
import { Empty } from "@/shared/ui/feedback";
import { Facts, Section } from "@/shared/ui/layout";
import { STATES } from "@/shared/ui/states";

interface Props {
  instance: InstanceDetail;
}

function newestFirst({ attempts }: InstanceDetail): Attempt[] {
  return attempts.toSorted((a, b) => b.number - a.number);
}

/** The latest attempt, also when a new one comes, until an earlier one is picked. */
function useAttempt(instance: InstanceDetail) {
  const [picked, setPicked] = useState<string | null>(null);
  const attempts = newestFirst(instance);
  const attempt = attempts.find(({ id }) => String(id) === picked) ?? attempts[0];
  const picker = attempts.length > 1 && (
    <Select
      aria-label="Attempt"
      w={176}
      allowDeselect={false}
      data={attempts.map(({ id, number, state }) => ({
        value: String(id),
        label: attemptName({ number }) + (number ? `: ${STATES[state].label.toLowerCase()}` : ""),
      }))}
      value={String(attempt?.id)}
      onChange={(id) => setPicked(id === String(attempts[0]?.id) ? null : id)}
    />
  );
  return { attempt, picker };
}

function NoAttempt({ instance }: Props) {
  return (
    <Empty icon={IconFileOff} title="No code has run">
      {instance.finished_at || instance.state === "dry_run"
        ? "This instance finished without running any, so it has no log."
        : "Its log appears here when it starts."}
    </Empty>
  );
}

export function AttemptLog({ instance }: Props) {
  const { attempt, picker } = useAttempt(instance);
  if (!attempt) return <NoAttempt instance={instance} />;
  return <LogView key={attempt.id} attempt={attempt} picker={picker} />;
}

export function AttemptMail({ instance }: Props) {
  const report = newestFirst(instance)[0]?.report;
  return report && <MailView report={report} />;
}

export function AttemptValues({ instance }: Props) {
  const { attempt, picker } = useAttempt(instance);
  const type = instance.node_type;
  return (
    <Stack gap="md">
      <Values title="Outputs" values={instance.outputs} />
      {picker}
      {attempt && <Values title="Resolved parameters" values={attempt.parameters} />}
      {attempt?.code && (
        <Section title="Code">
          <CodeEditor
            label="Code as it ran"
            height="auto"
            wrap
            value={attempt.code}
            language={type === "shell" || type === "python" || type === "sql" ? type : undefined}
          />
        </Section>
      )}
    </Stack>
  );
}

function Values({ title, values }: { title: string; values: Record<string, string> }) {
  const items = Object.entries(values);
  return (
    <Section title={title} hint={items.length === 0 && "None"}>
      {items.length > 0 && <Facts items={items} mono />}
    </Section>
  );
}
