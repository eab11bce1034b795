export type RuleType = "row_count" | "not_null" | "unique" | "range" | "change" | "sql";

export interface CheckRule {
  type?: RuleType;
  of?: string;
  column?: string[];
  query?: string;
  min?: string;
  max?: string;
  allow?: string;
  up?: string;
  down?: string;
  against?: string;
  blocking?: boolean;
}

/** Bounds mean something else in each type, so only the columns and the query go along. */
export function asType({ column, query, blocking }: CheckRule, type: RuleType): CheckRule {
  const ofColumns = type === "not_null" || type === "unique" || type === "range";
  return {
    type,
    ...(column && ofColumns && { column: type === "range" ? column.slice(0, 1) : column }),
    ...(query && (type === "sql" || type === "change") && { query }),
    ...(type === "sql" && { max: "0" }),
    ...(type === "change" && { down: "20%", up: "50%" }),
    ...(blocking === false && { blocking }),
  };
}

export const LOOKS_BACK = {
  previous_cycle: "The previous cycle",
  N_days_ago: "The same cycle, days ago",
  average_of_N_days: "Its average over days",
  average_of_N_cycles: "The average of cycles",
};

/** `7_days_ago` is 7 of `N_days_ago`. */
export function readAgainst(against = "previous_cycle"): { form: string; count: number } {
  const count = Number(/\d+/.exec(against)?.[0] ?? 7);
  return { form: against.replace(/\d+_(day|cycle)s?/, "N_$1s"), count };
}

export function writeAgainst(form: string, count: number): string | undefined {
  if (form === "previous_cycle") return undefined;
  return form.replace(/N_(day|cycle)s/, count === 1 ? "1_$1" : `${count}_$1s`);
}
