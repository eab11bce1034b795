import { expect, test } from "vitest";

import { bodyOf, withBody } from "./body";
import { renameNode } from "./edits";
import { applyFix } from "./fixes";
import { parseOrdered } from "./json";
import type { WorkflowDocument } from "./types";
import { usesValue } from "./uses";

const document = parseOrdered(
  JSON.stringify({
    format: 1,
    workflow: "flow",
    defaults: { retries: 3, connection: "warehouse" },
    nodes: {
      pages: {
        type: "do_while",
        repeat_while: "${fetch.outputs} != '' and ${dag.offset} < 5",
        collect: "fetch.outputs",
        body: {
          fetch: { type: "http", request: { url: "${base}/${dag.offset}" } },
          keep: { type: "sql", inputs: { page: "fetch.outputs" } },
        },
      },
    },
  }),
) as WorkflowDocument;

test("a rename in a body is followed by its nodes and by the loop's own keys", () => {
  const scope = { workspace: "main", workflow: "flow" };
  const body = renameNode(bodyOf(document, "pages"), scope, "fetch", "get");
  const loop = withBody(document, "pages", body).nodes?.get("pages");
  expect(loop?.repeat_while).toBe("${get.outputs} != '' and ${dag.offset} < 5");
  expect(loop?.collect).toBe("get.outputs");
  expect(loop?.body?.get("keep")?.inputs?.get("page")).toBe("get.outputs");
});

test("a body takes the defaults but for retries, and what it reads counts as read", () => {
  expect(bodyOf(document, "pages").defaults).toEqual({ connection: "warehouse" });
  const loop = document.nodes?.get("pages") ?? {};
  expect([usesValue(loop, "base"), usesValue(loop, "other")]).toEqual([true, false]);
});

test("a fix can give a body's node its first parameter", () => {
  const path = ["nodes", "pages", "body", "keep", "parameters", "day"];
  const mended = applyFix(document, { label: "Add", changes: [{ path, value: "" }] });
  expect(mended.nodes?.get("pages")?.body?.get("keep")?.parameters).toEqual(new Map([["day", ""]]));
});
