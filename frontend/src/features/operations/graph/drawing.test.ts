import { expect, test } from "vitest";

import type { State } from "@/shared/api/types";

import { withStates } from "./drawing";

const drawing = {
  nodes: [
    { id: "1", name: "route", type: null, subtitle: "", position: null, branches: ["a", "b"] },
  ],
  edges: ["a", "b", null].map((branch) => ({
    id: String(branch),
    source: "1",
    target: "2",
    branch,
    previousCycle: false,
  })),
};

function row(state: State, branches: string[] | null = null) {
  return { node_id: 1, state, branches, reason: null, wait: null };
}

test("a branch's edge takes a tone only once the choice is made", () => {
  const tones = (instance: ReturnType<typeof row>) =>
    withStates(drawing, [instance]).edges.map(({ tone }) => tone);
  expect(tones(row("running"))).toEqual([undefined, undefined, undefined]);
  expect(tones(row("succeeded", ["b"]))).toEqual(["unchosen", "chosen", undefined]);
  expect(tones(row("dry_run"))).toEqual(["unchosen", "unchosen", undefined]);
});

test("a node's many instances fold into counts", () => {
  const instances = [row("succeeded", ["a"]), row("succeeded", ["a"]), row("waiting")];
  expect(withStates(drawing, instances).nodes[0]?.status).toEqual({
    kind: "instances",
    counts: { succeeded: 2, waiting: 1 },
    chosen: ["a"],
  });
});
