import { describe, expect, test } from "vitest";

import { copyNodes, pasteNodes, readClip, writeClip } from "./clipboard";
import { deleteNodes, renameNode, updateNode } from "./edits";
import { parseOrdered, stringifyOrdered } from "./json";
import type { WorkflowDocument } from "./types";

const workflow = (name: string, keys: object) =>
  parseOrdered(JSON.stringify({ format: 1, workflow: name, ...keys })) as WorkflowDocument;

function paste(source: WorkflowDocument, names: string[], target = source, workspace = "home") {
  const clip = readClip(
    writeClip(copyNodes(source, { workspace: "home", workflow: source.workflow }, names)),
  );
  const pasted = pasteNodes(target, { workspace, workflow: target.workflow }, clip!);
  const copies = pasted.names.map((name) => [
    name,
    { ...pasted.document.nodes?.get(name), id: undefined },
  ]);
  return { ...pasted, copies: JSON.parse(stringifyOrdered(Object.fromEntries(copies))) as unknown };
}

const SOURCE = workflow("source", {
  nodes: {
    start: {},
    route: { id: "n1", after: ["start", "target/end"] },
    load: { after: ["source/route.go"], inputs: { rows: "start.rows", open: "" } },
  },
});

test("copies join each other, and keep the upstreams that were left behind", () => {
  const { copies, document } = paste(SOURCE, ["route", "load"]);
  expect(copies).toEqual({
    route_copy: { after: ["start", "target/end"] },
    load_copy: { after: ["route_copy.go"], inputs: { rows: "start.rows", open: "" } },
  });
  expect(document.nodes?.get("route_copy")?.id).toMatch(/^n\w{12}$/);
});

test("elsewhere, references are as long as they need to be", () => {
  const target = workflow("target", {});
  expect(paste(SOURCE, ["route"], target).copies).toEqual({
    route: { after: ["source/start", "end"] },
  });
  expect(paste(SOURCE, ["route"], target, "away").copies).toEqual({
    route: { after: ["home/source/start", "home/target/end"] },
  });
});

test("a copy is given what it inherited, where the target gives otherwise", () => {
  const job = { type: "shell", code: "echo ${path}" };
  const source = workflow("source", {
    schedule: { cycle: "hour" },
    parameters: { root: "/data", path: "${root}/in", unused: "1" },
    defaults: { retries: 2, owner: "ana", connection: "billing" },
    nodes: { job },
  });
  const target = workflow("target", { defaults: { owner: "ana", priority: 5, timeout: "1h" } });
  const { copies, differing } = paste(source, ["job"], target);
  const parameters = { root: "/data", path: "${root}/in" };
  expect(copies).toEqual({
    job: { ...job, retries: 2, priority: 0, schedule: { cycle: "hour" }, parameters },
  });
  expect(differing).toEqual(["timeout"]);
  expect(paste(source, ["job"]).copies).toEqual({ job_copy: job });
});

test("a copy is given the parameters that it reads from the environment, after its own", () => {
  const source = workflow("source", {
    parameters: { day: "1", region: "eu", reg: "unused" },
    nodes: {
      sh: { type: "shell", code: "load $1 $day ${region}", parameters: { first: "a" } },
      py: { type: "python", code: 'os.environ["day"]' },
    },
  });
  const { document } = paste(source, ["sh", "py"], workflow("target", {}));
  const names = (node: string) => [...(document.nodes?.get(node)?.parameters?.keys() ?? [])];
  expect(names("sh")).toEqual(["first", "day", "region"]);
  expect(names("py")).toEqual(["day"]);
});

describe("cut and paste", () => {
  const scope = { workspace: "home", workflow: "flow" };
  const whole = workflow("flow", {
    defaults: { previous_cycle: { nodes: ["cut"] } },
    nodes: {
      top: { id: "n1" },
      below: { id: "n2", after: ["flow/cut", "top"], previous_cycle: { nodes: ["cut"] } },
      reader: {
        ...{ id: "n3", type: "shell", code: "echo $x", dismissed_after: ["cut"] },
        inputs: { idle: "cut.a", x: "cut.b", y: "top.c" },
      },
      cut: { id: "n4", after: ["flow/top"] },
    },
  });
  const clip = readClip(writeClip(copyNodes(whole, scope, ["cut"])))!;
  const rest = deleteNodes(whole, scope, ["cut"]);

  test("give the same workflow back, to the letter", () => {
    expect(stringifyOrdered(pasteNodes(rest, scope, clip).document)).toBe(stringifyOrdered(whole));
  });

  test("respect what was edited in between", () => {
    const renamed = renameNode(renameNode(rest, scope, "top", "first"), scope, "below", "last");
    const edited = updateNode(renamed, "reader", { inputs: new Map([["x", "first.c"]]) });
    const { nodes } = pasteNodes(edited, scope, clip).document;
    expect(nodes?.get("cut")).toEqual({ id: "n4", after: ["first"] });
    expect(nodes?.get("last")?.after).toEqual(["flow/cut", "first"]);
    expect(Object.fromEntries(nodes?.get("reader")?.inputs ?? [])).toEqual({
      idle: "cut.a",
      x: "first.c",
    });
  });

  test("make a copy the second time, and in another workflow", () => {
    const again = pasteNodes(pasteNodes(rest, scope, clip).document, scope, clip).document;
    expect(again.nodes?.get("cut_copy")?.id).toMatch(/^n\w{12}$/);
    expect(again.nodes?.get("below")).toEqual(whole.nodes?.get("below"));
    const away = pasteNodes(workflow("other", {}), { ...scope, workflow: "other" }, clip).document;
    expect(away.nodes?.get("cut")?.id).toMatch(/^n\w{12}$/);
  });
});

test("text that is not a whole copy is refused", () => {
  const text = writeClip({ workspace: "home", document: SOURCE });
  expect(readClip(text)).not.toBeNull();
  for (const other of [
    "SELECT 1",
    "{}",
    text.slice(0, -9),
    text.replace('["source/route.go"]', "5"),
  ]) {
    expect(readClip(other)).toBeNull();
  }
});
