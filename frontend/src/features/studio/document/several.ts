/** Several nodes edited as one: a form shows what they share, and its changes go to each. */

import { patched, updateNode } from "./edits";
import { same } from "./merge";
import { effective, unsuitedKeys } from "./nodes";
import { parseReference } from "./references";
import type { NodeSpec, WorkflowDocument } from "./types";

type Keys = Record<string, unknown>;

const isMap = (value: unknown): value is Map<string, unknown> => value instanceof Map;
const isList = (value: unknown): value is unknown[] => Array.isArray(value);
// These are sets, whose members come and go one by one. Any other value is replaced whole.
const SETS = new Set(["parameters", "inputs", "outputs", "after", "reads", "writes", "nodes"]);

function shared(all: Keys[]): Keys {
  const [first = {}, ...others] = all;
  const entries = Object.entries(first).map(([key, value]): [string, unknown] => {
    const theirs = others.map((keys) => keys[key]);
    if (key === "previous_cycle")
      return [key, shared(all.map((keys) => (keys[key] ?? {}) as Keys))];
    if (SETS.has(key) && isList(value)) {
      return [
        key,
        value.filter((item) => theirs.every((list) => isList(list) && list.includes(item))),
      ];
    }
    if (SETS.has(key) && isMap(value)) {
      return [
        key,
        new Map(
          [...value].filter(([name, item]) =>
            theirs.every((map) => isMap(map) && map.get(name) === item),
          ),
        ),
      ];
    }
    return [key, theirs.every((other) => same(other, value)) ? value : undefined];
  });
  return patched({}, Object.fromEntries(entries));
}

export function sharedKeys(nodes: NodeSpec[]): NodeSpec {
  return shared(nodes as Keys[]);
}

/** One node's new values, given what the form showed and what it made of that. */
function carried(own: Keys, shown: Keys, changes: Keys, name: string): Keys {
  const entries = Object.entries(changes).map(([key, value]): [string, unknown] => {
    const [mine, was] = [own[key], shown[key]];
    if (key === "previous_cycle") {
      const [inner, old] = [(mine ?? {}) as Keys, (was ?? {}) as Keys];
      const cleared = Object.fromEntries(Object.keys(old).map((each) => [each, undefined]));
      return [key, patched(inner, carried(inner, old, { ...cleared, ...(value as Keys) }, name))];
    }
    if (!SETS.has(key)) return [key, value];
    if (isMap(value)) {
      const kept = [...(isMap(mine) ? mine : [])].filter(
        ([each]) => value.has(each) || !(isMap(was) && was.has(each)),
      );
      return [key, new Map([...kept, ...value])];
    }
    const now = (isList(value) ? value : []).filter(
      (item) => key !== "after" || parseReference(String(item)).path !== name,
    );
    const kept = (isList(mine) ? mine : []).filter(
      (item) => now.includes(item) || !(isList(was) && was.includes(item)),
    );
    return [
      key,
      kept.length + now.length || key === "after" ? [...new Set([...kept, ...now])] : undefined,
    ];
  });
  return Object.fromEntries(entries);
}

export function updateNodes(
  document: WorkflowDocument,
  names: readonly string[],
  changes: NodeSpec,
) {
  const shown = sharedKeys(names.map((name) => effective(document, name)));
  const nodes = new Map(document.nodes);
  for (const name of names) {
    const node = effective(document, name);
    const own = carried(node as Keys, shown as Keys, changes as Keys, name);
    for (const key of unsuitedKeys(node.type)) delete own[key];
    // On a document of one node, so that the work grows with the selection and not its square.
    const alone = { ...document, nodes: new Map([[name, nodes.get(name) ?? {}]]) };
    nodes.set(name, updateNode(alone, name, own).nodes?.get(name) ?? {});
  }
  return { ...document, nodes };
}
