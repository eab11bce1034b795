/** Whether a node reads a parameter or an input. In doubt it does, since a lost value is worse. */

import { stringifyOrdered } from "./json";
import { languageOf } from "./nodes";
import type { NodeSpec } from "./types";

const LETTER = String.raw`[\p{L}\p{M}\p{N}_]`;

function patternsOf(name: string) {
  const literal = name.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  const word = `(?<!${LETTER})${literal}(?!${LETTER})`;
  const inEnvironment = [
    // Bash ends a variable's name at the first character that is not ASCII.
    String.raw`\$${literal}(?!\w)`,
    // As in os.environ["day"] and os.getenv('day'), however they were imported.
    `["']${literal}\\\\?["']`,
    // Where bash takes a variable by its bare name.
    String.raw`(?:\(\(|\bprintenv\b|\blet\b).*${word}`,
  ];
  return {
    placeholder: new RegExp(String.raw`\$\{[#!]?${word}`, "u"),
    variable: new RegExp(inEnvironment.join("|"), "u"),
  };
}

/** `node` has the workflow's defaults already. */
export function usesValue(node: NodeSpec, name: string): boolean {
  const { placeholder, variable } = patternsOf(name);
  const { code = "", outputs, branches, reads = [], writes = [] } = node;
  const conditions = [...(branches?.values() ?? [])].map(({ when = "" }) => when);
  const templates = [code, ...conditions, ...(outputs?.values() ?? []), ...reads, ...writes];
  const { source, target, queries, mail, wait_for, request, items, repeat_while } = node;
  const keys = { source, target, queries, mail, wait_for, request, items, repeat_while };
  const ofACheck = { table: node.table, where: node.where, rules: node.rules };
  // What a file of the repository reads is not known here.
  if (node.file || [...(node.body?.values() ?? [])].some((inner) => usesValue(inner, name)))
    return true;
  if (
    [...templates, stringifyOrdered({ ...keys, ...ofACheck })].some((text) =>
      placeholder.test(text),
    )
  )
    return true;
  const language = languageOf(node);
  return (language === "shell" || language === "python") && variable.test(code);
}
