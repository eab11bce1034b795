import { expect, test } from "vitest";

import { currentDataDate, formatDuration, formatTime, parseDate, scheduledDateOf } from "./format";

test("a time is shown in the zone that it names", () => {
  expect(formatTime("2018-12-30T16:30:00Z", "Asia/Shanghai")).toBe("2018-12-31 00:30 GMT+8");
  expect(formatTime("2018-12-31T00:30:05+08:00", "Not/Known", { seconds: true })).toBe(
    "2018-12-30 16:30:05 UTC",
  );
});

test("today's data date follows the zone, not the browser", () => {
  const now = new Date("2019-01-01T20:00:00Z");
  expect(currentDataDate("UTC", now)).toBe("2018-12-31");
  expect(currentDataDate("Asia/Tokyo", now)).toBe("2019-01-01");
  expect(scheduledDateOf("2018-12-31")).toBe("2019-01-01");
});

test.each([
  ["20181231", "2018-12-31"],
  [" 2018/12/31 ", "2018-12-31"],
  ["2018-02-30", null],
  ["2018-13-01", null],
  ["2018-12-3", null],
  ["12/31/2018", null],
])("the date %j reads as %j", (text, date) => {
  expect(parseDate(text)).toBe(date);
});

test.each([
  [-5, "0 ms"],
  [59_999, "59 s"],
  [61_000, "1 min 1 s"],
  [7_380_000, "2 h 3 min"],
])("%i ms last %s", (milliseconds, text) => {
  expect(formatDuration("1970-01-01T00:00:00Z", milliseconds)).toBe(text);
});
