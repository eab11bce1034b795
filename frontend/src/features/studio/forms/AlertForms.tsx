import { Anchor, Group, Input, Paper, Stack, Text } from "@mantine/core";
import { IconX } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { Link } from "react-router";

import { rulesQuery } from "@/shared/alerts/api";
import { eventWords, recipientWords } from "@/shared/alerts/events";
import { EventsSelect, RecipientsSelect } from "@/shared/alerts/RuleFields";
import { paths } from "@/shared/paths";
import { IconButton } from "@/shared/ui/IconButton";
import { Section } from "@/shared/ui/layout";
import { AddButton } from "@/shared/ui/ValuesEditor";
import { useWorkspace } from "@/shared/workspace/context";

import type { AlertRule } from "../document/alertRules";
import { patched } from "../document/edits";
import { type NodeFormProps, type useFields, useNodeForm, useWorkflowForm } from "./useForm";

export function NodeAlertsForm({ name }: NodeFormProps) {
  const form = useNodeForm(name);
  return (
    <>
      <Rules of="this node" rules={form.own.alerts} form={form} />
      <Inherited title="From the workflow" rules={form.document.alerts} />
      <FromTheWorkspace />
    </>
  );
}

export function WorkflowAlertsForm() {
  const form = useWorkflowForm();
  return (
    <>
      <Rules of="any node of this workflow" rules={form.document.alerts} form={form} />
      <FromTheWorkspace />
    </>
  );
}

interface RulesProps {
  of: string;
  rules: AlertRule[] | undefined;
  form: ReturnType<typeof useFields> & { set: (changes: { alerts?: AlertRule[] }) => void };
}

const unlessEmpty = <Item,>(items: Item[]) => (items.length ? items : undefined);

function Rules({ of, rules = [], form: { set, field, groupError, readOnly } }: RulesProps) {
  const write = (next: AlertRule[]) => set({ alerts: unlessEmpty(next) });
  const change = (index: number, changes: AlertRule) =>
    write(rules.map((rule, at) => (at === index ? patched(rule, changes) : rule)));
  return (
    <>
      <Text size="xs" c="dimmed">
        Every alert shows in Operations. A rule says who else is told of one about {of}. Test runs
        never alert.
      </Text>
      {rules.map(({ when = [], to = [] }, index) => (
        <Paper
          key={index}
          role="group"
          aria-label={`Alert rule ${index + 1}`}
          withBorder
          p="xs"
          bg="var(--sunken)"
        >
          <Group gap="xs" wrap="nowrap" align="start">
            <Stack gap={6} flex={1}>
              <EventsSelect
                value={when}
                onChange={(next) => change(index, { when: unlessEmpty(next) })}
                {...field("alerts", index, "when")}
              />
              <RecipientsSelect
                value={to}
                onChange={(next) => change(index, { to: unlessEmpty(next) })}
                {...field("alerts", index, "to")}
              />
            </Stack>
            {!readOnly && (
              <IconButton
                label={`Remove alert rule ${index + 1}`}
                icon={IconX}
                onClick={() => write(rules.filter((_, at) => at !== index))}
              />
            )}
          </Group>
        </Paper>
      ))}
      {groupError("alerts") && <Input.Error>{groupError("alerts")}</Input.Error>}
      {!readOnly && <AddButton onClick={() => write([...rules, {}])}>Add alert rule</AddButton>}
    </>
  );
}

function Inherited({ title, rules }: { title: string; rules: AlertRule[] | undefined }) {
  if (!rules?.length) return null;
  return (
    <Section title={title}>
      {rules.map(({ when, to }, index) => (
        <Text key={index} size="xs">
          {eventWords(when)} → {recipientWords(to)}
        </Text>
      ))}
    </Section>
  );
}

function FromTheWorkspace() {
  const { id } = useWorkspace();
  return (
    <>
      <Inherited title="From the workspace" rules={useQuery(rulesQuery(id)).data} />
      <Anchor component={Link} to={paths.settings(id, "alerts")} size="xs">
        The workspace's channels and rules
      </Anchor>
    </>
  );
}
