/** Pure edits of a document. Each leaves alone the keys that it is not about. */

import type { NodeType } from "@/shared/api/types";
import { freeName, renameKey, without } from "@/shared/names";

import { effective, inherited, languageOf, nodeNames, unsuitedKeys } from "./nodes";
import { parseReference, shortPath, withMember } from "./references";
import { dropReferences } from "./removal";
import { rewriteReferences } from "./rewrite";
import type { Branch, NodeSpec, Scope, WorkflowDocument } from "./types";

/** `object` with `changes`, where undefined removes a key. */
export function patched<T extends object>(object: T, changes: Partial<T>): T {
  const entries = Object.entries({ ...object, ...changes });
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined)) as T;
}

function isEmpty(value: unknown): boolean {
  if (value instanceof Map) return value.size === 0;
  if (typeof value === "object" && value !== null) return Object.keys(value).length === 0;
  return value === "" || value === false;
}

// Empty, these differ from being absent.
const ON_BY_DEFAULT = new Set(["follow_upstream_dry_run", "retry_on", "auto_parse"]);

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
  if (type === "report") return { type, queries: new Map([["result", {}]]) };
  if (type !== "branch") return { type };
  const branches = new Map<string, Branch>([
    ["yes", {}],
    ["no", { otherwise: true }],
  ]);
  return { type, branches };
}

/** Given here, so that undo and merging can tell a node by its id before it is first saved. */
export function newNodeId(): string {
  const bytes = [...crypto.getRandomValues(new Uint8Array(6))];
  return `n${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}

export function addNode(document: WorkflowDocument, type: NodeType, position: [number, number]) {
  const name = freeName(type, new Set(nodeNames(document)));
  const nodes = new Map(document.nodes).set(name, { ...starter(type), id: newNodeId(), position });
  return { name, document: { ...document, nodes } };
}

/** Edges from its branches stay, as errors: on the whole node, they would lose their condition. */
export function changeType(document: WorkflowDocument, name: string, type: NodeType) {
  const language = languageOf(effective(document, name));
  const dropped = Object.fromEntries(unsuitedKeys(type).map((key) => [key, undefined]));
  const kept = type === "assignment" && language && { language };
  return updateNode(document, name, { ...starter(type), ...kept, ...dropped });
}

/** What the user wrote in the node and `type` has no use for, each as in "its code". */
export function discardedBy(document: WorkflowDocument, name: string, type: NodeType): string[] {
  const node = document.nodes?.get(name) ?? {};
  const { code, connection, autocommit, branches } = node;
  const written = [...(branches?.values() ?? [])].some((each) => each.when ?? each.description);
  const losses: Partial<Record<keyof NodeSpec, string | false>> = {
    code: !!code?.trim() && "its code",
    connection: !!connection && `its connection ${connection}`,
    autocommit: !!autocommit && "its autocommit setting",
    language: false,
    branches: written && "its branches and their conditions",
  };
  const usual = (key: keyof NodeSpec) => !isEmpty(node[key] ?? "") && `its '${key}'`;
  return unsuitedKeys(type).flatMap((key) => (key in losses ? losses[key] : usual(key)) || []);
}

export function moveNodes(document: WorkflowDocument, positions: Map<string, [number, number]>) {
  const nodes = new Map(document.nodes);
  for (const [name, position] of positions) {
    const node = nodes.get(name);
    if (node && String(node.position) !== String(position)) nodes.set(name, { ...node, position });
  }
  return { ...document, nodes };
}

export function renameNode(document: WorkflowDocument, scope: Scope, from: string, to: string) {
  const renamed = { ...document, nodes: renameKey(document.nodes, from, to) };
  return rewriteReferences(renamed, scope, from, (reference) =>
    withMember(to, parseReference(reference).member),
  );
}

export function deleteNode(document: WorkflowDocument, scope: Scope, name: string) {
  return deleteNodes(document, scope, [name]);
}

export function deleteNodes(document: WorkflowDocument, scope: Scope, names: readonly string[]) {
  const gone = new Set(names);
  const nodes = new Map([...(document.nodes ?? [])].filter(([name]) => !gone.has(name)));
  return dropReferences({ ...document, nodes }, (reference) =>
    gone.has(shortPath(reference, scope)),
  );
}

/** Renames a branch or an output with everything that hangs on it; `to: null` removes it. */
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
  const hangsOnIt = (reference: string, key: string) =>
    key === (of === "branches" ? "after" : "inputs") &&
    parseReference(reference).member === from &&
    shortPath(reference, scope) === name;
  if (to === null) return dropReferences(changed, hangsOnIt);
  return rewriteReferences(changed, scope, name, (reference, key) =>
    hangsOnIt(reference, key) ? withMember(parseReference(reference).path, to) : reference,
  );
}
