import { describe, expect, test } from "vitest";

import { upstreamRefusal } from "./circles";
import { circleThrough, connect, disconnect, edgeId, edgesOf } from "./edges";
import {
  addNode,
  changeType,
  deleteNode,
  discardedBy,
  renameMember,
  renameNode,
  updateNode,
} from "./edits";
import { parseOrdered, stringifyOrdered } from "./json";
import { effective, heirsOf, nodeNames } from "./nodes";
import { nodesOnBranch } from "./removal";
import type { WorkflowDocument } from "./types";

const scope = { workspace: "shop", workflow: "daily" };

function read(nodes: object, rest: object = {}) {
  const text = JSON.stringify({ format: 1, workflow: "daily", ...rest, nodes });
  return parseOrdered(text) as WorkflowDocument;
}

function written(document: WorkflowDocument, name: string): unknown {
  return JSON.parse(stringifyOrdered(document.nodes?.get(name)));
}

const edgeIds = (document: WorkflowDocument) => edgesOf(document, scope).map(edgeId);

const routed = read({
  flag: { type: "assignment", outputs: { first: "${result[0]}" } },
  route: { type: "branch", inputs: { x: "flag.first" }, branches: { a: {}, b: {} } },
  left: { after: ["route.a", "other/route.a"] },
  right: { after: ["shop/daily/route.b"], previous_cycle: { self: true, nodes: ["daily/route"] } },
});

describe("JSON", () => {
  test("keeps the order of names that are digits, and names that objects treat specially", () => {
    const text =
      '{"nodes":{"b":{},"2":{"branches":{"9":{},"1":{}}},"__proto__":{},"constructor":{},"月末":{}}}';
    const document = parseOrdered(text) as WorkflowDocument;
    expect(nodeNames(document)).toEqual(["b", "2", "__proto__", "constructor", "月末"]);
    expect(stringifyOrdered(document)).toBe(text);
  });

  test("leaves code that looks like JSON alone", () => {
    const code = 'print({"a": "\\\\", "b" : 1})\n"';
    expect(effective(read({ n: { code } }), "n").code).toBe(code);
  });

  test("tells a node named like a key from that key", () => {
    const document = read({ parameters: { type: "shell", previous_cycle: { nodes: ["x"] } } });
    expect(effective(document, "parameters")).toEqual({
      type: "shell",
      previous_cycle: { nodes: ["x"] },
    });
  });
});

describe("defaults", () => {
  const document = read(
    { a: {}, b: { type: "shell" }, c: {} },
    { defaults: { type: "sql", connection: "dw", after: ["c"] } },
  );

  test("reach the nodes whose type they suit", () => {
    expect(effective(document, "a")).toMatchObject({ type: "sql", connection: "dw" });
    expect(effective(document, "b")).not.toHaveProperty("connection");
  });

  test("are overridden by an empty value, which is otherwise left out", () => {
    const edited = updateNode(document, "a", { after: [], owner: "", retry_on: [] });
    expect(written(edited, "a")).toEqual({ after: [], retry_on: [] });
  });

  test("stay when an edge is added, and follow a rename", () => {
    const edited = connect(document, scope, { source: "b", target: "a", branch: null });
    expect(written(edited, "a")).toEqual({ after: ["c", "b"] });
    expect(renameNode(document, scope, "c", "d").defaults?.after).toEqual(["d"]);
  });
});

describe("nodes", () => {
  test("a new one gets a free name", () => {
    expect(addNode(read({ shell: {}, shell_2: {} }), "shell", [0, 0]).name).toBe("shell_3");
  });

  test("a rename keeps its place and rewrites references to this workflow only", () => {
    const document = renameNode(routed, scope, "route", "__proto__");
    expect(nodeNames(document)).toEqual(["flag", "__proto__", "left", "right"]);
    expect(written(document, "left")).toEqual({ after: ["__proto__.a", "other/route.a"] });
    expect(written(document, "right")).toEqual({
      after: ["__proto__.b"],
      previous_cycle: { self: true, nodes: ["__proto__"] },
    });
  });

  test("deleting one deletes its edges, but for those from its branches", () => {
    const document = updateNode(routed, "flag", { after: ["route"] });
    expect(edgeIds(deleteNode(document, scope, "route"))).toEqual([
      "after:route.a:left",
      "after:other/route.a:left",
      "after:route.b:right",
      "self:right:right",
    ]);
  });
});

describe("a change of type", () => {
  const query = { type: "sql", code: "SELECT 1", connection: "dw" };
  const document = read({
    query,
    script: { type: "python", code: "pass" },
    blank: { type: "sql", code: " " },
  });

  test("keeps the code's language and connection in an assignment", () => {
    const changed = changeType(document, "query", "assignment");
    expect(written(changed, "query")).toEqual({ ...query, type: "assignment", language: "sql" });
    expect(written(changeType(changed, "query", "sql"), "query")).toEqual(query);
    expect(effective(changeType(document, "script", "assignment"), "script").language).toBe(
      "python",
    );
  });

  test("names what it would discard, unless that is empty", () => {
    expect(discardedBy(document, "query", "virtual")).toEqual(["its code", "its connection dw"]);
    expect(discardedBy(document, "query", "shell")).toEqual(["its connection dw"]);
    expect(discardedBy(document, "query", "assignment")).toEqual([]);
    expect(discardedBy(document, "blank", "merge")).toEqual([]);
  });

  test("leaves a branch node's children on their branches", () => {
    const changed = changeType(routed, "route", "merge");
    expect(written(changed, "route")).toEqual({ type: "merge", inputs: { x: "flag.first" } });
    expect(nodesOnBranch(changed, scope, "route")).toEqual(["left", "right"]);
  });
});

describe("an input that loses its source", () => {
  const inputs = { x: "flag.first", idle: "flag.first" };
  const flag = { type: "shell", outputs: { first: "${result}" } };
  const readers = [
    { type: "shell", code: "echo ${x}" },
    { type: "shell", code: "echo $x" },
    { type: "branch", branches: { a: { when: "${x} > 1" } } },
    { type: "merge", outputs: { y: "${x[0]}" } },
  ];

  test.each(readers)("stays if it is read by %j", (reader) => {
    const document = read({ flag, reader: { ...reader, inputs } });
    const inputsIn = (changed: WorkflowDocument) => [
      ...(effective(changed, "reader").inputs ?? []),
    ];
    const output = { of: "outputs", from: "first", to: null } as const;
    const edge = { origin: "inputs", source: "flag", target: "reader", branch: null } as const;
    expect(inputsIn(deleteNode(document, scope, "flag"))).toEqual([["x", "flag.first"]]);
    expect(inputsIn(renameMember(document, scope, "flag", output))).toEqual([["x", "flag.first"]]);
    expect(inputsIn(disconnect(document, scope, edge))).toEqual([["x", ""]]);
  });

  test("stays in the defaults if a node that takes it reads it", () => {
    const document = read({ flag, reader: readers[0] }, { defaults: { inputs } });
    expect([...(deleteNode(document, scope, "flag").defaults?.inputs?.keys() ?? [])]).toEqual([
      "x",
    ]);
  });
});

describe("branches and outputs", () => {
  test("edges follow a renamed branch and stay on a removed one", () => {
    const rename = (to: string | null) =>
      renameMember(routed, scope, "route", { of: "branches", from: "a", to });
    expect([...(effective(rename("7"), "route").branches?.keys() ?? [])]).toEqual(["7", "b"]);
    expect(written(rename("7"), "left")).toEqual({ after: ["route.7", "other/route.a"] });
    expect(written(rename(null), "left")).toEqual({ after: ["route.a", "other/route.a"] });
    expect([...(effective(rename(null), "route").branches?.keys() ?? [])]).toEqual(["b"]);
    expect(nodesOnBranch(routed, scope, "route", "a")).toEqual(["left"]);
  });

  test("an edge from another branch takes the place of one from a removed branch", () => {
    const removed = renameMember(routed, scope, "route", { of: "branches", from: "a", to: null });
    const mended = connect(removed, scope, { source: "route", branch: "b", target: "left" });
    expect(written(mended, "left")).toEqual({ after: ["other/route.a", "route.b"] });
  });

  test("inputs follow a renamed output", () => {
    const document = renameMember(routed, scope, "flag", { of: "outputs", from: "first", to: "y" });
    expect(effective(document, "route").inputs?.get("x")).toBe("flag.y");
  });
});

describe("edges", () => {
  test("come from after, inputs and the previous cycle", () => {
    const document = updateNode(routed, "flag", { previous_cycle: { children: true } });
    expect(edgeIds(document)).toEqual([
      "inputs:flag:route",
      "children:route:flag",
      "after:route.a:left",
      "after:other/route.a:left",
      "after:route.b:right",
      "self:right:right",
      "nodes:route:right",
    ]);
  });

  test.each(edgesOf(routed, scope))("deleting $origin from $source removes only it", (edge) => {
    expect(edgeIds(disconnect(routed, scope, edge))).toEqual(
      edgeIds(routed).filter((id) => id !== edgeId(edge)),
    );
  });

  test("drawing one that exists under a longer reference changes nothing", () => {
    expect(connect(routed, scope, { source: "route", branch: "b", target: "right" })).toBe(routed);
  });

  test("a default upstream is refused if it, or a node above it, would take it", () => {
    const document = read({ a: {}, b: { after: ["a"] }, start: { after: [] } });
    const refusal = (source: string) =>
      upstreamRefusal(edgesOf(document, scope), source, heirsOf(document, "after"));
    expect(refusal("a")).toContain("wait for itself");
    expect(refusal("b")).toBe("This would make a circle: b → a → b.");
    expect(refusal("start")).toBeNull();
    expect(refusal("other/a")).toBeNull();
  });

  test("a circle is named, and previous-cycle edges close none", () => {
    const edges = edgesOf(
      updateNode(routed, "left", { previous_cycle: { nodes: ["right"] } }),
      scope,
    );
    expect(circleThrough(edges, "left", "flag")).toEqual(["left", "flag", "route", "left"]);
    expect(circleThrough(edges, "left", "left")).toEqual(["left", "left"]);
    expect(circleThrough(edges, "left", "right")).toBeNull();
  });
});
