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
  /** Above the card, to either side of its edges, where a node may be drawn more than once. */
  caption?: [left: string, right: string];
  /** The addresses that show more of the graph above and below it, where there is more. */
  more?: { upstream?: string; downstream?: string };
  status?: Status;
  faded?: boolean;
};

export interface GraphEdge {
  id: string;
  source: string;
  target: string;
  branch: string | null;
  previousCycle: boolean;
  label?: string;
  tone?: "chosen" | "unchosen";
  faded?: boolean;
}

export interface Link {
  source: string;
  target: string;
  branch: string | null;
}

/** Above this many nodes, a graph is laid out and drawn in cheaper ways. */
export const MANY_NODES = 150;

const CARD = { width: 212, height: 54, branchRow: 24, anyBranch: 44 };

const labelWidth = (branch: string) => Math.min(branch.length, 18) * 6.5 + 20;
const labelsWidth = (branches: string[]) =>
  branches.reduce((sum, branch) => sum + labelWidth(branch), 0);

/** Known before it is drawn, so that laying out needs no measuring. */
export function cardSize({ branches }: Pick<GraphNode, "branches">) {
  if (branches.length === 0) return { width: CARD.width, height: CARD.height };
  const width = Math.max(CARD.width, Math.ceil(labelsWidth(branches) + CARD.anyBranch));
  return { width, height: CARD.height + CARD.branchRow };
}

/** The parts of a card's lower side that edges leave from. The last is for the whole node. */
export function outlets({ branches }: Pick<GraphNode, "branches">) {
  const card = cardSize({ branches }).width;
  const stretch = (card - CARD.anyBranch) / labelsWidth(branches);
  let left = 0;
  return [...branches, null].map((branch) => {
    const width = branch === null ? card - left : labelWidth(branch) * stretch;
    left += width;
    return { branch, width, middle: left - width / 2 };
  });
}

/** How far down a card's right side previous-cycle edges attach. */
export const SIDE = { in: 15, out: 39 };

export const HANDLES = {
  in: "in",
  out: "out",
  previousIn: "previous-in",
  previousOut: "previous-out",
  branch: (name: string) => `branch:${name}`,
  branchOf: (handle?: string | null) => (handle?.startsWith("branch:") ? handle.slice(7) : null),
};

/** What a merge's card says of its condition, before the rest of its subtitle. */
export function conditionWords(condition?: string | null): string {
  return condition && condition !== "all_succeeded" ? `If ${condition.replace("_", " ")} · ` : "";
}
