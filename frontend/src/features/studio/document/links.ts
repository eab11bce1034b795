/** The references between cut nodes and the rest, which pasting puts back. */

import { patched } from "./edits";
import { shortPath } from "./references";
import { rewriteNode } from "./rewrite";
import type { Named, NodeSpec, Scope, WorkflowDocument } from "./types";

function referencesOf(node: NodeSpec): string[] {
  const found: string[] = [];
  rewriteNode(node, (reference) => {
    found.push(reference);
    return reference;
  });
  return found;
}

/** The other nodes that refer to `names` or that they refer to, with only ids and references. */
export function neighboursOf(
  document: WorkflowDocument,
  scope: Scope,
  names: ReadonlySet<string>,
): Named<NodeSpec> {
  const targets = (node: NodeSpec) => referencesOf(node).map((each) => shortPath(each, scope));
  const upstreams = new Set([...names].flatMap((name) => targets(document.nodes?.get(name) ?? {})));
  const neighbours = new Map<string, NodeSpec>();
  for (const [name, node] of document.nodes ?? []) {
    if (names.has(name)) continue;
    if (!upstreams.has(name) && !targets(node).some((target) => names.has(target))) continue;
    const { id, after, parsed_after, dismissed_after, previous_cycle, inputs, windows } = node;
    const references = { after, parsed_after, dismissed_after, previous_cycle, inputs, windows };
    neighbours.set(name, { id, ...references });
  }
  return neighbours;
}

/**
 * `node` with those references of its `earlier` self for which `back` gives one. Each takes its old
 * place, so that publishing finds no difference. A key that the node lacks starts from `defaults`.
 */
export function relinked(
  node: NodeSpec,
  earlier: NodeSpec,
  defaults: NodeSpec,
  back: (reference: string) => string | undefined,
): NodeSpec {
  const now = { ...defaults, ...node };

  function list(present: string[] = [], old: string[] = []) {
    const result = [...present];
    for (const [index, reference] of old.entries()) {
      const restored = back(reference);
      if (restored && !result.includes(restored)) result.splice(index, 0, restored);
    }
    return result.length > present.length ? result : undefined;
  }

  const changes: NodeSpec = {};
  for (const key of ["after", "parsed_after", "dismissed_after"] as const) {
    changes[key] = list(now[key], earlier[key]) ?? node[key];
  }
  const nodes = list(now.previous_cycle?.nodes, earlier.previous_cycle?.nodes);
  if (nodes) changes.previous_cycle = { ...now.previous_cycle, nodes };

  for (const [index, [input, reference]] of [...(earlier.inputs ?? [])].entries()) {
    const restored = back(reference);
    const present = now.inputs?.get(input);
    // One that was given another source in the meantime keeps it.
    if (!restored || (present && present !== reference)) continue;
    const inputs = [...(changes.inputs ?? now.inputs ?? [])];
    if (present === undefined) inputs.splice(index, 0, [input, restored]);
    changes.inputs = new Map(inputs).set(input, restored);
  }
  for (const [reference, window] of earlier.windows ?? []) {
    const restored = back(reference);
    if (restored) changes.windows = new Map(changes.windows ?? now.windows).set(restored, window);
  }
  return patched(node, changes);
}
