import type { Language, NodeType } from "@/shared/api/types";

import type { AlertRule } from "./alertRules";
import type { CheckRule } from "./checkRules";
import type { Deadline } from "./deadline";
import type { Cycle, Schedule } from "./scheduleKeys";

// Whatever users name is a Map: an object would reorder `2024` and misread `__proto__`.
export type Named<Value> = ReadonlyMap<string, Value>;

export type { Cycle, Schedule };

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

export interface EdgeWindow {
  over: string;
  need?: string;
  dates?: string;
  if_empty?: string;
}

interface FileKeys {
  connection?: string;
  path?: string;
  format?: string;
  delimiter?: string;
  encoding?: string;
  sheet?: string;
}

export interface Source extends FileKeys {
  query?: string;
  header_row?: number;
  decimal?: string;
  date_order?: string;
  nulls?: string[];
  trim?: boolean;
}

export interface Target extends FileKeys {
  table?: string;
  write?: string;
  where?: string;
  columns?: Named<string>;
  values?: Named<string>;
  types?: Named<string>;
}

export interface ReportQuery {
  query?: string;
  connection?: string;
  attach?: string;
  show?: boolean;
}

export interface Mail {
  connection?: string;
  to?: string[];
  cc?: string[];
  subject?: string;
  text?: string;
  skip_if_empty?: boolean;
}

export interface Call {
  connection?: string;
  url?: string;
  headers?: Named<string>;
  /** Text while it is being typed. */
  status?: number[] | string;
}

export interface Request extends Call {
  method?: string;
  body?: string;
}

export interface WaitFor extends Call {
  files?: string;
  at_least?: number;
  unchanged_for?: string;
  query?: string;
  every?: string;
  on_timeout?: string;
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
  file?: string;
  requirements?: string[];
  connections?: string[];
  secrets?: string[];
  source?: Source;
  target?: Target;
  queries?: Named<ReportQuery>;
  mail?: Mail;
  wait_for?: WaitFor;
  request?: Request;
  table?: string;
  where?: string;
  rules?: Named<CheckRule>;
  continue_when?: string;
  /** By the upstream's reference. */
  windows?: Named<EdgeWindow>;
  deadline?: Deadline;
  alerts?: AlertRule[];
  items?: string;
  parallel?: number;
  repeat_while?: string;
  max_rounds?: number;
  collect?: string;
  body?: Named<NodeSpec>;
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
  repository?: { connection?: string; ref?: string };
  alerts?: AlertRule[];
  defaults?: NodeSpec;
  nodes?: Named<NodeSpec>;
}

/** The names by which a longer reference can still mean a node of this document. */
export interface Scope {
  workspace: string;
  workflow: string;
}
