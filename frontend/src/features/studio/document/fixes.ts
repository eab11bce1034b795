/** Applying the changes that the server offers for a problem. */

import type { Path } from "@/shared/api/errors";
import type { Problem } from "@/shared/api/types";

import { bodyOf, withBody } from "./body";
import { patched } from "./edits";
import { reviveAt } from "./json";
import { effective } from "./nodes";
import type { WorkflowDocument } from "./types";

/** A copy with `value` at `path`, where undefined removes the key. */
function withValueAt<T>(holder: T, [key, ...rest]: Path, value: unknown): T {
  if (key === undefined) return value as T;
  if (holder instanceof Map) {
    const changed = new Map(holder);
    const next = withValueAt(holder.get(key) as unknown, rest, value);
    if (next === undefined) changed.delete(key);
    else changed.set(key, next);
    return changed as T;
  }
  // What should hold it is gone.
  if (typeof holder !== "object" || holder === null) return holder;
  return patched(holder, { [key]: withValueAt(holder[key as keyof T], rest, value) } as object);
}

/** A node takes a copy of the default that is about to change, which is not its own to change. */
function withOwnKey(document: WorkflowDocument, [top, name, key, ...rest]: Path): WorkflowDocument {
  if (top !== "nodes" || typeof name !== "string" || key === undefined) return document;
  if (key === "body" && rest.length > 1)
    return withBody(document, name, withOwnKey(bodyOf(document, name), [top, ...rest]));
  const usual = ["parameters", "inputs", "outputs"].includes(String(key)) ? new Map() : undefined;
  const value = (effective(document, name) as Record<string, unknown>)[key] ?? usual;
  return withValueAt(document, [top, name, key], value);
}

export function applyFix(document: WorkflowDocument, fix: NonNullable<Problem["fix"]>) {
  return fix.changes.reduce(
    (current, { path, value }) =>
      withValueAt(withOwnKey(current, path), path, reviveAt(path, value) ?? undefined),
    document,
  );
}
