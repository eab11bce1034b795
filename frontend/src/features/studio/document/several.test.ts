import { expect, test } from "vitest";

import { applyFix } from "./fixes";
import { parseOrdered, stringifyOrdered } from "./json";
import { changeSchedules, withKey } from "./schedule";
import { differingValues, sharedKeys, updateNodes } from "./several";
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

test("a parameter whose values differ is listed, and each node keeps its own until it is set", () => {
  const before = read({
    nodes: {
      a: { parameters: { x: "1", own: "o", y: "0" } },
      b: { parameters: { x: "2", y: "0" } },
    },
  });
  const nodes = before.nodes ?? new Map<string, never>();
  expect(plain(sharedKeys([...nodes.values()]))).toEqual({ parameters: { x: "", y: "0" } });
  expect(plain(differingValues(nodes, "parameters", "x"))).toEqual({ a: "1", b: "2" });
  expect(differingValues(nodes, "parameters", "y")).toBeUndefined();

  const after = (rows: Record<string, string>) => {
    const changed = updateNodes(before, ["a", "b"], { parameters: new Map(Object.entries(rows)) });
    return [...(changed.nodes?.values() ?? [])].map(({ parameters = [] }) =>
      [...parameters].map((row) => row.join("=")).join(" "),
    );
  };
  expect(after({ x: "", y: "9" })).toEqual(["x=1 own=o y=9", "x=2 y=9"]);
  expect(after({ x: "7", y: "0" })).toEqual(["x=7 own=o y=0", "x=7 y=0"]);
  expect(after({ z: "", y: "0" })).toEqual(["z=1 own=o y=0", "z=2 y=0"]);
  expect(after({ y: "0", x: "" })).toEqual(["y=0 own=o x=1", "y=0 x=2"]);
  expect(after({ x: "", y: "0", own: "" })).toEqual(["x=1 own=o y=0", "x=2 y=0 own="]);
  expect(after({ y: "0" })).toEqual(["own=o y=0", "y=0"]);
});

test("one key of several schedules changes alone, and only where the cycle has it", () => {
  const weekly = { cycle: "week", days: ["tue"], at: "04:00" };
  const hourly = { cycle: "hour", minute: 5 };
  const before = read({ schedule: hourly, nodes: { a: { schedule: weekly }, b: {} } });
  const both = ["a", "b"];
  expect(
    plain(changeSchedules(before, both, (each) => withKey(each, "catch_up", false)).nodes),
  ).toEqual({
    a: { schedule: { ...weekly, catch_up: false } },
    b: { schedule: { ...hourly, catch_up: false } },
  });
  expect(
    plain(changeSchedules(before, both, (each) => withKey(each, "at", "06:00")).nodes),
  ).toEqual({
    a: { schedule: { ...weekly, at: "06:00" } },
    b: {},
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
