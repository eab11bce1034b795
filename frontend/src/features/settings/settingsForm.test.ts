import { expect, test } from "vitest";

import type { Workspace } from "@/shared/api/types";

import { changesOf, formOf, losses } from "./settingsForm";

const workspace = (keys: object) =>
  ({ scheduling_enabled: true, keep_logs_days: 30, ...keys }) as Workspace;

test("an edit of one parameter keeps what a colleague did to the others", () => {
  const base = workspace({ parameters: { env: "a", old: "1", mine: "x" } });
  const saved = workspace({ parameters: { env: "a", mine: "x", region: "eu" } });
  const parameters = new Map(Object.entries({ env: "b", old: "1" }));
  const form = formOf(saved, { base, values: { parameters } });
  expect(changesOf(form, saved)).toEqual({ parameters: { env: "b", region: "eu" } });
});

test("only a change that deletes something is a loss", () => {
  const saved = workspace({});
  const lost = (values: object) => losses(formOf(saved, { base: saved, values }), saved).length;
  expect(lost({ keep_logs_days: 31, name: "other" })).toBe(0);
  expect(lost({ keep_logs_days: null })).toBe(0);
  expect(lost({ keep_logs_days: 29, keep_instances_days: 400, scheduling_enabled: false })).toBe(3);
});
