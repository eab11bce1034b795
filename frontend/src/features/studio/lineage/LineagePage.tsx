import { SegmentedControl, Text, TextInput, Title } from "@mantine/core";
import { IconSearch, IconTable } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { useVirtualizer } from "@tanstack/react-virtual";
import { useCallback, useMemo, useRef, useState } from "react";
import { Link } from "react-router";

import { paths } from "@/shared/paths";
import { Empty, Pending } from "@/shared/ui/feedback";
import { Column, Scroll, SidePanel, Toolbar } from "@/shared/ui/layout";
import { useUrlState } from "@/shared/useUrlState";
import { useWorkspace } from "@/shared/workspace/context";

import { lineageQuery } from "./api";
import classes from "./lineage.module.css";
import { LineageGraph } from "./LineageGraph";
import { around, tablesOf } from "./tables";

const SOURCES = [
  { value: "drafts", label: "Drafts" },
  { value: "published", label: "Published" },
];

export function Component() {
  const workspace = useWorkspace();
  const { search, update } = useUrlState();
  const show = search.get("show") === "published" ? "published" : null;
  const lineage = useQuery(lineageQuery(workspace.id, show !== null));
  const tables = useMemo(() => tablesOf(lineage.data ?? []), [lineage.data]);
  const table = search.get("table") ?? [...tables.keys()][0] ?? "";
  const uses = tables.get(table);
  const { items, cut } = useMemo(() => around(tables, table), [tables, table]);
  const linkTo = useCallback(
    (name: string) => paths.lineage(workspace.id, { table: name, show }),
    [workspace.id, show],
  );

  return (
    <>
      <TableList names={[...tables.keys()]} table={table} linkTo={linkTo} />
      <Column>
        <Toolbar>
          <Title order={1} fz={14} lineClamp={1}>
            {table ? `Lineage of ${table}` : "Lineage"}
          </Title>
          <Text c="dimmed" size="xs" flex={1}>
            {uses && `Written by ${uses.writers.length}, read by ${uses.readers.length}`}
            {cut && ". Only the nearest are drawn: choose a table to go further."}
          </Text>
          <SegmentedControl
            aria-label="Versions shown"
            data={SOURCES}
            value={show ?? "drafts"}
            onChange={(value) => update({ show: value === "drafts" ? null : value })}
          />
        </Toolbar>
        <Column role="region" aria-label="Lineage graph">
          {!lineage.data ? (
            <Pending query={lineage} />
          ) : uses ? (
            <LineageGraph key={`${show} ${table}`} items={items} table={table} linkTo={linkTo} />
          ) : (
            <Empty icon={IconTable} title={table ? "No node uses this table" : "No tables yet"}>
              This shows {show ? "published workflows" : "drafts"}. A table appears once SQL reads
              or writes it, or a node declares it under Dependencies.
            </Empty>
          )}
        </Column>
      </Column>
    </>
  );
}

function TableList(props: { names: string[]; table: string; linkTo: (name: string) => string }) {
  const [typed, setTyped] = useState("");
  const names = props.names.filter((name) => name.includes(typed.trim().toLowerCase()));
  const scroller = useRef<HTMLDivElement>(null);
  const rows = useVirtualizer({
    count: names.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => 30,
    overscan: 10,
  });
  return (
    <SidePanel label="Tables" side="left" width={260}>
      <TextInput
        m={7}
        aria-label="Find a table"
        placeholder="Find a table"
        leftSection={<IconSearch size={14} />}
        value={typed}
        onChange={(event) => setTyped(event.currentTarget.value)}
      />
      <Scroll ref={scroller}>
        <div style={{ position: "relative", height: rows.getTotalSize() }}>
          {rows.getVirtualItems().map(({ index, start, size }) => {
            const name = names[index] ?? "";
            return (
              <Link
                key={name}
                className={classes.row}
                style={{ top: start, height: size }}
                to={props.linkTo(name)}
                title={name}
                aria-current={name === props.table}
              >
                <Text span className="mono" truncate>
                  {name}
                </Text>
              </Link>
            );
          })}
        </div>
        {typed && names.length === 0 && (
          <Text c="dimmed" size="xs" px="md">
            No table has this in its name.
          </Text>
        )}
      </Scroll>
    </SidePanel>
  );
}
