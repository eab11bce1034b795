import { Checkbox, Group, Input, Select, type SelectProps, TextInput } from "@mantine/core";
import { useDebouncedCallback } from "@mantine/hooks";
import { IconSearch } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";

import { useUrlState } from "@/shared/useUrlState";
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

/** The `workflow` of the address. */
export function WorkflowFilter() {
  const { id, update } = useUrlState();
  return (
    <WorkflowSelect
      placeholder="All workflows"
      clearable
      value={id("workflow")}
      onChange={(workflow) => update({ workflow, page: null })}
    />
  );
}

/** The `search` of the address, which follows the typing after a pause. */
export function NodeSearch() {
  const { search, update } = useUrlState();
  const [typed, setTyped] = useState<string | null>(null);
  const apply = useDebouncedCallback(
    (text: string) => update({ search: text.trim() || null, page: null }, { replace: true }),
    200,
  );
  return (
    <TextInput
      aria-label="Node name"
      placeholder="Node name"
      w={160}
      leftSection={<IconSearch size={14} />}
      value={typed ?? search.get("search") ?? ""}
      onBlur={() => {
        apply.flush();
        setTyped(null);
      }}
      onChange={({ currentTarget: { value } }) => {
        setTyped(value);
        apply(value);
      }}
    />
  );
}

interface BranchChoiceProps {
  label: string;
  description?: string;
  branches: string[];
  /** Undefined until it has been answered: that none holds must be said too. */
  value: string[] | undefined;
  onChange: (chosen: string[]) => void;
}

export function BranchChoice({ branches, value, onChange, ...words }: BranchChoiceProps) {
  const chosen = value ?? [];
  return (
    <Input.Wrapper size="xs" required role="group" aria-label={words.label} {...words}>
      <Group mt={4} gap="sm">
        {branches.map((name) => (
          <Checkbox
            key={name}
            label={name}
            checked={chosen.includes(name)}
            onChange={({ target }) =>
              onChange(
                target.checked ? [...chosen, name] : chosen.filter((other) => other !== name),
              )
            }
          />
        ))}
        <Checkbox
          label="None of them"
          checked={value?.length === 0}
          onChange={() => onChange([])}
        />
      </Group>
    </Input.Wrapper>
  );
}
