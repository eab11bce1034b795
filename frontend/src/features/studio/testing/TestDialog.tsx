import {
  Alert,
  Anchor,
  Checkbox,
  Group,
  Input,
  SegmentedControl,
  Text,
  TextInput,
} from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { IconDatabase } from "@tabler/icons-react";
import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useState } from "react";

import { fieldError } from "@/shared/api/errors";
import type { TestPlan, TestRun } from "@/shared/api/types";
import { plural } from "@/shared/plural";
import { DataDateField } from "@/shared/time/DataDateField";
import { Pending } from "@/shared/ui/feedback";
import { FormDialog } from "@/shared/ui/FormDialog";
import { Section } from "@/shared/ui/layout";
import { ValuesEditor } from "@/shared/ui/ValuesEditor";
import { useUrlState } from "@/shared/useUrlState";
import { useWorkspace } from "@/shared/workspace/context";

import { useEditor, useOpenWorkflow } from "../editor/context";
import { Obstacles, useIsWhole } from "../editor/Obstacles";
import { useDataDate } from "../editor/useDataDate";
import { startTestRun, testPlanQuery, testRunQuery, testRunsQuery } from "./api";
import { Decisions } from "./Decisions";

export interface TestScope {
  /** Without them, the whole workflow. */
  nodes?: string[];
  downstream?: boolean;
}

interface Props {
  scope: TestScope;
  /** Its values are offered again. */
  last: TestRun | undefined;
  onClose: () => void;
}

export function TestDialog({ scope, last, onClose }: Props) {
  const { review_required } = useWorkspace();
  const { key, editor } = useOpenWorkflow();
  const client = useQueryClient();
  const { update } = useUrlState();
  const date = useDataDate();
  const whole = useIsWhole();
  const revision = useEditor((state) => state.base.revision);
  const [nodes] = useState(scope.nodes ?? [...editor.getState().selection]);
  const [extent, setExtent] = useState(!scope.nodes ? "all" : scope.downstream ? "below" : "only");
  const [first_only, setFirstOnly] = useInputState(false);
  const [send_reports, setSendReports] = useInputState(false);
  const [values, setValues] = useState<ReadonlyMap<string, string>>(
    new Map(Object.entries(last?.parameters ?? {})),
  );
  const [decisions, setDecisions] = useState<ReadonlyMap<string, string[]>>(new Map());

  const wanted = {
    workflow: key.id,
    revision,
    data_date: date.value,
    nodes: extent === "all" ? [] : nodes,
    downstream: extent === "below",
    first_only,
  };
  const query = useQuery(testPlanQuery(key.workspace_id, wanted));
  const plan = query.error ? undefined : query.data;
  const asked = new Map(plan?.missing_inputs.map((input) => [input.name, input]));
  const tested = [...asked.values()].flatMap(({ name, tested }) =>
    tested === null ? [] : [[name, tested] as const],
  );
  const given = new Map([...tested, ...values]);
  const start = useMutation({
    mutationFn: () =>
      startTestRun(key.workspace_id, {
        ...wanted,
        send_reports,
        parameters: Object.fromEntries(given),
        decisions: Object.fromEntries(decisions),
      }),
    async onSuccess(run) {
      client.setQueryData(testRunQuery(key.workspace_id, run.id).queryKey, run);
      await client.invalidateQueries(testRunsQuery(key));
      update({ panel: "test", run: null }, { replace: true });
      onClose();
    },
  });

  const these = nodes.length > 1 ? plural(nodes.length, "node") : nodes[0];
  const undecided =
    plan?.decisions.some(({ node, recorded }) => !recorded && !decisions.has(node)) === true ||
    [...asked.keys()].some((name) => !given.has(name));
  const barred = review_required && Boolean(plan?.production_values.length);
  return (
    <FormDialog
      title="Test run"
      action="Run"
      size={620}
      request={start}
      fields={["parameters"]}
      disabled={
        !plan || query.isFetching || plan.problems.length > 0 || undecided || !whole || barred
      }
      onSubmit={start.mutate}
      onClose={onClose}
    >
      {these && (
        <SegmentedControl
          size="xs"
          aria-label="What to run"
          data={[
            { value: "all", label: "The whole workflow" },
            { value: "only", label: `Only ${these}` },
            { value: "below", label: `From ${these} on` },
          ]}
          styles={{ control: { minWidth: 0 } }}
          value={extent}
          onChange={setExtent}
        />
      )}
      <Group gap="xs">
        <DataDateField {...date} />
        {/* The date's calendar would open over the dialog if it had the focus. */}
        <span data-autofocus tabIndex={-1} />
      </Group>
      {!plan && <Pending query={query} />}
      {plan && (
        <>
          <Obstacles problems={plan.problems} action="testing" onLeave={onClose} />
          <Forecast plan={plan} onUseDate={date.onChange} />
          {(first_only || plan.nodes.some(({ instance_count }) => instance_count > 1)) && (
            <Checkbox
              label="Of minute and hour nodes, run only the first instance"
              checked={first_only}
              onChange={setFirstOnly}
            />
          )}
          {plan.has_reports && (
            <Checkbox
              label="Really send its reports"
              description="Otherwise their mail is only shown."
              checked={send_reports}
              onChange={setSendReports}
            />
          )}
          <Decisions asked={plan.decisions} decisions={decisions} onChange={setDecisions} />
        </>
      )}
      <Section
        title="Values for this run"
        hint="Each takes the place of any parameter or input of its name."
      >
        {[...asked.values()].map(({ node, name, reference, tested }) => (
          <TextInput
            key={name}
            label={name}
            withAsterisk
            description={`${node} reads it from ${reference}, of which production has no record for this date.${tested === given.get(name) ? " This value is from the latest test run." : ""}`}
            classNames={{ input: "mono" }}
            value={given.get(name) ?? ""}
            onChange={(event) => setValues(new Map(values).set(name, event.currentTarget.value))}
          />
        ))}
        <ValuesEditor
          noun="value"
          values={new Map([...values].filter(([name]) => !asked.has(name)))}
          onChange={(others) =>
            setValues(new Map([...[...values].filter(([name]) => asked.has(name)), ...others]))
          }
        />
        <Input.Error>{fieldError(start.error, "parameters")}</Input.Error>
      </Section>
    </FormDialog>
  );
}

const MOST_NAMED = 5;

function listed(names: string[]): string {
  const more = names.length > MOST_NAMED ? [`${names.length - MOST_NAMED} more`] : [];
  return new Intl.ListFormat("en-GB").format([...names.slice(0, MOST_NAMED), ...more]);
}

function Forecast({ plan, onUseDate }: { plan: TestPlan; onUseDate: (date: string) => void }) {
  const { nodes, left_out, production_values } = plan;
  const { review_required } = useWorkspace();
  const count = nodes.reduce((sum, node) => sum + node.instance_count, 0);
  const named = (test: (node: TestPlan["nodes"][number]) => boolean) =>
    nodes.filter(test).map(({ name }) => name);
  const dates = new Set(nodes.flatMap((node) => node.next_real_data_date ?? []));
  const notes = [
    [left_out, "Left out unless tested by name, being manual or never rerun"],
    [
      named(({ mode }) => mode === "frozen"),
      "Frozen unless tested by name, so what is below will wait",
    ],
    [named(({ mode }) => mode === "dry_run"), "Set to be dry runs"],
  ] as const;
  return (
    <Section
      title={`${plural(count, "instance")} of ${plural(nodes.length, "node")}`}
      hint="They run the draft at once. Production sees neither them nor their outputs."
    >
      {[...dates].map((date) => (
        <Text key={date} size="xs" c="var(--warn)">
          An off day, so a dry run, for {listed(named((node) => node.next_real_data_date === date))}
          .{" "}
          <Anchor component="button" type="button" inherit onClick={() => onUseDate(date)}>
            Use data date {date}
          </Anchor>
        </Text>
      ))}
      {notes.map(
        ([names, note]) =>
          names.length > 0 && (
            <Text key={note} size="xs" c="var(--warn)">
              {note}: {listed(names)}.
            </Text>
          ),
      )}
      {production_values.length > 0 && (
        <Alert color={review_required ? "red" : "yellow"} icon={<IconDatabase size={16} />}>
          {review_required ? "It may not use" : "It will use"} production's{" "}
          <b>{listed(production_values.map(({ kind, name }) => `${kind} ${name}`))}</b>
          {review_required
            ? ", since this workspace requires review. An admin can add development values in Settings."
            : ", for want of a development value. What it writes there is real."}
        </Alert>
      )}
    </Section>
  );
}
