/** What the graph draws. The studio makes it from a draft, operations from instances. */

import type { NodeType, State } from "@/shared/api/types";
import type { StateCounts } from "@/shared/ui/states";

export type Point = [x: number, y: number];

export type Status =
  | { kind: "problems"; errors: number; warnings: number }
  | { kind: "instance"; state: State; detail?: string; chosen: string[] }
  | { kind: "instances"; counts: StateCounts; chosen: string[] };

// A type, not an interface: React Flow wants node data that it can index.
export type GraphNode = {
  id: string;
  name: string;
  type: NodeType | null;
  subtitle: string;
  position: Point | null;
  branches: string[];
  /** Set for a node of another workflow, with the way there if the user may see it. */
  external?: { href: string | null };
  status?: Status;
};

export interface GraphEdge {
  id: string;
  source: string;
  target: string;
  branch: string | null;
  previousCycle: boolean;
  label?: string;
  tone?: "chosen" | "unchosen";
}

export interface Link {
  source: string;
  target: string;
  branch: string | null;
}

const CARD = { width: 212, height: 54, branchRow: 24 };

/** Known before it is drawn, so that laying out needs no measuring. */
export function cardSize({ branches }: Pick<GraphNode, "branches">) {
  if (branches.length === 0) return { width: CARD.width, height: CARD.height };
  const labels = branches.reduce((sum, name) => sum + Math.min(name.length, 18) * 6.5 + 20, 44);
  return { width: Math.max(CARD.width, Math.ceil(labels)), height: CARD.height + CARD.branchRow };
}

export const HANDLES = {
  in: "in",
  out: "out",
  previousIn: "previous-in",
  previousOut: "previous-out",
  branch: (name: string) => `branch:${name}`,
  branchOf: (handle?: string | null) => (handle?.startsWith("branch:") ? handle.slice(7) : null),
};
