import { Checkbox, FocusTrap, Stack, Text } from "@mantine/core";
import { randomId } from "@mantine/hooks";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useNavigate } from "react-router";

import type { BackfillRequest } from "@/shared/api/types";
import { paths } from "@/shared/paths";
import { currentDataDate, parseDate } from "@/shared/time/format";
import { Loading } from "@/shared/ui/feedback";
import { FormDialog } from "@/shared/ui/FormDialog";
import { useUrlState } from "@/shared/useUrlState";
import { useWorkspace } from "@/shared/workspace/context";

import { backfillPreviewQuery, startBackfill } from "./api";
import { DateFields, PaceFields, ScopeFields } from "./BackfillFields";
import { BackfillPreview } from "./BackfillPreview";
import { GivenValues, NO_VALUES } from "./GivenValues";

const FIELDS = [
  ...["workflows", "nodes", "data_date_from", "data_date_to", "more_ranges"],
  ...["hour_to", "newest_first", "parallel_dates"],
];

/** With `once`, a run for one data date: the same thing, with less to fill in. */
export function BackfillDialog({ once, onClose }: { once: boolean; onClose: () => void }) {
  const workspace = useWorkspace();
  const navigate = useNavigate();
  const { search, id } = useUrlState();
  const [form, setForm] = useState((): BackfillRequest => {
    const date = parseDate(search.get("data_date")) ?? currentDataDate(workspace.timezone);
    const [node, workflow] = [id("of"), id("workflow")];
    return {
      workflows: workflow && !node ? [workflow] : [],
      nodes: node ? [node] : [],
      data_date_from: date,
      data_date_to: date,
    };
  });
  // Ticked in the preview, each with its checkbox's label.
  const [added, setAdded] = useState(new Map<number, string>());
  const [decisions, setDecisions] = useState<Record<string, string[]>>({});
  const [values, setValues] = useState(NO_VALUES);
  const [request_id] = useState(() => randomId(`${Date.now()}-`));

  const chosen = Boolean(form.workflows?.length || form.nodes?.length);
  const request = {
    ...form,
    nodes: [...(form.nodes ?? []), ...added.keys()],
    // The preview needs only the names, so typing a value asks for no new one.
    parameters: Object.fromEntries([...values.others.keys()].map((name) => [name, ""])),
  };
  const query = useQuery({ ...backfillPreviewQuery(workspace.id, request), enabled: chosen });
  const preview = chosen ? query.data : undefined;
  const declared = {
    ...preview?.parameters,
    ...Object.fromEntries(preview?.missing_inputs.map(({ name }) => [name, "Not on record"]) ?? []),
  };
  const parameters = Object.fromEntries([
    ...[...values.declared].filter(([name]) => name in declared),
    ...values.others,
  ]);
  const start = useMutation({
    mutationFn: () =>
      startBackfill(workspace.id, { ...request, parameters, decisions, request_id }),
    onSuccess: (backfill) => navigate(paths.backfill(workspace.id, backfill.id), { replace: true }),
  });
  const error = query.error ?? start.error;
  const ready =
    preview?.instance_count &&
    !query.isPlaceholderData &&
    !query.isError &&
    preview.undecided.every((node) => decisions[node.id]);

  function change(changes: Partial<BackfillRequest>) {
    if (changes.workflows || changes.nodes) setAdded(new Map());
    start.reset();
    setForm((old) => ({ ...old, ...changes }));
  }
  const fields = { form, preview, error, onChange: change };

  return (
    <FormDialog
      title={once ? "Run a workflow" : "New backfill"}
      action={once ? "Run" : "Start backfill"}
      size={1000}
      request={{ isPending: start.isPending, error }}
      fields={[...FIELDS, ...Object.keys(parameters).map((name) => ["parameters", name])]}
      disabled={!ready}
      onSubmit={start.mutate}
      onClose={onClose}
    >
      <FocusTrap.InitialFocus />
      <div style={{ display: "grid", gridTemplateColumns: "400px minmax(0, 1fr)", gap: 24 }}>
        <Stack gap="sm">
          <ScopeFields {...fields} />
          <DateFields {...fields} once={once} />
          {!once && <PaceFields {...fields} />}
          {preview?.has_reports && (
            <Checkbox
              label="Really send its reports, for every date"
              description="Otherwise their mail is only shown."
              checked={form.send_reports ?? false}
              onChange={({ target }) => change({ send_reports: target.checked })}
            />
          )}
          <GivenValues declared={declared} values={values} error={error} onChange={setValues} />
        </Stack>
        <Stack gap="sm" style={{ opacity: query.isPlaceholderData ? 0.6 : 1 }}>
          {!chosen && <Text c="dimmed">Choose workflows or nodes to see what would run.</Text>}
          {query.isLoading && <Loading />}
          {preview && !query.isError && (
            <BackfillPreview
              preview={preview}
              added={added}
              someHours={(form.hour_to ?? 23) - (form.hour_from ?? 0) < 23}
              given={Object.keys(parameters)}
              decisions={decisions}
              onAdd={setAdded}
              onDecide={setDecisions}
              onUseDate={(day) =>
                change({ data_date_from: day, data_date_to: day, more_ranges: [] })
              }
            />
          )}
        </Stack>
      </div>
    </FormDialog>
  );
}
