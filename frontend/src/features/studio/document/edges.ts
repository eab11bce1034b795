/** The edges that a document describes, and how to draw and delete them. */

import { patched, updateNode } from "./edits";
import { effective, nodeNames } from "./nodes";
import { parseReference, shortPath, withMember } from "./references";
import type { NodeSpec, Scope, WorkflowDocument } from "./types";
import { usesValue } from "./uses";

export interface DocumentEdge {
  /** A node's name, or the path of a node in another workflow. */
  source: string;
  target: string;
  branch: string | null;
  /** The key that it is written in. The last three are previous-cycle edges. */
  origin: "after" | "inputs" | "parsed_after" | "windows" | "self" | "children" | "nodes";
}

export function isSameCycle(edge: DocumentEdge): boolean {
  return ["after", "inputs", "parsed_after", "windows"].includes(edge.origin);
}

export function edgeId({ origin, source, branch, target }: DocumentEdge): string {
  return `${origin}:${withMember(source, branch)}:${target}`;
}

export function edgesOf(document: WorkflowDocument, scope: Scope): DocumentEdge[] {
  const edges: DocumentEdge[] = [];
  for (const target of nodeNames(document)) {
    const node = effective(document, target);
    const add = (origin: DocumentEdge["origin"], source: string, branch?: string) =>
      edges.push({ origin, source, target, branch: branch ?? null });

    const upstreams = new Set<string>();
    for (const reference of node.after ?? []) {
      const source = shortPath(reference, scope);
      upstreams.add(source);
      add("after", source, parseReference(reference).member);
    }
    for (const origin of ["inputs", "parsed_after"] as const) {
      for (const reference of node[origin]?.values() ?? []) {
        const source = shortPath(reference, scope);
        // An input is empty until its output has been chosen.
        if (source && !upstreams.has(source)) add(origin, source);
        upstreams.add(source);
      }
    }
    for (const reference of node.windows?.keys() ?? []) {
      const source = shortPath(reference, scope);
      if (!upstreams.has(source)) add("windows", source);
      upstreams.add(source);
    }
    if (node.previous_cycle?.self) add("self", target);
    for (const reference of node.previous_cycle?.nodes ?? []) {
      add("nodes", shortPath(reference, scope));
    }
    for (const parent of upstreams) {
      if (document.nodes?.has(parent) && effective(document, parent).previous_cycle?.children) {
        edges.push({ origin: "children", source: target, target: parent, branch: null });
      }
    }
  }
  return [...new Map(edges.map((edge) => [edgeId(edge), edge])).values()];
}

/** `names` and all that they wait for, or all that waits for them, in the same cycle. */
export function reachedFrom(
  edges: DocumentEdge[],
  names: readonly string[],
  direction: "upstream" | "downstream",
) {
  const next = new Map<string, string[]>();
  for (const { source, target } of edges.filter(isSameCycle)) {
    const [from, to] = direction === "upstream" ? [target, source] : [source, target];
    next.set(from, [...(next.get(from) ?? []), to]);
  }
  const reached = new Set(names);
  for (const name of reached) next.get(name)?.forEach((other) => reached.add(other));
  return reached;
}

/** The circle that an edge from `source` to `target` would close, from `source` back to it. */
export function circleThrough(edges: DocumentEdge[], source: string, target: string) {
  const children = new Map<string, string[]>();
  for (const edge of edges.filter(isSameCycle)) {
    children.set(edge.source, [...(children.get(edge.source) ?? []), edge.target]);
  }
  // A Map visits what is added while it is iterated, which makes this a breadth-first search.
  const paths = new Map([[target, [source, target]]]);
  for (const [name, path] of paths) {
    if (name === source) return path;
    for (const child of children.get(name) ?? []) {
      if (!paths.has(child)) paths.set(child, [...path, child]);
    }
  }
  return null;
}

export function circleRefusal(edges: DocumentEdge[], source: string, target: string) {
  const circle = circleThrough(edges, source, target);
  return circle && `This would make a circle: ${circle.join(" → ")}.`;
}

type Ends = Omit<DocumentEdge, "origin">;

function names(reference: string, scope: Scope, { source, branch }: Ends): boolean {
  const { member = null } = parseReference(reference);
  return shortPath(reference, scope) === source && member === branch;
}

export function connect(document: WorkflowDocument, scope: Scope, edge: Ends) {
  const after = effective(document, edge.target).after ?? [];
  if (after.some((reference) => names(reference, scope, edge))) return document;
  // It mends an edge from a branch that the same node no longer has.
  const { branches } = effective(document, edge.source);
  const isMended = (reference: string) => {
    const { member } = parseReference(reference);
    const missing = member !== undefined && !branches?.has(member);
    return (
      missing && document.nodes?.has(edge.source) && shortPath(reference, scope) === edge.source
    );
  };
  return updateNode(document, edge.target, {
    after: [...after.filter((each) => !isMended(each)), withMember(edge.source, edge.branch)],
  });
}

/** The node's window on `source`, with the reference that it is written under. */
export function windowOn(node: NodeSpec, scope: Scope, source: string) {
  return [...(node.windows ?? [])].find(([reference]) => shortPath(reference, scope) === source);
}

/** A window would keep the edge alive, so it goes with the last thing that it belonged to. */
export function withoutStrayWindow(
  document: WorkflowDocument,
  scope: Scope,
  { source, target }: Pick<DocumentEdge, "source" | "target">,
) {
  const node = effective(document, target);
  const [reference] = windowOn(node, scope, source) ?? [];
  const others = [...(node.after ?? []), ...(node.inputs?.values() ?? [])];
  if (!reference || others.some((each) => shortPath(each, scope) === source)) return document;
  const windows = new Map(node.windows);
  windows.delete(reference);
  return updateNode(document, target, { windows: windows.size ? windows : undefined });
}

export function disconnect(document: WorkflowDocument, scope: Scope, edge: DocumentEdge) {
  const rest = withoutEdge(document, scope, edge);
  return isSameCycle(edge) ? withoutStrayWindow(rest, scope, edge) : rest;
}

function withoutEdge(document: WorkflowDocument, scope: Scope, edge: DocumentEdge) {
  const node = effective(document, edge.target);
  const { after = [], inputs = [], previous_cycle = {} } = node;
  const isOther = (reference: string) => shortPath(reference, scope) !== edge.source;
  switch (edge.origin) {
    case "after":
      return updateNode(document, edge.target, {
        after: after.filter((reference) => !names(reference, scope, edge)),
      });
    case "windows":
      return document;
    case "parsed_after":
      return updateNode(document, edge.target, {
        parsed_after: node.parsed_after?.filter(isOther),
        dismissed_after: [...(node.dismissed_after ?? []), edge.source],
      });
    case "inputs": {
      // One that the node reads stays without a source, which is an error until it gets another.
      const rest = [...inputs].flatMap(([input, reference]): [string, string][] => {
        if (isOther(reference)) return [[input, reference]];
        return usesValue(node, input) ? [[input, ""]] : [];
      });
      return updateNode(document, edge.target, { inputs: new Map(rest) });
    }
    default: {
      const rest = edge.origin === "nodes" ? previous_cycle.nodes?.filter(isOther) : undefined;
      return updateNode(document, edge.target, {
        previous_cycle: patched(previous_cycle, { [edge.origin]: rest?.length ? rest : undefined }),
      });
    }
  }
}
