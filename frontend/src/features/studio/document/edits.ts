/** Pure edits of a document. Each leaves alone the keys that it is not about. */

import type { Path } from "@/shared/api/errors";
import type { NodeType } from "@/shared/api/types";
import { freeName, renameKey, without } from "@/shared/names";

import { effective, inherited, nodeNames, unsuitedKeys } from "./nodes";
import { parseReference, shortPath, withMember } from "./references";
import type { Branch, NodeSpec, Scope, WorkflowDocument } from "./types";

/** `object` with `changes`, where undefined removes a key. */
export function patched<T extends object>(object: T, changes: Partial<T>): T {
  const entries = Object.entries({ ...object, ...changes });
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined)) as T;
}

/** A copy with `value` at `path`. Nothing changes if what should hold it is gone. */
export function withValueAt<T>(holder: T, [key, ...rest]: Path, value: unknown): T {
  if (key === undefined) return value as T;
  if (holder instanceof Map) {
    const next: unknown = holder.get(key);
    return holder.has(key)
      ? (new Map(holder).set(key, withValueAt(next, rest, value)) as T)
      : holder;
  }
  if (typeof holder !== "object" || holder === null) return holder;
  return { ...holder, [key]: withValueAt(holder[key as keyof T], rest, value) };
}

function isEmpty(value: unknown): boolean {
  if (value instanceof Map) return value.size === 0;
  if (typeof value === "object" && value !== null) return Object.keys(value).length === 0;
  return value === "" || value === false;
}

// Empty, these two differ from being absent.
const ON_BY_DEFAULT = new Set(["follow_upstream_dry_run", "retry_on"]);

/** Empty values are left unwritten, unless they have a default to override. */
export function updateNode(document: WorkflowDocument, name: string, changes: NodeSpec) {
  const node = document.nodes?.get(name);
  if (!node) return document;
  const defaults = inherited(document, name);
  const needless = Object.entries(changes)
    .filter(([key, value]) => isEmpty(value) && !(key in defaults) && !ON_BY_DEFAULT.has(key))
    .map(([key]): [string, undefined] => [key, undefined]);
  const updated = patched(node, { ...changes, ...Object.fromEntries(needless) });
  return { ...document, nodes: new Map(document.nodes).set(name, updated) };
}

function starter(type: NodeType): NodeSpec {
  if (type === "assignment") return { type, language: "shell" };
  if (type !== "branch") return { type };
  const branches = new Map<string, Branch>([
    ["yes", {}],
    ["no", { otherwise: true }],
  ]);
  return { type, branches };
}

export function addNode(document: WorkflowDocument, type: NodeType, position: [number, number]) {
  const name = freeName(type, new Set(nodeNames(document)));
  const nodes = new Map(document.nodes).set(name, { ...starter(type), position });
  return { name, document: { ...document, nodes } };
}

export function changeType(document: WorkflowDocument, scope: Scope, name: string, type: NodeType) {
  const node = effective(document, name);
  const dropped = Object.fromEntries(unsuitedKeys(type).map((key) => [key, undefined]));
  const changed = updateNode(document, name, { ...starter(type), ...dropped });
  if (node.type !== "branch") return changed;
  // Its children stay below it, now on the node as a whole.
  return rewriteReferences(changed, scope, name, (reference, key) =>
    key === "after" ? parseReference(reference).path : reference,
  );
}

export function moveNodes(document: WorkflowDocument, positions: Map<string, [number, number]>) {
  const nodes = new Map(document.nodes);
  for (const [name, position] of positions) {
    const node = nodes.get(name);
    if (node) nodes.set(name, { ...node, position });
  }
  return { ...document, nodes };
}

type Rewrite = (reference: string, key: "after" | "inputs" | "previous_cycle") => string | null;

function rewriteNode(node: NodeSpec, rewrite: Rewrite): NodeSpec {
  const list = (references: string[], key: "after" | "previous_cycle") => [
    ...new Set(references.flatMap((reference) => rewrite(reference, key) ?? [])),
  ];
  const result = { ...node };
  if (node.after) result.after = list(node.after, "after");
  if (node.previous_cycle?.nodes) {
    const nodes = list(node.previous_cycle.nodes, "previous_cycle");
    result.previous_cycle = { ...node.previous_cycle, nodes };
  }
  if (node.inputs) {
    result.inputs = new Map(
      [...node.inputs].flatMap(([name, reference]) => {
        const rewritten = rewrite(reference, "inputs");
        return rewritten === null ? [] : [[name, rewritten] as const];
      }),
    );
  }
  return result;
}

/** Replaces every reference to the node `name`; null removes it. */
function rewriteReferences(
  document: WorkflowDocument,
  scope: Scope,
  name: string,
  replace: Rewrite,
): WorkflowDocument {
  const rewrite: Rewrite = (reference, key) =>
    shortPath(reference, scope) === name ? replace(reference, key) : reference;
  const nodes = [...(document.nodes ?? [])];
  return patched(document, {
    defaults: document.defaults && rewriteNode(document.defaults, rewrite),
    nodes: new Map(nodes.map(([key, node]) => [key, rewriteNode(node, rewrite)])),
  });
}

export function renameNode(document: WorkflowDocument, scope: Scope, from: string, to: string) {
  const renamed = { ...document, nodes: renameKey(document.nodes, from, to) };
  return rewriteReferences(renamed, scope, from, (reference) =>
    withMember(to, parseReference(reference).member),
  );
}

export function deleteNode(document: WorkflowDocument, scope: Scope, name: string) {
  const rest = { ...document, nodes: without(document.nodes, name) };
  return rewriteReferences(rest, scope, name, () => null);
}

/** Renames a branch or an output with everything that hangs on it; `to: null` deletes them. */
export function renameMember(
  document: WorkflowDocument,
  scope: Scope,
  name: string,
  { of, from, to }: { of: "branches" | "outputs"; from: string; to: string | null },
) {
  const members: ReadonlyMap<string, unknown> | undefined = effective(document, name)[of];
  const changed = updateNode(document, name, {
    [of]: to === null ? without(members, from) : renameKey(members, from, to),
  });
  return rewriteReferences(changed, scope, name, (reference, key) => {
    const { path, member } = parseReference(reference);
    if (member !== from || key !== (of === "branches" ? "after" : "inputs")) return reference;
    return to === null ? null : withMember(path, to);
  });
}

/** Carries the ids that a save gave over to a document that was edited in the meantime. */
export function adoptIds(document: WorkflowDocument, saved: WorkflowDocument): WorkflowDocument {
  const nodes = new Map(document.nodes);
  const taken = new Set([...nodes.values()].map((node) => node.id));
  for (const [name, node] of nodes) {
    const id = saved.nodes?.get(name)?.id;
    if (!node.id && id && !taken.has(id)) nodes.set(name, { ...node, id });
  }
  return { ...document, nodes };
}
