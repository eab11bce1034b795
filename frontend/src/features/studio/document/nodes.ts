import type { Language, NodeType } from "@/shared/api/types";

import type { NodeSpec, WorkflowDocument } from "./types";

const SCRIPT_KEYS = ["code", "file", "secrets", "requirements", "connections"] as const;
const SQL_KEYS = ["code", "file", "secrets", "connection", "autocommit"] as const;
const LOOP_KEYS = ["body", "max_rounds", "collect"] as const;

const KEYS_OF_TYPE: Record<NodeType, readonly (keyof NodeSpec)[]> = {
  shell: SCRIPT_KEYS,
  python: SCRIPT_KEYS,
  sql: SQL_KEYS,
  assignment: [...SCRIPT_KEYS, ...SQL_KEYS, "language"],
  branch: ["branches"],
  merge: ["continue_when"],
  check: ["connection", "table", "where", "rules"],
  virtual: [],
  copy: ["source", "target"],
  report: ["connection", "queries", "mail"],
  sensor: ["wait_for"],
  http: ["request"],
  for_each: [...LOOP_KEYS, "items", "parallel"],
  do_while: [...LOOP_KEYS, "repeat_while"],
};
const TYPE_SPECIFIC_KEYS = [...new Set(Object.values(KEYS_OF_TYPE).flat())];

/** What each type gives as its output `outputs`. */
export const RESULTS: Partial<Record<NodeType, string>> = {
  assignment: "The whole result",
  copy: "The number of rows",
  sensor: "What it found",
  http: "The response",
  for_each: "What it collects, or the number of rounds,",
  do_while: "What it collects, or the number of rounds,",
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
  return [...new Set([...(type && RESULTS[type] ? ["outputs"] : []), ...(outputs?.keys() ?? [])])];
}

/** What the workflow's `defaults` give to this node. */
export function inherited(document: WorkflowDocument, name: string): NodeSpec {
  const defaults = { ...document.defaults };
  for (const key of unsuitedKeys(document.nodes?.get(name)?.type ?? defaults.type)) {
    delete defaults[key];
  }
  if (document.nodes?.get(name)?.file) delete defaults.code;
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
