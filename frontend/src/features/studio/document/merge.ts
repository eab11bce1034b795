/** Joining two sets of edits to one document, node by node. Undo is such a join too. */

import { freeName } from "@/shared/names";

import { deleteNode, patched } from "./edits";
import { stringifyOrdered } from "./json";
import { parseReference, shortPath, withMember } from "./references";
import { rewriteDocument } from "./rewrite";
import type { NodeSpec, Scope, WorkflowDocument } from "./types";

/** Each side has a start of its own, since the server respells what it saves. */
export interface Edits {
  from: WorkflowDocument;
  to: WorkflowDocument;
}

type Setting = Exclude<keyof WorkflowDocument, "nodes">;

/** Both sides changed one thing. The merged document has theirs, and this keeps ours. */
export type Conflict =
  | { kind: "node"; id: string; name: string; ours: NodeSpec | null }
  | { kind: "setting"; name: Setting; ours: Partial<WorkflowDocument> };

const SETTINGS: Setting[] = [
  "workflow",
  "description",
  "timezone",
  "schedule",
  "parameters",
  "repository",
  "defaults",
];

export function same(a: unknown, b: unknown): boolean {
  return (
    a === b || (a !== undefined && b !== undefined && stringifyOrdered(a) === stringifyOrdered(b))
  );
}

// Neither moving a card nor what the server parses is worth a conflict.
const ASIDE = { id: undefined, position: undefined, parsed_after: undefined };

/** The keys in which two versions of a node differ. */
export function differingKeys(a: NodeSpec, b: NodeSpec): (keyof NodeSpec)[] {
  if (a === b) return [];
  const keys = Object.keys({ ...a, ...b }) as (keyof NodeSpec)[];
  return keys.filter((key) => !(key in ASIDE) && !same(a[key], b[key]));
}

function differ(a: NodeSpec | undefined, b: NodeSpec | undefined): boolean {
  return a && b ? differingKeys(a, b).length > 0 : a !== b;
}

function byId(document: WorkflowDocument) {
  return new Map(
    [...(document.nodes ?? [])].map(([name, node]) => [node.id ?? name, { name, node }]),
  );
}

/** The name of each node that stays, by its id. */
function mergeNames(ours: Edits, theirs: Edits): Map<string, string> {
  const [ourOld, ourNew] = [byId(ours.from), byId(ours.to)];
  const [theirOld, theirNew] = [byId(theirs.from), byId(theirs.to)];
  const names = new Map<string, string>();
  const oursToGive = new Map<string, string>();
  for (const [id, { name, node }] of theirNew) {
    const [old, now] = [ourOld.get(id), ourNew.get(id)];
    if (old && !now && !differ(theirOld.get(id)?.node, node)) continue;
    const weRenamed = old && now && old.name !== now.name && theirOld.get(id)?.name === name;
    if (weRenamed) oursToGive.set(id, now.name);
    else names.set(id, name);
  }
  for (const [id, { name }] of ourNew) {
    if (!theirNew.has(id) && !theirOld.has(id)) oursToGive.set(id, name);
  }
  const taken = new Set(names.values());
  for (const [id, wanted] of oursToGive) {
    const name = freeName(wanted, taken);
    names.set(id, name);
    taken.add(name);
  }
  return names;
}

/** With references as they will be, so that following a rename does not count as an edit. */
function underNames(document: WorkflowDocument, scope: Scope, names: Map<string, string>) {
  return rewriteDocument(document, (reference) => {
    const name = shortPath(reference, scope);
    const node = document.nodes?.get(name);
    const next = node ? names.get(node.id ?? name) : name;
    if (next === name) return reference;
    return next === undefined ? null : withMember(next, parseReference(reference).member);
  });
}

/** `sent` went to the server unanswered, so what is theirs may be only our own earlier edit. */
export function merge(scope: Scope, ours: Edits, theirs: Edits, sent = theirs.from) {
  const names = mergeNames(ours, theirs);
  const read = (original: WorkflowDocument) => {
    const document = underNames(original, scope, names);
    return { document, nodes: byId(document) };
  };
  const [ourOld, ourNew, echo] = [read(ours.from), read(ours.to), read(sent)];
  const [theirOld, theirNew] = [read(theirs.from), read(theirs.to)];
  const conflicts: Conflict[] = [];

  /** Whether theirs is taken, and whether that loses an edit of ours. */
  function judge<T>(of: (side: typeof echo) => T, unlike: (a: T, b: T) => boolean) {
    const [our, their] = [of(ourNew), of(theirNew)];
    const taken = [of(theirOld), of(echo), our].every((other) => unlike(other, their));
    return { taken, lost: taken && unlike(of(ourOld), our) };
  }

  let document = ourNew.document;
  for (const name of SETTINGS) {
    const { taken, lost } = judge(
      (side) => side.document[name],
      (a, b) => !same(a, b),
    );
    if (lost) conflicts.push({ kind: "setting", name, ours: { [name]: document[name] } });
    if (taken) document = patched(document, { [name]: theirNew.document[name] });
  }

  const nodes = new Map<string, NodeSpec>();
  for (const id of new Set([...ourNew.nodes.keys(), ...theirNew.nodes.keys()])) {
    const of = (side: typeof echo) => side.nodes.get(id)?.node;
    const [our, their, name] = [of(ourNew), of(theirNew), names.get(id)];
    const { taken, lost } = judge(of, differ);
    if (lost) {
      const known = name ?? ourNew.nodes.get(id)?.name ?? id;
      conflicts.push({ kind: "node", id, name: known, ours: our ?? null });
    }
    let node = (taken ? their : our) ?? their;
    if (name === undefined || !node) continue;
    for (const key of ["position", "parsed_after"] as const) {
      const weChanged = our && !same(of(ourOld)?.[key], our[key]);
      const value: unknown = (weChanged ? our : (their ?? node))[key];
      if (!same(node[key], value)) node = patched(node, { [key]: value });
    }
    nodes.set(name, node);
  }
  return { document: { ...document, nodes }, conflicts };
}

/** Puts our side of a conflict in place of theirs. */
export function keepOurs(document: WorkflowDocument, scope: Scope, conflict: Conflict) {
  if (conflict.kind === "setting")
    return patched(document, { [conflict.name]: conflict.ours[conflict.name] });
  const nodes = new Map(document.nodes);
  const present = byId(document).get(conflict.id);
  const name = present?.name ?? freeName(conflict.name, nodes);
  if (!conflict.ours) return deleteNode(document, scope, name);
  return { ...document, nodes: nodes.set(name, conflict.ours) };
}

/** Takes the parsed edges from the answer to a save, and nothing else: it may be being typed in. */
export function adoptParsed(document: WorkflowDocument, { from: sent, to: answer }: Edits) {
  const [before, after] = [byId(sent), byId(answer)];
  const changed = [...byId(document)].flatMap(([id, { name, node }]) => {
    const parsed_after = after.get(id)?.node.parsed_after;
    const asSent = before.get(id)?.node.parsed_after;
    const adopted = !same(asSent, parsed_after) && same(asSent, node.parsed_after);
    return adopted ? [[name, patched(node, { parsed_after })] as const] : [];
  });
  return changed.length
    ? { ...document, nodes: new Map([...(document.nodes ?? []), ...changed]) }
    : document;
}
