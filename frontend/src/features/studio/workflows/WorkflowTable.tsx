import { Anchor, Badge, Button, Table, Text } from "@mantine/core";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { Link } from "react-router";

import type { Workflow } from "@/shared/api/types";
import { paths } from "@/shared/paths";
import { plural } from "@/shared/plural";
import { formatTime } from "@/shared/time/format";
import { notifyError } from "@/shared/ui/feedback";
import { useCan, useWorkspace } from "@/shared/workspace/context";
import { workflowsQuery } from "@/shared/workspace/queries";

import { restoreWorkflow } from "./api";
import { FolderRow, INDENT, useClosedFolders } from "./FolderRow";
import { treeRows } from "./folders";
import { WorkflowMenu } from "./WorkflowMenu";

interface Props {
  workflows: Workflow[];
  deleted: boolean;
  /** A filter must not hide what it finds. */
  allOpen: boolean;
}

export function WorkflowTable({ workflows, deleted, allOpen }: Props) {
  const { closed, toggle } = useClosedFolders();
  return (
    <Table highlightOnHover stickyHeader layout="fixed" horizontalSpacing="sm">
      <Table.Thead>
        <Table.Tr>
          <Table.Th>Workflow</Table.Th>
          <Table.Th w={80}>Nodes</Table.Th>
          <Table.Th w={170}>Time zone</Table.Th>
          <Table.Th w={250}>Published</Table.Th>
          <Table.Th w={190}>Last edited</Table.Th>
          <Table.Th w={deleted ? 100 : 52} aria-label="Actions" />
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {treeRows(workflows, allOpen ? [] : closed).map((row) =>
          "item" in row ? (
            <WorkflowRow
              key={row.item.id}
              workflow={row.item}
              depth={row.depth}
              deleted={deleted}
            />
          ) : (
            <Table.Tr key={`/${row.folder}`} bg="var(--sunken)">
              <Table.Td colSpan={6} py={2} pl={12 + row.depth * 2 * INDENT}>
                <FolderRow {...row} onClick={() => toggle(row.folder)} />
              </Table.Td>
            </Table.Tr>
          ),
        )}
      </Table.Tbody>
    </Table>
  );
}

function WorkflowRow({
  workflow,
  depth,
  deleted,
}: {
  workflow: Workflow;
  depth: number;
  deleted: boolean;
}) {
  const workspace = useWorkspace();
  const { id, name, published_version, change_count } = workflow;
  return (
    <Table.Tr pos="relative">
      <Table.Td pl={12 + depth * 2 * INDENT}>
        {deleted ? (
          <Text fw={600}>{name}</Text>
        ) : (
          <Anchor
            component={Link}
            to={paths.workflow(workspace.id, id)}
            fz="sm"
            fw={600}
            className="covers-row"
          >
            {name}
          </Anchor>
        )}
        <Text size="xs" c="dimmed" truncate>
          {workflow.description}
        </Text>
      </Table.Td>
      <Table.Td>{workflow.node_count}</Table.Td>
      <Table.Td>{workflow.timezone}</Table.Td>
      <Table.Td>
        {deleted ? "No" : published_version ? `Version ${published_version}` : "Not yet"}
        {!deleted && published_version !== null && change_count > 0 && (
          <Badge ml="xs" variant="light" color="yellow" c="var(--warn)" tt="none" fw={500}>
            {plural(change_count, "unpublished change")}
          </Badge>
        )}
      </Table.Td>
      <Table.Td>{formatTime(workflow.updated_at, workspace.timezone)}</Table.Td>
      <Table.Td>{deleted ? <Restore id={id} /> : <WorkflowMenu workflow={workflow} />}</Table.Td>
    </Table.Tr>
  );
}

function Restore({ id }: { id: number }) {
  const workspace_id = useWorkspace().id;
  const client = useQueryClient();
  const restore = useMutation({
    mutationFn: () => restoreWorkflow({ workspace_id, id }),
    onSuccess: () => client.invalidateQueries(workflowsQuery(workspace_id)),
    onError: notifyError,
  });
  return (
    useCan("edit") && (
      <Button variant="default" loading={restore.isPending} onClick={() => restore.mutate()}>
        Restore
      </Button>
    )
  );
}
