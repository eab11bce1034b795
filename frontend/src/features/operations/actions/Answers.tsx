import { Checkbox, Group, NumberInput, Radio, Textarea } from "@mantine/core";

import type { ActionPlan, ActionRequest } from "@/shared/api/types";
import { plural } from "@/shared/plural";
import { Section } from "@/shared/ui/layout";

import { BranchChoice } from "../controls";

export type Past = "run" | "expire";

interface PastProps {
  count: number;
  value: Past;
  onChange: (value: Past) => void;
}

export function PastChoice({ count, value, onChange }: PastProps) {
  return (
    <Radio.Group
      label={`The time of ${plural(count, "instance")} has passed`}
      value={value}
      onChange={(chosen) => onChange(chosen as Past)}
    >
      <Group mt={4}>
        <Radio size="xs" value="run" label="Run them now" />
        <Radio size="xs" value="expire" label="Let them expire, with what waits for them" />
      </Group>
    </Radio.Group>
  );
}

interface Props {
  request: ActionRequest;
  plan: ActionPlan | undefined;
  onChange: (changes: Partial<ActionRequest>) => void;
}

/** What an action needs to be told. */
export function Answers({ request, plan, onChange }: Props) {
  switch (request.action) {
    case "rerun":
      return (
        <Group>
          <Checkbox
            label="With everything downstream, in any workflow"
            checked={request.downstream ?? false}
            onChange={({ target }) => onChange({ downstream: target.checked, later_cycles: false })}
          />
          <Checkbox
            label="Later cycles too"
            disabled={!request.downstream}
            checked={request.later_cycles ?? false}
            onChange={({ target }) => onChange({ later_cycles: target.checked })}
          />
        </Group>
      );
    case "set_priority":
      return (
        <NumberInput
          data-autofocus
          size="xs"
          label="Priority"
          description="The higher gets a free slot first, but never a backfill before scheduled work."
          placeholder="The node's own"
          allowDecimal={false}
          min={-1_000_000}
          max={1_000_000}
          defaultValue={request.priority ?? ""}
          onChange={(value) => onChange({ priority: typeof value === "number" ? value : null })}
        />
      );
    case "unfreeze":
      return plan?.past_count ? (
        <PastChoice
          count={plan.past_count}
          value={request.past ?? "run"}
          onChange={(past) => onChange({ past })}
        />
      ) : null;
    default:
      return plan?.questions.map((question) => (
        <Question key={question.node_id} {...{ question, request, onChange }} />
      ));
  }
}

type QuestionProps = Omit<Props, "plan"> & { question: ActionPlan["questions"][number] };

function Question({ question, request, onChange }: QuestionProps) {
  const { node_id: id, node, outputs, required_outputs, branches } = question;
  const given = request.outputs?.[id] ?? {};

  function setOutput(name: string, text: string) {
    const others = Object.entries(given).filter(([other]) => other !== name);
    const next = Object.fromEntries(text ? [...others, [name, text]] : others);
    onChange({ outputs: { ...request.outputs, [id]: next } });
  }

  return (
    <Section title={`What the children of ${node} need`}>
      {outputs.map((name) => (
        <Textarea
          key={name}
          size="xs"
          autosize
          maxRows={5}
          label={`Output ${name}`}
          classNames={{ input: "mono" }}
          required={required_outputs.includes(name)}
          placeholder={
            required_outputs.includes(name) ? "" : "Without it, they use their parameter"
          }
          value={given[name] ?? ""}
          onChange={(event) => setOutput(name, event.currentTarget.value)}
        />
      ))}
      {branches.length > 0 && (
        <BranchChoice
          label="Branches that hold"
          branches={branches}
          value={request.branches?.[id]}
          onChange={(chosen) => onChange({ branches: { ...request.branches, [id]: chosen } })}
        />
      )}
    </Section>
  );
}
