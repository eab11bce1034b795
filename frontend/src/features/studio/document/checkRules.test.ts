import { expect, test } from "vitest";

import { asType, readAgainst, writeAgainst } from "./checkRules";
import { usesValue } from "./uses";

test("what a rule compares with is written as the server spells it", () => {
  for (const against of ["1_day_ago", "7_days_ago", "average_of_30_cycles", undefined]) {
    const { form, count } = readAgainst(against);
    expect(writeAgainst(form, count)).toBe(against);
  }
  expect(readAgainst("average_of_1_day")).toEqual({ form: "average_of_N_days", count: 1 });
});

test("another type keeps only the keys that suit it", () => {
  const rule = { type: "unique" as const, column: ["a", "b"], allow: "1%", blocking: false };
  expect(asType(rule, "range")).toEqual({ type: "range", column: ["a"], blocking: false });
  expect(asType(rule, "row_count")).toEqual({ type: "row_count", blocking: false });
});

test("a check reads the values in its partition and its rules", () => {
  const node = { where: "day = '${day}'", rules: new Map([["a", { min: "${least}" }]]) };
  expect(["day", "least", "most"].filter((name) => usesValue(node, name))).toEqual([
    "day",
    "least",
  ]);
});
