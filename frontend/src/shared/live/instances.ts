/** Pushed instances. Whatever shows one takes the higher revision of its snapshot and these. */

import { create } from "zustand";
import { useShallow } from "zustand/react/shallow";

import type { Instance } from "@/shared/api/types";

type Revised = Pick<Instance, "id" | "revision">;

// By the time that a row is this old, every snapshot that was under way has long arrived.
const MOST_KEPT = 20_000;

export function keepNewest<Row extends Revised>(
  held: Map<number, Row>,
  rows: Row[],
  most = MOST_KEPT,
): void {
  for (const row of rows) {
    if (row.revision <= (held.get(row.id)?.revision ?? -1)) continue;
    // Deleted first, so that the Map stays in order of last change.
    held.delete(row.id);
    held.set(row.id, row);
  }
  for (const id of held.keys()) {
    if (held.size <= most) break;
    held.delete(id);
  }
}

export function newest<Row extends Revised>(held: Map<number, Row>, row: Row): Row {
  const other = held.get(row.id);
  return other && other.revision > row.revision ? other : row;
}

// The Map is changed in place, since copying it twenty times a second would be wasteful.
const usePushed = create(() => ({ held: new Map<number, Instance>() }));

export function receiveInstances(rows: Instance[]): void {
  const { held } = usePushed.getState();
  keepNewest(held, rows);
  usePushed.setState({ held });
}

export function useLiveInstance(row: Instance): Instance {
  return usePushed(({ held }) => newest(held, row));
}

export function useLiveInstances(rows: Instance[]): Instance[] {
  return usePushed(useShallow(({ held }) => rows.map((row) => newest(held, row))));
}
