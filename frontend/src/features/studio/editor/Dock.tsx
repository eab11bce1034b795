/** What lies under the canvas: the problems, the preview, or a test run. */

import { Tabs, Text } from "@mantine/core";
import { IconChevronDown, IconChevronUp } from "@tabler/icons-react";
import { type ReactNode, use, useState } from "react";

import { plural } from "@/shared/plural";
import { IconButton } from "@/shared/ui/IconButton";
import { useUrlState } from "@/shared/useUrlState";
import { useCan } from "@/shared/workspace/context";

import { applyFix } from "../document/fixes";
import { CheckContext, useEditor, useProblems } from "./context";
import classes from "./dock.module.css";
import { ProblemList } from "./ProblemList";

const PANELS = ["problems", "preview", "test"] as const;

type Panel = (typeof PANELS)[number];

export function usePanel() {
  const { search, update } = useUrlState();
  const panel = PANELS.find((name) => name === search.get("panel")) ?? "problems";
  return [
    panel,
    (next: Panel) => update({ panel: next === "problems" ? null : next }, { replace: true }),
  ] as const;
}

export function Dock(panels: Record<Exclude<Panel, "problems">, ReactNode>) {
  const [panel, setPanel] = usePanel();
  const [large, setLarge] = useState(false);
  return (
    <Tabs
      component="section"
      aria-label="Problems and results"
      variant="none"
      classNames={classes}
      value={panel}
      onChange={(value) => setPanel(value as Panel)}
      data-large={large ? "" : undefined}
    >
      <div className={classes.bar}>
        <Tabs.List>
          <Tabs.Tab value="problems">
            Problems <ProblemCount />
          </Tabs.Tab>
          <Tabs.Tab value="preview">Preview</Tabs.Tab>
          <Tabs.Tab value="test">Test run</Tabs.Tab>
        </Tabs.List>
        <IconButton
          label={large ? "Make the panel smaller" : "Make the panel larger"}
          icon={large ? IconChevronDown : IconChevronUp}
          size="sm"
          onClick={() => setLarge(!large)}
        />
      </div>
      <Tabs.Panel value={panel} data-panel={panel}>
        {panel === "problems" ? <Problems /> : panels[panel]}
      </Tabs.Panel>
    </Tabs>
  );
}

function ProblemCount() {
  const { check, error } = use(CheckContext);
  const problems = useProblems();
  const errors = problems.filter(({ severity }) => severity === "error").length;
  const warnings = problems.length - errors;
  const counts = [errors && plural(errors, "error"), warnings && plural(warnings, "warning")];
  const summary = counts.filter(Boolean).join(", ") || (check ? "None" : "Checking…");
  return (
    <Text
      span
      inherit
      fw={400}
      ml={4}
      c={errors || error ? "var(--bad)" : warnings ? "var(--warn)" : "dimmed"}
    >
      {error ? `Not checked. ${error.message}` : summary}
    </Text>
  );
}

function Problems() {
  const { current } = use(CheckContext);
  const reveal = useEditor((state) => state.reveal);
  const edit = useEditor((state) => state.edit);
  const canEdit = useCan("edit");
  return (
    <ProblemList
      problems={useProblems()}
      onPick={({ path }) => reveal(path)}
      onFix={canEdit ? ({ fix }) => fix && edit((document) => applyFix(document, fix)) : undefined}
      stale={!current}
    />
  );
}
