import type { Workflow } from "@/shared/api/types";

export type TreeRow<Item> = { depth: number } & (
  { folder: string; name: string; open: boolean } | { item: Item }
);

function compare(a: string[], b: string[]): number {
  const index = a.findIndex((part, at) => part !== b[at]);
  if (index < 0 || index >= b.length) return b.length - a.length;
  return (a[index] ?? "").localeCompare(b[index] ?? "");
}

/** A tree as rows: in each folder its folders, then its items. A closed folder hides its own. */
export function treeRows<Item extends Pick<Workflow, "folder">>(
  items: Item[],
  closed: readonly string[],
) {
  const partsOf = ({ folder }: Item) => folder.split("/").filter(Boolean);
  const rows: TreeRow<Item>[] = [];
  const seen = new Set<string>();
  for (const item of items.toSorted((a, b) => compare(partsOf(a), partsOf(b)))) {
    const parts = partsOf(item);
    const shown = parts.every((name, depth) => {
      const folder = parts.slice(0, depth + 1).join("/");
      const open = !closed.includes(folder);
      if (!seen.has(folder)) rows.push({ folder, name, depth, open });
      seen.add(folder);
      return open;
    });
    if (shown) rows.push({ item, depth: parts.length });
  }
  return rows;
}
