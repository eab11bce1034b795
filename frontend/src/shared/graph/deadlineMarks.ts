import { createContext } from "react";

import type { DeadlineStatus } from "@/shared/ui/DeadlineBadge";

export interface DeadlineMark {
  /** The node's own deadline. */
  own?: { status: DeadlineStatus; time: string; explanation: string };
  /** The worst status of the deadlines whose critical path it is on. */
  critical?: DeadlineStatus;
}

/** By node id. They change seldom, and apart from the nodes' states. */
export const DeadlineMarks = createContext<ReadonlyMap<string, DeadlineMark>>(new Map());
