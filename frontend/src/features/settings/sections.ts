import type { ComponentType } from "react";

export interface SettingsSection {
  path: string;
  label: string;
  Page: ComponentType;
  /** Of a workspace's sections, one that only its admins are offered. */
  adminsOnly?: boolean;
  wide?: boolean;
}

/** Pages about the open workspace, the whole site, and the user's own account. */
export type Sections = Record<"workspace" | "site" | "own", SettingsSection[]>;
