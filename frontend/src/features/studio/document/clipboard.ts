/** Copies of nodes, as text that another page, workflow or workspace can take in. */

import { freeName } from "@/shared/names";
import { NODE_TYPE_NAMES } from "@/shared/ui/nodeTypes";

import { newNodeId, patched } from "./edits";
import { parseOrdered, stringifyOrdered } from "./json";
import { neighboursOf, relinked } from "./links";
import { same } from "./merge";
import { effective, inherited } from "./nodes";
import { parseReference, shortPath, withMember } from "./references";
import { rewriteNode } from "./rewrite";
import { DAILY } from "./schedule";
import type { Named, NodeSpec, Scope, WorkflowDocument } from "./types";
import { usesValue } from "./uses";

/** The workflow that was copied from, with only the copied nodes. */
export interface Clip {
  workspace: string;
  document: WorkflowDocument;
  /** The nodes that they were joined to, for pasting them back after a cut. */
  neighbours?: { nodes: Named<NodeSpec> };
}

const MARK = '{"tidewheel_nodes":';
// Leaves room for a suffix within the longest name that the server takes.
const LONGEST_STEM = 115;

/** What a node without the key does, to be written where the target's defaults say otherwise. */
const UNSET: NodeSpec = {
  ...{ description: "", owner: "", code: "", autocommit: false },
  ...{ parameters: new Map(), inputs: new Map(), outputs: new Map() },
  ...{ after: [], previous_cycle: {}, reads: [], writes: [], auto_parse: true },
  ...{ follow_upstream_dry_run: true, mode: "normal", rerun: "always" },
  ...{
    retries: 0,
    retry_interval: "1m",
    retry_on: ["error"],
    resource_group: "default",
    priority: 0,
  },
};

export function copyNodes(
  document: WorkflowDocument,
  scope: Scope,
  names: readonly string[],
): Clip {
  const copied = new Set(names);
  const nodes = new Map([...(document.nodes ?? [])].filter(([name]) => copied.has(name)));
  const neighbours = { nodes: neighboursOf(document, scope, copied) };
  return { workspace: scope.workspace, document: { ...document, nodes }, neighbours };
}

export function writeClip(clip: Clip): string {
  return `${MARK}1,${stringifyOrdered(clip).slice(1)}`;
}

type Test = (value: unknown) => boolean;
const isText: Test = (value) => typeof value === "string";
const listOf =
  (test: Test): Test =>
  (value) =>
    Array.isArray(value) && value.every(test);
const mapOf =
  (test: Test): Test =>
  (value) =>
    value instanceof Map && [...value.values()].every(test);
const shaped =
  (tests: Record<string, Test>): Test =>
  (value) =>
    typeof value === "object" &&
    value !== null &&
    Object.entries(tests).every(([key, test]) => {
      const member = (value as Record<string, unknown>)[key];
      return member == null || test(member);
    });

// Only what the canvas needs in order to draw. The server's check judges the rest.
const isNode = shaped({
  id: isText,
  type: (type) => NODE_TYPE_NAMES.some((name) => name === type),
  position: listOf(Number.isFinite),
  code: isText,
  reads: listOf(isText),
  writes: listOf(isText),
  after: listOf(isText),
  parsed_after: listOf(isText),
  dismissed_after: listOf(isText),
  previous_cycle: shaped({ nodes: listOf(isText) }),
  parameters: mapOf(isText),
  inputs: mapOf(isText),
  outputs: mapOf(isText),
  windows: mapOf(shaped({ over: isText })),
  branches: mapOf(shaped({ when: isText })),
});
const isDocument = shaped({ nodes: mapOf(isNode), defaults: isNode, parameters: mapOf(isText) });

/** Null for any text but a whole copy. */
export function readClip(text: string): Clip | null {
  if (!text.trimStart().startsWith(`${MARK}1,`)) return null;
  try {
    const { workspace, document, neighbours } = parseOrdered(text) as Clip;
    const whole =
      isText(workspace) &&
      isText(document.workflow) &&
      isDocument(document) &&
      isDocument(neighbours ?? {});
    return whole && document.nodes?.size ? { workspace, document, neighbours } : null;
  } catch {
    return null;
  }
}

/** The name of each copy by its original's, which it keeps if that is free. */
function namesOfCopies(originals: string[], document: WorkflowDocument) {
  const taken = new Set([...(document.nodes?.keys() ?? []), ...originals]);
  return new Map(
    originals.map((name) => {
      if (!document.nodes?.has(name)) return [name, name];
      const stem = [...name.replace(/_copy(_\d+)?$/, "")].slice(0, LONGEST_STEM).join("");
      const free = freeName(`${stem}_copy`, taken);
      taken.add(free);
      return [name, free];
    }),
  );
}

/** The parameters of the source workflow that the node uses, and the target gives otherwise. */
function missedParameters(node: NodeSpec, source: WorkflowDocument, target: WorkflowDocument) {
  const texts = [...(node.parameters?.values() ?? [])];
  const used = new Map<string, string>();
  const take = (needed: (name: string) => boolean) => {
    for (const [name, value] of source.parameters ?? []) {
      if (used.has(name) || node.parameters?.has(name) || !needed(name)) continue;
      used.set(name, value);
      texts.push(value);
    }
  };
  // A parameter stands in for the input of its name.
  take((name) => usesValue(node, name) || (node.inputs?.has(name) ?? false));
  for (const text of texts) take((name) => text.includes(`\${${name}}`));
  return [...used].filter(([name, value]) => target.parameters?.get(name) !== value);
}

/**
 * A node that is pasted into the workflow that it was cut from is moved, and keeps its id and edges.
 * Any other is copied. `differing` names the target's settings that a copy cannot be shielded from.
 */
export function pasteNodes(document: WorkflowDocument, scope: Scope, clip: Clip) {
  const source = clip.document;
  const origin = { workspace: clip.workspace, workflow: source.workflow };
  const names = namesOfCopies([...(source.nodes?.keys() ?? [])], document);
  const differing = new Set(source.timezone === document.timezone ? [] : ["timezone"]);

  const atHome = origin.workspace === scope.workspace && origin.workflow === scope.workflow;
  const present = new Map([...(document.nodes ?? [])].map(([name, { id }]) => [id, name]));
  const isMoved = (original: string) => {
    const id = source.nodes?.get(original)?.id;
    return atHome && id !== undefined && !present.has(id);
  };
  // By their names at the time, since they may have been renamed since.
  const neighbours = new Map<string, string>();
  for (const [name, { id }] of (atHome && clip.neighbours?.nodes) || []) {
    const current = id && present.get(id);
    if (current) neighbours.set(name, current);
  }

  function follow(reference: string) {
    if (!reference) return reference;
    const {
      node,
      workflow = origin.workflow,
      workspace = origin.workspace,
      member,
    } = parseReference(reference);
    const path = shortPath(reference, origin);
    const copy = names.get(path) ?? neighbours.get(path);
    return withMember(copy ?? shortPath(`${workspace}/${workflow}/${node}`, scope), member);
  }

  /** As it was spelled, unless its node has another name now. */
  function kept(reference: string) {
    const followed = follow(reference);
    return shortPath(followed, scope) === shortPath(reference, scope) ? reference : followed;
  }
  const back = (reference: string) =>
    isMoved(shortPath(reference, origin)) ? kept(reference) : undefined;

  const nodes = new Map(document.nodes);
  const defaults =
    document.defaults && relinked(document.defaults, source.defaults ?? {}, {}, back);
  for (const [earlier, name] of neighbours) {
    const was = clip.neighbours?.nodes.get(earlier) ?? {};
    nodes.set(name, relinked(nodes.get(name) ?? {}, was, defaults ?? {}, back));
  }
  for (const [original, name] of names) {
    if (isMoved(original)) {
      nodes.set(name, rewriteNode(source.nodes?.get(original) ?? {}, kept));
      continue;
    }
    const own = rewriteNode(source.nodes?.get(original) ?? {}, follow);
    const was = rewriteNode(effective(source, original), follow);
    was.schedule ??= source.schedule ?? DAILY;
    const missed = missedParameters(was, source, document);
    // Its own stay first, since their places are $1, $2, … to the code.
    if (missed.length) was.parameters = new Map([...(was.parameters ?? []), ...missed]);
    const given = inherited({ ...document, nodes: new Map([[name, was]]) }, name);
    given.schedule ??= document.schedule ?? DAILY;

    const written: Record<string, unknown> = {};
    for (const key of Object.keys({ ...was, ...given }) as (keyof NodeSpec)[]) {
      const value = was[key] ?? UNSET[key];
      if (value === undefined && given[key] != null) differing.add(key);
      if (key in own || !same(value, given[key] ?? UNSET[key])) written[key] = value;
    }
    nodes.set(name, patched(own, { ...written, id: newNodeId() }));
  }
  return {
    document: patched(document, { defaults, nodes }),
    names: [...names.values()],
    differing: [...differing],
  };
}
