import { expect, test } from "vitest";

import { applyFix } from "./fixes";
import { parseOrdered, stringifyOrdered } from "./json";
import { sharedKeys, updateNodes } from "./several";
import type { WorkflowDocument } from "./types";

const read = (keys: object) =>
  parseOrdered(JSON.stringify({ format: 1, workflow: "w", ...keys })) as WorkflowDocument;
const plain = (value: unknown): unknown => JSON.parse(stringifyOrdered(value));

const document = read({
  nodes: {
    a: {
      type: "sql",
      owner: "ann",
      parameters: { x: "1", y: "2" },
      after: ["c", "d"],
      previous_cycle: { self: true },
    },
    b: { type: "shell", owner: "ann", parameters: { x: "1", z: "3" }, after: ["c"], retries: 2 },
  },
});

test("a form shows only what the nodes share", () => {
  expect(plain(sharedKeys([...(document.nodes?.values() ?? [])]))).toEqual({
    owner: "ann",
    parameters: { x: "1" },
    after: ["c"],
    previous_cycle: {},
  });
});

test("a change reaches each node that it suits, and leaves what the form did not show", () => {
  const changed = updateNodes(document, ["a", "b"], {
    connection: "db",
    parameters: new Map([["renamed", "1"]]),
    after: ["a"],
    previous_cycle: { children: true },
  });
  expect(plain(changed.nodes)).toEqual({
    a: {
      type: "sql",
      owner: "ann",
      connection: "db",
      parameters: { y: "2", renamed: "1" },
      after: ["d"],
      previous_cycle: { self: true, children: true },
    },
    b: {
      type: "shell",
      owner: "ann",
      parameters: { z: "3", renamed: "1" },
      after: ["a"],
      retries: 2,
      previous_cycle: { children: true },
    },
  });
});

test("a fix changes a node's own copy of a default, and null removes a key", () => {
  const before = read({ defaults: { parameters: { x: "1" } }, nodes: { a: { code: "ls" } } });
  const changes = [
    { path: ["nodes", "a", "parameters", "y"], value: "" },
    { path: ["nodes", "a", "code"], value: null },
    { path: ["nodes", "gone", "owner"], value: "x" },
  ];
  expect(plain(applyFix(before, { label: "", changes }))).toMatchObject({
    defaults: { parameters: { x: "1" } },
  });
  expect(plain(applyFix(before, { label: "", changes }).nodes)).toEqual({
    a: { parameters: { x: "1", y: "" } },
  });
});
