import { Anchor, Stack, Table, Text } from "@mantine/core";
import { IconHistory } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { Link } from "react-router";

import type { Backfill } from "@/shared/api/types";
import { paths } from "@/shared/paths";
import { formatRange, formatTime, scheduledDateOf } from "@/shared/time/format";
import { Empty, Pending } from "@/shared/ui/feedback";
import { Scroll } from "@/shared/ui/layout";
import { CountBadges, StateBar } from "@/shared/ui/StateBadge";
import { useUrlState } from "@/shared/useUrlState";
import { useCan, useWorkspace } from "@/shared/workspace/context";

import { Pager } from "../Pager";
import { BACKFILL_PAGE_SIZE, backfillsQuery } from "./api";
import { StatusBadge } from "./Status";

export function Component() {
  const canOperate = useCan("operate");
  const query = useQuery(backfillsQuery(useWorkspace().id, useUrlState().id("page") ?? 1));
  if (!query.data) return <Pending query={query} />;
  if (query.data.count === 0) {
    return (
      <Empty icon={IconHistory} title="No backfills yet">
        A backfill runs published workflows or nodes for a range of data dates.{" "}
        {canOperate ? "Start one with New backfill." : "An operator can start one."}
      </Empty>
    );
  }

  return (
    <>
      <Scroll>
        <Table
          aria-label="Backfills"
          layout="fixed"
          highlightOnHover
          stickyHeader
          horizontalSpacing="sm"
        >
          <Table.Thead>
            <Table.Tr>
              <Table.Th w={110}>Backfill</Table.Th>
              <Table.Th>Workflows</Table.Th>
              <Table.Th w={160}>Status</Table.Th>
              <Table.Th w={200}>Data dates</Table.Th>
              <Table.Th w={200}>Scheduled dates</Table.Th>
              <Table.Th w="18%">Progress</Table.Th>
              <Table.Th w={250}>Started</Table.Th>
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {query.data.results.map((backfill) => (
              <BackfillRow key={backfill.id} backfill={backfill} />
            ))}
          </Table.Tbody>
        </Table>
      </Scroll>
      <Pager count={query.data.count} size={BACKFILL_PAGE_SIZE} noun="backfill" />
    </>
  );
}

function BackfillRow({ backfill }: { backfill: Backfill }) {
  const workspace = useWorkspace();
  const { id, data_date_from: from, data_date_to: to, counts, total, created_by } = backfill;
  const workflows = backfill.workflows.map(({ name }) => name).join(", ");
  return (
    <Table.Tr pos="relative">
      <Table.Td>
        <Anchor
          component={Link}
          to={paths.backfill(workspace.id, id)}
          className="covers-row"
          inherit
          fw={600}
        >
          Backfill {id}
        </Anchor>
      </Table.Td>
      <Table.Td>
        <Text inherit truncate title={workflows}>
          {workflows}
        </Text>
      </Table.Td>
      <Table.Td>
        <StatusBadge status={backfill.status} />
      </Table.Td>
      <Table.Td>{formatRange(from, to)}</Table.Td>
      <Table.Td c="dimmed">{formatRange(scheduledDateOf(from), scheduledDateOf(to))}</Table.Td>
      <Table.Td>
        <Stack gap={5}>
          <CountBadges counts={counts} compact={Object.keys(counts).length > 2} />
          <StateBar counts={counts} total={total} />
        </Stack>
      </Table.Td>
      <Table.Td>
        {formatTime(backfill.created_at, workspace.timezone)}
        {created_by && ` by ${created_by}`}
        {backfill.webhook && ` by webhook ${backfill.webhook}`}
      </Table.Td>
    </Table.Tr>
  );
}
