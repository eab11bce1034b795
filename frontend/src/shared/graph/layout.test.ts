import { expect, test } from "vitest";

import { boundsOf, layOut } from "./layout";
import type { Point } from "./model";

const node = (id: string, position: Point | null = null, branches: string[] = []) => ({
  id,
  position,
  branches,
});
const edge = (source: string, target: string, branch: string | null = null) => ({
  source,
  target,
  branch,
  previousCycle: false,
});

function place(...graph: Parameters<typeof layOut>) {
  const points = new Map(layOut(...graph).map(({ id, position }) => [id, position]));
  return (id: string) => ({ x: points.get(id)?.[0] ?? NaN, y: points.get(id)?.[1] ?? NaN });
}

test("children lie below their parent, whatever the nodes are called", () => {
  const at = place(
    [node("constructor"), node("__proto__"), node("7")],
    [edge("7", "__proto__"), edge("__proto__", "constructor"), edge("missing", "7")],
  );
  expect(at("7").y).toBeLessThan(at("__proto__").y);
  expect(at("__proto__").y).toBeLessThan(at("constructor").y);
});

test("the children of branches lie in the order of their handles", () => {
  const at = place(
    [node("route", null, ["a", "b"]), node("on_b"), node("on_a")],
    [edge("route", "on_b", "b"), edge("route", "on_a", "a")],
  );
  expect(at("on_a").x).toBeLessThan(at("on_b").x);
});

test("a node without a position goes near its placed neighbour, and covers none", () => {
  const at = place(
    [node("child", [1000, 1000]), node("obstacle", [1000, 900]), node("parent")],
    [edge("parent", "child")],
  );
  expect(at("child")).toEqual({ x: 1000, y: 1000 });
  expect(at("parent").y).toBeGreaterThan(850);
  expect(at("parent").y).toBeLessThan(1000);
  expect(at("parent").x).toBeGreaterThan(1212);
});

test.each([
  ["short chains", 60, (index: number) => (index % 3 ? index - 1 : -1)],
  ["many chains", 1000, (index: number) => (index % 4 ? index - 1 : -1)],
  ["a wide fan", 100, () => 0],
  ["one long circle", 1000, (index: number) => (index + 999) % 1000],
])("%s make a block in which no card covers another", (_, count, parentOf) => {
  const nodes = Array.from({ length: count }, (_, index) => node(String(index)));
  const placed = layOut(
    nodes,
    nodes.map(({ id }, index) => edge(String(parentOf(index)), id)),
  );
  const { width, height } = boundsOf(placed);
  expect(Math.max(width / height, height / width)).toBeLessThan(4);
  const points = placed.map(({ position }) => position ?? ([0, 0] as Point));
  const covering = points.filter((a) =>
    points.some((b) => a !== b && Math.abs(a[0] - b[0]) < 212 && Math.abs(a[1] - b[1]) < 54),
  );
  expect(covering).toEqual([]);
});
