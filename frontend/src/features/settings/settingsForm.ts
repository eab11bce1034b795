/** A workspace's settings while they are edited. */

import type { Workspace } from "@/shared/api/types";
import { plural } from "@/shared/plural";

export const PLAIN = [
  "name",
  "timezone",
  "scheduling_enabled",
  "review_required",
  "keep_instances_days",
  "keep_logs_days",
] as const;
export const MAPS = ["parameters", "development_parameters"] as const;

export type Values = ReadonlyMap<string, string>;
export type Form = Omit<Workspace, (typeof MAPS)[number]> & Record<(typeof MAPS)[number], Values>;

/** The edited fields, and the workspace as it was when they were last touched. */
export interface Edits {
  values: Partial<Form>;
  base: Workspace;
}

const asMap = (values?: Record<string, string>): Values => new Map(Object.entries(values ?? {}));

/** Keeps what a colleague has changed since `base`, unless it was edited here too. */
function rebased(mine: Values, base: Values, saved: Values): Values {
  const merged = new Map(mine);
  for (const name of new Set([...base.keys(), ...saved.keys()])) {
    if (mine.get(name) !== base.get(name)) continue;
    const value = saved.get(name);
    if (value === undefined) merged.delete(name);
    else merged.set(name, value);
  }
  return merged;
}

export function formOf(saved: Workspace, edits?: Edits): Form {
  const map = (key: (typeof MAPS)[number]) => {
    const mine = edits?.values[key];
    return mine ? rebased(mine, asMap(edits.base[key]), asMap(saved[key])) : asMap(saved[key]);
  };
  return {
    ...saved,
    ...edits?.values,
    parameters: map("parameters"),
    development_parameters: map("development_parameters"),
  };
}

export function changesOf(form: Form, saved: Workspace): Partial<Workspace> {
  const differs = (key: (typeof MAPS)[number]) =>
    JSON.stringify(Object.fromEntries(form[key])) !== JSON.stringify(saved[key] ?? {});
  return Object.fromEntries([
    ...PLAIN.filter((key) => form[key] !== saved[key]).map((key) => [key, form[key]]),
    ...MAPS.filter(differs).map((key) => [key, Object.fromEntries(form[key])]),
  ]) as Partial<Workspace>;
}

/** What saving would delete, in sentences. */
export function losses(form: Form, saved: Workspace): string[] {
  const shorter = (key: "keep_instances_days" | "keep_logs_days", what: string) =>
    (form[key] ?? Infinity) < (saved[key] ?? Infinity) &&
    `${what} older than ${plural(form[key] ?? 0, "day")} will be deleted within the hour, for good.`;
  return [
    saved.scheduling_enabled &&
      !form.scheduling_enabled &&
      "Scheduled instances whose time has not come will be deleted. Times that pass while it is off will not run.",
    shorter("keep_instances_days", "Instances"),
    shorter("keep_logs_days", "Logs"),
  ].filter((sentence) => typeof sentence === "string");
}
