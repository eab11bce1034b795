/** Tables with their writers and readers, and the part of that graph around one table. */

import type { NodeLineage } from "@/shared/api/types";

export type Tables = Map<string, { writers: NodeLineage[]; readers: NodeLineage[] }>;
/** A table's name, or a node. */
export type Item = string | NodeLineage;

const MOST_EACH_WAY = 60;

export function tablesOf(nodes: NodeLineage[]): Tables {
  const names = [...new Set(nodes.flatMap(({ reads, writes }) => [...reads, ...writes]))].sort();
  const tables: Tables = new Map(names.map((name) => [name, { writers: [], readers: [] }]));
  for (const node of nodes) {
    for (const name of node.writes) tables.get(name)?.writers.push(node);
    for (const name of node.reads) tables.get(name)?.readers.push(node);
  }
  return tables;
}

/** What feeds the table and what it feeds, nearest first. `cut` says that there is more. */
export function around(tables: Tables, table: string) {
  let cut = false;
  function walk(ofTable: "writers" | "readers", ofNode: "reads" | "writes") {
    // A Set visits what is added while it is iterated, which makes this breadth-first.
    const found = new Set<Item>([table]);
    for (const item of found) {
      const next = typeof item === "string" ? tables.get(item)?.[ofTable] : item[ofNode];
      for (const other of next ?? []) {
        if (found.size <= MOST_EACH_WAY) found.add(other);
        else cut ||= !found.has(other);
      }
    }
    return found;
  }
  const items = new Set([...walk("writers", "reads"), ...walk("readers", "writes")]);
  return { items, cut };
}
