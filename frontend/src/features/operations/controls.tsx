import { Select, type SelectProps, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";

import { DateField } from "@/shared/time/DateField";
import { scheduledDateOf } from "@/shared/time/format";
import { useWorkspace } from "@/shared/workspace/context";
import { workflowsQuery } from "@/shared/workspace/queries";

export function usePublishedWorkflows() {
  const query = useQuery(workflowsQuery(useWorkspace().id));
  return { query, workflows: query.data?.filter((workflow) => workflow.published_version) ?? [] };
}

interface WorkflowSelectProps extends Omit<SelectProps, "value" | "onChange"> {
  value: number | undefined;
  onChange: (id: number | null) => void;
}

export function WorkflowSelect({ value, onChange, ...props }: WorkflowSelectProps) {
  const { workflows } = usePublishedWorkflows();
  return (
    <Select
      aria-label="Workflow"
      searchable
      allowDeselect={false}
      nothingFoundMessage="No such published workflow"
      clearButtonProps={{ "aria-label": "Clear the workflow" }}
      data={workflows.map(({ id, name }) => ({ value: String(id), label: name }))}
      value={value ? String(value) : null}
      onChange={(id) => onChange(id ? Number(id) : null)}
      {...props}
    />
  );
}

interface DataDateProps {
  value: string | undefined;
  clearable?: boolean;
  onChange: (date: string | null) => void;
}

/** Mistaking the one date for the other is common, so the scheduled date always stands beside. */
export function DataDateFilter({ value, ...props }: DataDateProps) {
  return (
    <>
      <DateField
        aria-label="Data date"
        placeholder="Any"
        w={props.clearable ? 188 : 170}
        leftSectionWidth={74}
        leftSectionPointerEvents="none"
        leftSection={<Text size="xs">Data date</Text>}
        value={value ?? null}
        {...props}
      />
      {value && (
        <Text size="xs" c="dimmed" style={{ whiteSpace: "nowrap" }}>
          scheduled {scheduledDateOf(value)}
        </Text>
      )}
    </>
  );
}
