import { expect, test } from "vitest";

import { appendText, findRows } from "./logLines";

test("the rows are the same wherever the text was cut", () => {
  const text =
    "one\r\n\u001b[31mtwo\u001b[0m\n10%\r20%\n\n\u001b]8;;http://a\u001b\\last\u001b]8;;\u0007";
  for (let cut = 0; cut <= text.length; cut++) {
    const rows = appendText(appendText([], text.slice(0, cut)), text.slice(cut));
    expect(rows).toEqual(["one", "\u001b[31mtwo\u001b[0m", "10%", "20%", "", "last"]);
  }
});

test("an enormous line is broken between characters, and loses none", () => {
  const line = "x" + "🌊".repeat(3000);
  const rows = appendText([], line);
  expect(rows.map((row) => [...row].length)).toEqual([2000, 1001]);
  expect(rows.join("")).toBe(line);
});

test("a colour lasts over lines until it is reset, and hides nothing from a search", () => {
  const rows = appendText(
    [],
    "\u001b[2K\u001b[31mTrace\nback\u001b[0m: E\u001b[1mrror\u001b[m\nok",
  );
  expect(rows.map((row) => row.startsWith("\u001b[31m"))).toEqual([true, true, false]);
  expect(findRows(rows, "error")).toEqual([1]);
  expect(findRows(rows, "31m")).toEqual([]);
});
