import { Table, Text } from "@mantine/core";
import { memo, type ReactNode } from "react";

import type { Instance } from "@/shared/api/types";
import { Duration } from "@/shared/instances/Duration";
import { useLiveInstance } from "@/shared/live/instances";
import { formatTime } from "@/shared/time/format";
import { Scroll } from "@/shared/ui/layout";
import { NodeIcon } from "@/shared/ui/nodeTypes";
import { StateBadge } from "@/shared/ui/StateBadge";
import { stateDetail } from "@/shared/ui/states";
import { useVisibleRows } from "@/shared/useVisibleRows";

import { KINDS } from "../filters";
import classes from "./InstanceTable.module.css";

interface Column {
  title: string;
  width?: number;
  cell: (instance: Instance) => ReactNode;
}

const COLUMNS = {
  state: {
    title: "State",
    width: 180,
    cell: (instance) => <StateBadge state={instance.state} detail={stateDetail(instance)} />,
  },
  workflow: { title: "Workflow", cell: ({ workflow }) => workflow },
  scheduled: {
    title: "Scheduled time",
    width: 196,
    cell: ({ scheduled_at, timezone }) => formatTime(scheduled_at, timezone),
  },
  time: {
    title: "Scheduled",
    width: 116,
    cell: ({ scheduled_at, timezone }) => formatTime(scheduled_at, timezone, { date: false }),
  },
  dataDate: { title: "Data date", width: 104, cell: ({ data_date }) => data_date },
  owner: { title: "Owner", width: 120, cell: ({ owner }) => owner },
  kind: {
    title: "Kind",
    width: 110,
    cell: ({ kind, backfill_id }) => [KINDS[kind], backfill_id].join(" "),
  },
  attempts: { title: "Attempts", width: 80, cell: ({ attempt_count }) => attempt_count || "–" },
  duration: { title: "Duration", width: 100, cell: (instance) => <Duration of={instance} /> },
} satisfies Record<string, Column>;

export type ColumnName = keyof typeof COLUMNS;

const ROW_HEIGHT = 33;

interface Props {
  instances: Instance[];
  /** The columns after the node's name. */
  columns: ColumnName[];
  selected?: number;
  onSelect: (id: number) => void;
}

export function InstanceTable({ instances, columns, selected, onSelect }: Props) {
  const { scroller, visible, above, below } = useVisibleRows(instances, ROW_HEIGHT);

  return (
    <Scroll ref={scroller}>
      <Table
        className={classes.table}
        aria-label="Instances"
        layout="fixed"
        stickyHeader
        highlightOnHover
      >
        <Table.Thead>
          <Table.Tr>
            <Table.Th>Node</Table.Th>
            {columns.map((name) => {
              const { title, width }: Column = COLUMNS[name];
              return (
                <Table.Th key={name} w={width}>
                  {title}
                </Table.Th>
              );
            })}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          <tr aria-hidden style={{ height: above }} />
          {visible.map((row) => (
            <InstanceRow
              key={row.id}
              row={row}
              columns={columns}
              isSelected={row.id === selected}
              onSelect={onSelect}
            />
          ))}
          <tr aria-hidden style={{ height: below }} />
        </Table.Tbody>
      </Table>
    </Scroll>
  );
}

interface RowProps extends Pick<Props, "columns" | "onSelect"> {
  row: Instance;
  isSelected: boolean;
}

const InstanceRow = memo(function InstanceRow({ row, columns, isSelected, onSelect }: RowProps) {
  const instance = useLiveInstance(row);
  return (
    <Table.Tr h={ROW_HEIGHT} aria-current={isSelected} onClick={() => onSelect(row.id)}>
      <Table.Td>
        {/* Its click reaches the row; it is here for the keyboard. */}
        <button title={instance.node}>
          <NodeIcon type={instance.node_type} size={19} />
          <Text span inherit truncate>
            {instance.node}
          </Text>
        </button>
      </Table.Td>
      {columns.map((name) => (
        <Table.Td key={name}>{COLUMNS[name].cell(instance)}</Table.Td>
      ))}
    </Table.Tr>
  );
});
