/** Several nodes edited as one: a form shows what they share, and its changes go to each. */

import { renameKey, without } from "@/shared/names";

import { patched, updateNode } from "./edits";
import { same } from "./merge";
import { effective, unsuitedKeys } from "./nodes";
import { parseReference } from "./references";
import type { Named, NodeSpec, WorkflowDocument } from "./types";

type Keys = Record<string, unknown>;

const isMap = (value: unknown): value is Map<string, unknown> => value instanceof Map;
const isList = (value: unknown): value is unknown[] => Array.isArray(value);
// These are sets, whose members come and go one by one. Any other value is replaced whole.
const SETS = new Set([
  "parameters",
  "inputs",
  "outputs",
  "after",
  "parsed_after",
  "dismissed_after",
  "reads",
  "writes",
  "nodes",
]);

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
      // A name that all have is listed even if its values differ, and then with none.
      const rows = [...value]
        .filter(([name]) => theirs.every((map) => isMap(map) && map.has(name)))
        .map(([name, item]): [string, unknown] => [
          name,
          theirs.every((map) => isMap(map) && map.get(name) === item) ? item : "",
        ]);
      return [key, new Map(rows)];
    }
    return [key, theirs.every((other) => same(other, value)) ? value : undefined];
  });
  return patched({}, Object.fromEntries(entries));
}

export function sharedKeys(nodes: NodeSpec[]): NodeSpec {
  return shared(nodes as Keys[]);
}

/** Each node's value for the row `name` of `key`, if they are not all the same. */
export function differingValues(
  nodes: Named<NodeSpec>,
  key: "parameters" | "inputs" | "outputs",
  name: string,
): Named<string> | undefined {
  const values = new Map([...nodes].map(([node, keys]) => [node, keys[key]?.get(name) ?? ""]));
  return new Set(values.values()).size > 1 ? values : undefined;
}

/** One node's rows, with only what the form changed in those that it showed. */
function carriedRows(
  own: Named<unknown>,
  shown: Named<unknown>,
  edited: Named<unknown>,
): Named<unknown> {
  const gone = [...shown.keys()].filter((name) => !edited.has(name));
  const fresh = [...edited.keys()].filter((name) => !shown.has(name));
  const [from, to] = gone.length === 1 && fresh.length === 1 ? [gone[0], fresh[0]] : [];
  if (from !== undefined && to !== undefined) {
    // A new, empty row that is given a name which the node has must not wipe that value.
    const renamed =
      own.has(to) && !own.get(from) ? without(own, from) : renameKey(without(own, to), from, to);
    return carriedRows(renamed, renameKey(shown, from, to), edited);
  }

  const rows = new Map([...own].filter(([name]) => !gone.includes(name)));
  for (const [name, value] of edited) {
    if (!rows.has(name) || value !== (shown.get(name) ?? "")) rows.set(name, value);
  }
  const order = [...edited.keys()];
  if (gone.length || fresh.length || same(order, [...shown.keys()])) return rows;
  // The shown rows change places among themselves.
  const names = [...rows.keys()].map((name) => (edited.has(name) ? (order.shift() ?? name) : name));
  return new Map(names.map((name) => [name, rows.get(name)]));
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
      const rows = (map: unknown) => (isMap(map) ? map : new Map<string, unknown>());
      return [key, carriedRows(rows(mine), rows(was), value)];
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
