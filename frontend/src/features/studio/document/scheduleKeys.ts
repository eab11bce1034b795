export type Cycle = "minute" | "hour" | "day" | "week" | "month" | "year" | "manual";

export interface Schedule {
  cycle: Cycle;
  every?: number;
  minute?: number;
  /** Text while it is being typed, as in `6-22`. The server answers with a list. */
  hours?: number[] | string;
  months?: number[];
  days?: (number | string)[];
  calendar?: string;
  /** In place of `days`. Negative numbers count from the month's end. */
  working_days?: (number | string)[];
  at?: string;
  valid_from?: string;
  valid_to?: string;
  catch_up?: boolean;
}
