import { FocusTrap, Group, Text } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useNavigate } from "react-router";

import { fieldError } from "@/shared/api/errors";
import { paths } from "@/shared/paths";
import { DateField } from "@/shared/time/DateField";
import { currentDataDate, parseDate, scheduledDateOf } from "@/shared/time/format";
import { Loading } from "@/shared/ui/feedback";
import { FormDialog } from "@/shared/ui/FormDialog";
import { Section } from "@/shared/ui/layout";
import { ValuesEditor } from "@/shared/ui/ValuesEditor";
import { useUrlState } from "@/shared/useUrlState";
import { useWorkspace } from "@/shared/workspace/context";

import { backfillPreviewQuery, startBackfill } from "../api";
import { WorkflowSelect } from "../controls";
import { BackfillPreview } from "./BackfillPreview";

export function BackfillDialog({ onClose }: { onClose: () => void }) {
  const workspace = useWorkspace();
  const navigate = useNavigate();
  const { search, id } = useUrlState();
  const suggested = parseDate(search.get("data_date")) ?? currentDataDate(workspace.timezone);
  const [workflow, setWorkflow] = useState(id("workflow"));
  const [range, setRange] = useState({ data_date_from: suggested, data_date_to: suggested });
  const [included, setIncluded] = useState(new Map<number, string>());
  const [parameters, setParameters] = useState<ReadonlyMap<string, string>>(new Map());

  const choice = { workflows: workflow ? [workflow] : [], nodes: [...included.keys()], ...range };
  const preview = useQuery({ ...backfillPreviewQuery(workspace.id, choice), enabled: !!workflow });
  const start = useMutation({
    mutationFn: () =>
      startBackfill(workspace.id, { ...choice, parameters: Object.fromEntries(parameters) }),
    onSuccess: (backfill) => navigate(paths.backfill(workspace.id, backfill.id), { replace: true }),
  });
  const error = preview.error ?? start.error;

  const date = (key: keyof typeof range, label: string) => (
    <DateField
      label={label}
      description={`Scheduled date ${scheduledDateOf(range[key])}`}
      inputWrapperOrder={["label", "input", "description", "error"]}
      value={range[key]}
      error={fieldError(error, key)}
      onChange={(value) => value && setRange((old) => ({ ...old, [key]: value }))}
    />
  );

  return (
    <FormDialog
      title="New backfill"
      action="Start backfill"
      size={620}
      request={{ isPending: start.isPending, error }}
      fields={[
        "workflows",
        "data_date_from",
        "data_date_to",
        ...[...parameters.keys()].map((name) => ["parameters", name]),
      ]}
      disabled={!preview.data?.instance_count || preview.isPlaceholderData || preview.isError}
      onSubmit={start.mutate}
      onClose={onClose}
    >
      <FocusTrap.InitialFocus />
      <Group grow align="start" gap="xs">
        <WorkflowSelect
          label="Workflow"
          placeholder="Choose one"
          value={workflow}
          error={fieldError(error, "workflows")}
          onChange={(chosen) => {
            setWorkflow(chosen ?? undefined);
            setIncluded(new Map());
          }}
        />
        {date("data_date_from", "From data date")}
        {date("data_date_to", "To data date")}
      </Group>
      <Section
        title="Parameters for this run"
        hint="Optional. Each replaces the value of that name."
      >
        <ValuesEditor
          noun="parameter"
          values={parameters}
          errorOf={(name) => fieldError(error, "parameters", name)}
          onChange={setParameters}
        />
      </Section>
      {!workflow && <Text c="dimmed">Choose a workflow to see what would run.</Text>}
      {preview.isLoading && <Loading />}
      {preview.data && !preview.isError && (
        <BackfillPreview
          preview={preview.data}
          included={included}
          onInclude={setIncluded}
          onUseDate={(day) => setRange({ data_date_from: day, data_date_to: day })}
        />
      )}
    </FormDialog>
  );
}
