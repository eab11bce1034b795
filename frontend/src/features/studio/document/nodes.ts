import type { Language, NodeType } from "@/shared/api/types";

import type { NodeSpec, WorkflowDocument } from "./types";

const CODE_KEYS = ["code", "language", "connection", "autocommit"] as const;
const TYPE_SPECIFIC_KEYS = [...CODE_KEYS, "branches"] as const;

const KEYS_OF_TYPE: Record<NodeType, readonly (keyof NodeSpec)[]> = {
  shell: ["code"],
  python: ["code"],
  sql: ["code", "connection", "autocommit"],
  assignment: CODE_KEYS,
  branch: ["branches"],
  merge: [],
  virtual: [],
};

/** The keys that belong to other types of node only. */
export function unsuitedKeys(type: NodeType | undefined): (keyof NodeSpec)[] {
  return type ? TYPE_SPECIFIC_KEYS.filter((key) => !KEYS_OF_TYPE[type].includes(key)) : [];
}

export function hasCode(node: NodeSpec): boolean {
  return node.type !== undefined && KEYS_OF_TYPE[node.type].includes("code");
}

export function languageOf({ type, language }: NodeSpec): Language | undefined {
  if (type === "assignment") return language;
  return type === "shell" || type === "python" || type === "sql" ? type : undefined;
}

/** Not taken from the server's check, which lists no nodes while an input is still empty. */
export function outputNames({ type, outputs }: NodeSpec): string[] {
  return [...new Set([...(type === "assignment" ? ["outputs"] : []), ...(outputs?.keys() ?? [])])];
}

/** What the workflow's `defaults` give to this node. */
export function inherited(document: WorkflowDocument, name: string): NodeSpec {
  const defaults = { ...document.defaults };
  for (const key of unsuitedKeys(document.nodes?.get(name)?.type ?? defaults.type)) {
    delete defaults[key];
  }
  return defaults;
}

export function effective(document: WorkflowDocument, name: string): NodeSpec {
  return { ...inherited(document, name), ...document.nodes?.get(name) };
}

export function nodeNames(document: WorkflowDocument): string[] {
  return [...(document.nodes?.keys() ?? [])];
}

/** The nodes that take `key` from the workflow's defaults. */
export function heirsOf(document: WorkflowDocument, key: "after" | "inputs"): string[] {
  return nodeNames(document).filter((name) => document.nodes?.get(name)?.[key] === undefined);
}
