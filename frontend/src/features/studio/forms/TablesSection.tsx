import { Anchor, Button, Group, Input, Paper, Switch, TagsInput, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { Link } from "react-router";

import { paths } from "@/shared/paths";
import { Facts, Section } from "@/shared/ui/layout";
import { useWorkspace } from "@/shared/workspace/context";

import { patched } from "../document/edits";
import { languageOf } from "../document/nodes";
import { useCheck } from "../editor/context";
import { type NodeFormProps, useNodeForm } from "./useForm";

export function TablesSection({ name }: NodeFormProps) {
  const { node, defaults, set, field, readOnly } = useNodeForm(name);
  const found = useCheck()?.parsing?.nodes.find((other) => other.name === name);
  const { parsed_after: parsed = [], dismissed_after: dismissed = [], previous_cycle } = node;
  const isSql = languageOf(node) === "sql";
  const but = (references: string[], upstream: string) => references.filter((r) => r !== upstream);
  const dismissing = (upstream: string) => ({
    parsed_after: but(parsed, upstream),
    dismissed_after: [...but(dismissed, upstream), upstream],
  });

  const action = (label: string, onClick: () => void) =>
    !readOnly && (
      <Button variant="default" size="compact-xs" fw={500} onClick={onClick}>
        {label}
      </Button>
    );
  const declared = (key: "reads" | "writes") => (
    <TagsInput
      size="xs"
      label={isSql ? `Also ${key}` : { reads: "Reads", writes: "Writes" }[key]}
      placeholder={readOnly ? undefined : "Type a table's name, then Enter"}
      value={node[key] ?? []}
      onChange={(tables) => set({ [key]: tables })}
      {...field(key)}
    />
  );

  function toPreviousCycle(upstream: string) {
    const nodes = [...but(previous_cycle?.nodes ?? [], upstream), upstream];
    return { ...dismissing(upstream), previous_cycle: { ...previous_cycle, nodes } };
  }

  return (
    <Section title="Tables" hint="A node waits for the nodes that write the tables it reads.">
      {isSql && found && (
        <Facts
          items={[
            ["Its SQL reads", <TableLinks key="reads" tables={found.reads} />],
            ["Its SQL writes", <TableLinks key="writes" tables={found.writes} />],
          ]}
        />
      )}
      {declared("reads")}
      {declared("writes")}
      <Switch
        label="Add edges by automatic parsing"
        my={4}
        checked={node.auto_parse ?? true}
        onChange={({ currentTarget: { checked } }) =>
          set({ auto_parse: checked === (defaults.auto_parse ?? true) ? undefined : checked })
        }
        {...field("auto_parse")}
      />
      {parsed.map((upstream, index) => {
        const tables = found?.edges.find((edge) => edge.upstream === upstream)?.tables ?? [];
        const { error } = field("parsed_after", index);
        return (
          <EdgeCard key={upstream} kind="Parsed" upstream={upstream}>
            {tables.length > 0 && (
              <Text size="xs" c="dimmed" w="100%">
                It writes <TableLinks tables={tables} />
              </Text>
            )}
            {error && <Input.Error w="100%">{error}</Input.Error>}
            {action("Dismiss", () => set(dismissing(upstream)))}
            {action("Use the previous cycle instead", () => set(toPreviousCycle(upstream)))}
          </EdgeCard>
        );
      })}
      {dismissed.map((upstream) => (
        <EdgeCard key={upstream} kind="Dismissed" upstream={upstream}>
          {previous_cycle?.nodes?.includes(upstream) && (
            <Text size="xs" c="dimmed" w="100%">
              This node waits for its previous cycle instead.
            </Text>
          )}
          {action("Restore", () => {
            // No edge is parsed to a node that is named there.
            const nodes = but(previous_cycle?.nodes ?? [], upstream);
            const rest = patched(previous_cycle ?? {}, { nodes: nodes.length ? nodes : undefined });
            set({
              dismissed_after: but(dismissed, upstream),
              ...(previous_cycle && { previous_cycle: rest }),
            });
          })}
        </EdgeCard>
      ))}
    </Section>
  );
}

function EdgeCard(props: { kind: string; upstream: string; children: ReactNode }) {
  const { kind, upstream, children } = props;
  return (
    <Paper
      role="group"
      aria-label={`${kind} edge from ${upstream}`}
      withBorder
      px={10}
      py={8}
      bg="var(--sunken)"
    >
      <Group gap={6} wrap="nowrap" mb={4}>
        <Text className="mono" flex={1} truncate title={upstream}>
          {upstream}
        </Text>
        <Text size="xs" c="dimmed">
          {kind}
        </Text>
      </Group>
      <Group gap={6}>{children}</Group>
    </Paper>
  );
}

function TableLinks({ tables }: { tables: string[] }) {
  const workspace = useWorkspace();
  if (tables.length === 0) return "No table";
  return tables.map((table, index) => (
    <span key={table}>
      {index > 0 && ", "}
      <Anchor
        component={Link}
        className="mono"
        fz={12}
        c="var(--accent)"
        to={paths.lineage(workspace.id, { table })}
      >
        {table}
      </Anchor>
    </span>
  ));
}
