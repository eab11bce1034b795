import type { Language, NodeType } from "@/shared/api/types";

// Whatever users name is a Map: an object would reorder `2024` and misread `__proto__`.
export type Named<Value> = ReadonlyMap<string, Value>;

export type Cycle = "minute" | "hour" | "day" | "week" | "month" | "year" | "manual";

export interface Schedule {
  cycle: Cycle;
  every?: number;
  minute?: number;
  /** Text while it is being typed, as in `6-22`. The server answers with a list. */
  hours?: number[] | string;
  months?: number[];
  days?: (number | string)[];
  at?: string;
  valid_from?: string;
  valid_to?: string;
  catch_up?: boolean;
}

export interface Branch {
  when?: string;
  otherwise?: boolean;
  description?: string;
}

export interface PreviousCycle {
  self?: boolean;
  children?: boolean;
  nodes?: string[];
}

export interface NodeSpec {
  id?: string;
  position?: [number, number];
  type?: NodeType;
  description?: string;
  owner?: string;
  language?: Language;
  connection?: string;
  autocommit?: boolean;
  code?: string;
  schedule?: Schedule;
  parameters?: Named<string>;
  inputs?: Named<string>;
  outputs?: Named<string>;
  branches?: Named<Branch>;
  after?: string[];
  previous_cycle?: PreviousCycle;
  reads?: string[];
  writes?: string[];
  auto_parse?: boolean;
  /** The server writes these when it saves, from the tables that the node reads. */
  parsed_after?: string[];
  dismissed_after?: string[];
  follow_upstream_dry_run?: boolean;
  mode?: "normal" | "dry_run" | "frozen";
  rerun?: "always" | "on_failure" | "never";
  retries?: number;
  retry_interval?: string;
  retry_on?: string[];
  timeout?: string;
  max_running?: number;
  resource_group?: string;
  priority?: number;
}

/** The workflow file, with only the keys that were written. */
export interface WorkflowDocument {
  format: number;
  workflow: string;
  description?: string;
  timezone?: string;
  schedule?: Schedule;
  parameters?: Named<string>;
  defaults?: NodeSpec;
  nodes?: Named<NodeSpec>;
}

/** The names by which a longer reference can still mean a node of this document. */
export interface Scope {
  workspace: string;
  workflow: string;
}
