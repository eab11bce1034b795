/**
 * What becomes of references to something that is removed. One that a node cannot do without stays,
 * as an error that stops publishing: without it, the node would run every day or with no value.
 */

import { effective, heirsOf, nodeNames } from "./nodes";
import { parseReference, shortPath } from "./references";
import { rewriteNode } from "./rewrite";
import type { NodeSpec, Scope, WorkflowDocument } from "./types";
import { usesValue } from "./uses";

/** Drops the references that `isGone` picks, but for edges from branches and inputs in use. */
export function dropReferences(
  document: WorkflowDocument,
  isGone: (reference: string, key: string) => boolean,
): WorkflowDocument {
  function drop(node: NodeSpec, readers: () => string[]): NodeSpec {
    const rest = rewriteNode(node, (reference, key) => {
      const onBranch = key === "after" && parseReference(reference).member !== undefined;
      return key === "inputs" || onBranch || !isGone(reference, key) ? reference : null;
    });
    const inputs = [...(node.inputs ?? [])].filter(
      ([input, reference]) =>
        !isGone(reference, "inputs") ||
        readers().some((reader) => usesValue(effective(document, reader), input)),
    );
    return inputs.length < (node.inputs?.size ?? 0) ? { ...rest, inputs: new Map(inputs) } : rest;
  }

  const { defaults, nodes } = document;
  const heirs = () => heirsOf(document, "inputs");
  return {
    ...document,
    ...(defaults && { defaults: drop(defaults, heirs) }),
    nodes: new Map([...(nodes ?? [])].map(([name, node]) => [name, drop(node, () => [name])])),
  };
}

/** The nodes that hang on `branch` of the node `name`, or on any of its branches. */
export function nodesOnBranch(
  document: WorkflowDocument,
  scope: Scope,
  name: string,
  branch?: string,
): string[] {
  return nodeNames(document).filter((other) =>
    effective(document, other).after?.some((reference) => {
      const { member } = parseReference(reference);
      const hangs = branch === undefined ? member !== undefined : member === branch;
      return hangs && shortPath(reference, scope) === name;
    }),
  );
}
