import { expect, test } from "vitest";

import { spansOf, ticksBetween } from "./spans";

const at = (second: number) => new Date(second * 1000).toISOString();
const fresh = {
  backfill_id: null,
  scheduled_at: at(10),
  queued_at: null,
  started_at: null,
  finished_at: null,
};
const shown = (instance: Parameters<typeof spansOf>[0]) =>
  spansOf(instance, 60_000).map(({ state, from, to }) => `${state} ${from / 1000}-${to / 1000}`);

test("a run waits from its time, stands in line, and runs", () => {
  const ran = { ...fresh, queued_at: at(20), started_at: at(25), finished_at: at(40) };
  expect(shown({ ...ran, state: "failed" })).toEqual([
    "waiting 10-20",
    "queued 20-25",
    "failed 25-40",
  ]);
  expect(shown({ ...ran, state: "failed", backfill_id: 1 })).toEqual([
    "queued 20-25",
    "failed 25-40",
  ]);
});

test("what has not ended reaches to now, and what is to come is a point", () => {
  expect(shown({ ...fresh, state: "waiting", started_at: at(12) })).toEqual(["waiting 10-60"]);
  expect(shown({ ...fresh, state: "waiting", scheduled_at: at(90) })).toEqual(["waiting 90-90"]);
});

test("ticks are round", () => {
  expect(ticksBetween(7000, 64_000, 5)).toEqual([15_000, 30_000, 45_000, 60_000]);
});
