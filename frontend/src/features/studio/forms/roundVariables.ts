import type { NodeType } from "@/shared/api/types";

/** What the nodes of a loop's body can read, each with what it is. */
export function roundVariables(loop?: NodeType | null): [name: string, meaning: string][] {
  const counters: [string, string][] = [
    ["dag.offset", "the round, from 0"],
    ["dag.loopTimes", "the round, from 1"],
  ];
  return loop === "do_while" ? counters : [["dag.foreach.current", "the item"], ...counters];
}
