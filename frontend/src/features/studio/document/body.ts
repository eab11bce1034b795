/** A loop's body as a document of its own, so that the canvas and the forms can edit it. */

import { patched, updateNode } from "./edits";
import { effective } from "./nodes";
import type { NodeSpec, WorkflowDocument } from "./types";

const NOT_PASSED_ON = [
  ...["schedule", "previous_cycle", "max_running", "rerun"],
  ...["after", "inputs", "outputs", "parameters", "mode", "retries"],
];

export function bodyOf(document: WorkflowDocument, name: string): WorkflowDocument {
  const loop = effective(document, name);
  const { resource_group, priority } = loop;
  const left = Object.fromEntries(NOT_PASSED_ON.map((key) => [key, undefined]));
  const nodes = [...(loop.body ?? [])].map(([inner, node]): [string, NodeSpec] => [
    inner,
    node.id ? node : { ...node, id: inner },
  ]);
  return {
    ...document,
    schedule: loop.schedule ?? document.schedule,
    parameters: new Map([...(document.parameters ?? []), ...(loop.parameters ?? [])]),
    defaults: patched(document.defaults ?? {}, { ...left, resource_group, priority }),
    nodes: new Map(nodes),
  };
}

/** The loop's own references to its body follow a rename. */
export function withBody(document: WorkflowDocument, name: string, body: WorkflowDocument) {
  const names = new Map([...(body.nodes ?? [])].map(([inner, { id }]) => [id, inner]));
  const before = bodyOf(document, name).nodes;
  const follow = (old: string) => {
    const node = before?.get(old);
    return (node && names.get(node.id)) ?? old;
  };
  const { collect, repeat_while } = effective(document, name);
  return updateNode(document, name, {
    body: body.nodes,
    collect: collect?.replace(/^[^.]+/, follow),
    repeat_while: repeat_while?.replace(/(?<=\$\{)[^.{}]+(?=\.)/g, follow),
  });
}
