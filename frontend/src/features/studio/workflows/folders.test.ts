import { expect, test } from "vitest";

import { treeRows } from "./folders";

const items = ["", "b", "a", "a b", "a/x/y", "a"].map((folder) => ({ folder }));
const drawn = (closed: string[]) =>
  treeRows(items, closed).map((row) => " ".repeat(row.depth) + ("item" in row ? "-" : row.name));

test("folders come before items, each once, at their depth", () => {
  expect(drawn([])).toEqual(["a", " x", "  y", "   -", " -", " -", "a b", " -", "b", " -", "-"]);
});

test("a closed folder hides all that is in it", () => {
  expect(drawn(["a"])).toEqual(["a", "a b", " -", "b", " -", "-"]);
});
