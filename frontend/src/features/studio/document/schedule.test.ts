import { expect, test } from "vitest";

import { formatHours, withCalendar, withCycle } from "./schedule";

test("a change of cycle keeps only the keys that still apply", () => {
  const weekly = { cycle: "week" as const, days: ["fri"], at: "02:00", catch_up: false };
  expect(withCycle(weekly, "month")).toStrictEqual({ ...weekly, cycle: "month", days: [1] });
  expect(withCycle(weekly, "hour")).toStrictEqual({ cycle: "hour", catch_up: false });
  expect(withCycle(weekly, "week")).toBe(weekly);
});

test("working days are counted only while there is a calendar", () => {
  const closing = { cycle: "month" as const, working_days: ["last"], calendar: "CN" };
  expect(withCycle(closing, "year")).toStrictEqual({ ...closing, cycle: "year", months: [1] });
  expect(withCycle(closing, "day")).toStrictEqual({ cycle: "day", calendar: "CN" });
  expect(withCalendar(closing, undefined)).toStrictEqual({ cycle: "month", days: [1] });
});

test("hours are shown as ranges, and as typed while they are being typed", () => {
  expect(formatHours([0, 6, 7, 8, 22, 23])).toBe("0, 6-8, 22-23");
  expect(formatHours("6-")).toBe("6-");
});
