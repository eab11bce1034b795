import { Table } from "@mantine/core";

import type { Sample } from "@/shared/api/types";

/** The first rows of a query or a file. */
export function RowsTable({ label, sample }: { label: string; sample: Sample }) {
  return (
    <div
      role="group"
      aria-label={`${label}, scrollable`}
      tabIndex={0}
      style={{ border: "1px solid var(--line)", borderRadius: 6, overflow: "auto", minHeight: 0 }}
    >
      <Table
        aria-label={label}
        className="mono"
        stickyHeader
        withColumnBorders
        verticalSpacing={2}
        style={{ whiteSpace: "pre" }}
      >
        <Table.Thead>
          <Table.Tr>
            {sample.columns.map((column, index) => (
              <Table.Th key={index}>{column}</Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {sample.rows.map((row, number) => (
            <Table.Tr key={number}>
              {row.map((cell, index) => (
                <Table.Td
                  key={index}
                  c={cell === null ? "dimmed" : undefined}
                  fs={cell === null ? "italic" : undefined}
                >
                  {cell ?? "NULL"}
                </Table.Td>
              ))}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </div>
  );
}
