import { expect, test } from "vitest";

import { appendText } from "./logLines";

test("the rows are the same wherever the text was cut", () => {
  const text = "one\r\n\u001b[31mtwo\u001b[0m\n10%\r20%\n\nlast";
  for (let cut = 0; cut <= text.length; cut++) {
    const rows = appendText(appendText([], text.slice(0, cut)), text.slice(cut));
    expect(rows).toEqual(["one", "two", "10%", "20%", "", "last"]);
  }
});

test("an enormous line is broken between characters, and loses none", () => {
  const line = "x" + "🌊".repeat(3000);
  const rows = appendText([], line);
  expect(rows.map((row) => [...row].length)).toEqual([2000, 1001]);
  expect(rows.join("")).toBe(line);
});
