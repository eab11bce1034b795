import { describe, expect, test } from "vitest";

import { circleThrough, connect, disconnect, edgeId, edgesOf } from "./edges";
import { addNode, changeType, deleteNode, renameMember, renameNode, updateNode } from "./edits";
import { parseOrdered, stringifyOrdered } from "./json";
import { effective, nodeNames } from "./nodes";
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

  test("deleting one deletes its edges", () => {
    expect(edgeIds(deleteNode(routed, scope, "route"))).toEqual([
      "after:other/route.a:left",
      "self:right:right",
    ]);
  });

  test("a branch node that changes type keeps its children", () => {
    const document = changeType(routed, scope, "route", "merge");
    expect(written(document, "route")).toEqual({ type: "merge", inputs: { x: "flag.first" } });
    expect(edgeIds(document)).toContain("after:route:left");
  });
});

describe("branches and outputs", () => {
  test("edges follow a renamed branch and go with a deleted one", () => {
    const rename = (to: string | null) =>
      renameMember(routed, scope, "route", { of: "branches", from: "a", to });
    expect([...(effective(rename("7"), "route").branches?.keys() ?? [])]).toEqual(["7", "b"]);
    expect(written(rename("7"), "left")).toEqual({ after: ["route.7", "other/route.a"] });
    expect(written(rename(null), "left")).toEqual({ after: ["other/route.a"] });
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
