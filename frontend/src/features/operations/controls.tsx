import { Select, type SelectProps } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";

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
