/** What a publication does beyond the document: to today's instances, and to other workflows. */

import { Anchor, Table, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { Link } from "react-router";

import type { InstanceSpan, PublishPreview } from "@/shared/api/types";
import { paths } from "@/shared/paths";
import { plural } from "@/shared/plural";
import { formatTime } from "@/shared/time/format";
import { Section } from "@/shared/ui/layout";

const EFFECTS = {
  added: "New",
  deleted: "Deleted",
  moved: "Moved to this time",
  overdue: "Moved into the past, so due at once",
  updated: "Will run the new version",
  paired_again: "Will wait for other instances",
};
const MOST_ROWS = 200;

function Rows({ rows }: { rows: ReactNode[][] }) {
  return (
    <Table.ScrollContainer minWidth={0} maxHeight={170} type="native">
      <Table verticalSpacing={3} withTableBorder>
        <Table.Tbody>
          {rows.slice(0, MOST_ROWS).map((cells, row) => (
            <Table.Tr key={row}>
              {cells.map((cell, column) => (
                <Table.Td key={column}>{cell}</Table.Td>
              ))}
            </Table.Tr>
          ))}
        </Table.Tbody>
        {rows.length > MOST_ROWS && (
          <Table.Caption>And {rows.length - MOST_ROWS} more.</Table.Caption>
        )}
      </Table>
    </Table.ScrollContainer>
  );
}

interface InstancesProps {
  spans: InstanceSpan[];
  /** Ends a title that starts with their number. */
  what: string;
  hint?: string;
  children?: ReactNode;
}

export function Instances({ spans, what, hint, children }: InstancesProps) {
  if (spans.length === 0) return null;
  const total = spans.reduce((sum, { count }) => sum + count, 0);
  const rows = spans.map(({ node, count, first, last, timezone, effect }) => {
    const until = formatTime(last, timezone, {
      date: first.slice(0, 10) !== last.slice(0, 10),
    });
    const times = formatTime(first, timezone) + (count > 1 ? ` to ${until}` : "");
    return [node, plural(count, "instance"), `scheduled ${times}`, effect && EFFECTS[effect]];
  });
  return (
    <Section title={`${plural(total, "instance")} ${what}`} hint={hint}>
      <Rows rows={rows} />
      {children}
    </Section>
  );
}

export function Downstream({
  preview: { downstream, hidden_downstream_count: hidden },
}: {
  preview: PublishPreview;
}) {
  if (downstream.length + hidden === 0) return null;
  const rows = downstream.map(({ workspace_id, workflow_id, workflow, name, owner }) => [
    <Anchor
      component={Link}
      to={paths.workflow(workspace_id, workflow_id, { node: name })}
      target="_blank"
      inherit
    >
      {workflow}/{name}
    </Anchor>,
    owner && `Owner: ${owner}`,
  ]);
  return (
    <Section title={`${plural(downstream.length + hidden, "node")} downstream in other workflows`}>
      {rows.length > 0 && <Rows rows={rows} />}
      {hidden > 0 && (
        <Text size="xs" c="dimmed">
          {hidden} in workspaces that you cannot see.
        </Text>
      )}
    </Section>
  );
}
