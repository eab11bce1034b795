import { expect, test } from "vitest";

import { graphOutdatedBy, listOutdatedBy } from "./filters";

const held = {
  id: 1,
  node_id: 4,
  workflow_id: 7,
  data_date: "2018-12-30",
  kind: "scheduled" as const,
  backfill_id: null,
};
const other = { ...held, id: 2 };

test("a list is fetched again for a row that it lacks, but not for one that it holds", () => {
  expect(listOutdatedBy({ workflow: 7 }, [held], [other])).toBe(true);
  expect(listOutdatedBy({ workflow: 7 }, [held], [held])).toBe(false);
  expect(listOutdatedBy({ workflow: 8 }, [], [other])).toBe(false);
});

test("a held row may leave a list that is filtered by state", () => {
  expect(listOutdatedBy({ state: ["running"] }, [held], [held])).toBe(true);
  expect(listOutdatedBy({ wait: ["slot"] }, [held], [held])).toBe(true);
});

test("the graph of scheduled instances ignores backfills, and the reverse", () => {
  const filter = { workflow: 7, data_date: "2018-12-30" };
  const backfilled = { ...other, kind: "backfill" as const, backfill_id: 3 };
  const graph = { instances: [] };
  expect(graphOutdatedBy(filter, graph, [backfilled])).toBe(false);
  expect(graphOutdatedBy({ ...filter, backfill: 3 }, graph, [held])).toBe(false);
  expect(graphOutdatedBy({ ...filter, backfill: 3 }, graph, [backfilled])).toBe(true);
});
