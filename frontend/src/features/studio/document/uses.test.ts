import { expect, test } from "vitest";

import { usesValue } from "./uses";

test.each([
  ["shell", "echo $day", true],
  ["shell", 'echo "$day-1" "$day月"', true],
  ["shell", "echo ${day:-none}", true],
  ["shell", "echo ${#day}", true],
  ["shell", "echo $(( day + 1 ))", true],
  ["shell", "printenv day", true],
  ["shell", 'python -c "print(os.environ[\\"day\\"])"', true],
  ["shell", "echo one day $days ${day_two} $(( today ))", false],
  ["python", 'os.environ["day"]', true],
  ["python", "getenv('day', '')", true],
  ["python", 'day = os.environ["days"]', false],
  ["sql", "SELECT '${day}'", true],
  ["sql", "SELECT date_trunc('day', at), $day", false],
] as const)("%s code %s reads day: %s", (type, code, expected) => {
  expect(usesValue({ type, code }, "day")).toBe(expected);
  expect(usesValue({ type: "assignment", language: type, code }, "day")).toBe(expected);
});

test("a name may hold a hyphen or another script", () => {
  expect(usesValue({ type: "sql", code: "${run-date} ${月末}" }, "run-date")).toBe(true);
  expect(usesValue({ type: "sql", code: "${run-date} ${月末}" }, "月")).toBe(false);
});
