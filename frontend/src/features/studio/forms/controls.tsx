/** Controls that the forms of several node types share. */

import { Input, Select, type SelectProps, Stack, TextInput } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";

import type { Connection, Language } from "@/shared/api/types";
import { CodeEditor } from "@/shared/code/CodeEditor";
import { useWorkspace } from "@/shared/workspace/context";
import { connectionsQuery } from "@/shared/workspace/queries";

import { useKnownNames } from "../lineage/useKnownNames";

export function useConnections(kind?: Connection["kind"]): string[] {
  const all = useQuery(connectionsQuery(useWorkspace().id)).data ?? [];
  return all.filter((each) => !kind || each.kind === kind).map(({ name }) => name);
}

export function ConnectionSelect({ kind, ...props }: SelectProps & { kind: Connection["kind"] }) {
  const known = useConnections(kind);
  return (
    <Select
      label="Connection"
      placeholder="Choose a connection"
      nothingFoundMessage="An admin can add connections in Settings."
      searchable
      data={[...new Set([...known, props.value ?? []].flat())]}
      {...props}
    />
  );
}

export const MonoInput = TextInput.withProps({ classNames: { input: "mono" } });

interface CodeProps {
  /** The node's. */
  name: string;
  label: string;
  description?: string;
  language?: Language;
  height?: number;
  value: string;
  error?: string;
  onChange?: (text: string) => void;
  "data-place": string;
}

export function CodeField({ name, description, error, height = 130, ...props }: CodeProps) {
  const { "data-place": place, ...editor } = props;
  const known = useKnownNames(name, props.language === "sql");
  return (
    <Stack gap={2} data-place={place}>
      <Input.Label size="xs" labelElement="div">
        {props.label}
      </Input.Label>
      {description && <Input.Description size="xs">{description}</Input.Description>}
      <CodeEditor wrap height={height} known={known} {...editor} />
      {error && <Input.Error size="sm">{error}</Input.Error>}
    </Stack>
  );
}
