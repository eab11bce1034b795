/** Rewriting the references that nodes make to each other. */

import { shortPath } from "./references";
import type { NodeSpec, Scope, WorkflowDocument } from "./types";

const LISTS = ["after", "parsed_after", "dismissed_after"] as const;

/** Gives a reference's replacement, or null to remove it. */
export type Rewrite = (
  reference: string,
  key: (typeof LISTS)[number] | "inputs" | "windows" | "previous_cycle",
) => string | null;

/** The very same node, if none of its references changes. */
export function rewriteNode(node: NodeSpec, rewrite: Rewrite): NodeSpec {
  let changed = false;
  const one: Rewrite = (reference, key) => {
    const rewritten = rewrite(reference, key);
    changed ||= rewritten !== reference;
    return rewritten;
  };
  const list = (references: string[], key: Parameters<Rewrite>[1]) => [
    ...new Set(references.flatMap((reference) => one(reference, key) ?? [])),
  ];

  const result = { ...node };
  for (const key of LISTS) {
    if (node[key]) result[key] = list(node[key], key);
  }
  if (node.previous_cycle?.nodes) {
    const nodes = list(node.previous_cycle.nodes, "previous_cycle");
    result.previous_cycle = { ...node.previous_cycle, nodes };
  }
  if (node.inputs) {
    result.inputs = new Map(
      [...node.inputs].flatMap(([name, reference]) => {
        const rewritten = one(reference, "inputs");
        return rewritten === null ? [] : [[name, rewritten] as const];
      }),
    );
  }
  if (node.windows) {
    result.windows = new Map(
      [...node.windows].flatMap(([reference, window]) => {
        const rewritten = one(reference, "windows");
        return rewritten === null ? [] : [[rewritten, window] as const];
      }),
    );
  }
  return changed ? result : node;
}

export function rewriteDocument(document: WorkflowDocument, rewrite: Rewrite): WorkflowDocument {
  const { defaults, nodes } = document;
  return {
    ...document,
    ...(defaults && { defaults: rewriteNode(defaults, rewrite) }),
    nodes: new Map([...(nodes ?? [])].map(([name, node]) => [name, rewriteNode(node, rewrite)])),
  };
}

/** Replaces every reference to the node `name`. */
export function rewriteReferences(
  document: WorkflowDocument,
  scope: Scope,
  name: string,
  replace: Rewrite,
): WorkflowDocument {
  return rewriteDocument(document, (reference, key) =>
    shortPath(reference, scope) === name ? replace(reference, key) : reference,
  );
}
