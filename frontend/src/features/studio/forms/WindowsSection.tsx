import { Checkbox, Group, NumberInput, Paper, Select, Stack } from "@mantine/core";
import { useState } from "react";

import { Section } from "@/shared/ui/layout";

import { connect, edgesOf, isSameCycle, windowOn } from "../document/edges";
import { patched, updateNode } from "../document/edits";
import type { EdgeWindow } from "../document/types";
import { lastDays } from "../document/windows";
import { useEditor } from "../editor/context";
import { asNumber, useNodeForm } from "./useForm";

const FEW = 6;
const USUAL = "usual";
const LAST_DAYS = "last_7_days";
const SPANS = [
  { value: USUAL, label: "The same cycle" },
  { value: "latest_run", label: "Its latest real run" },
  { value: "yesterday", label: "Yesterday" },
  { value: LAST_DAYS, label: "The last days" },
  { value: "month_so_far", label: "This month so far" },
  { value: "previous_month", label: "The previous month" },
];
const NEEDS = [
  { value: "all", label: "All of them" },
  { value: "any", label: "Any one" },
];
const DATES = [
  { value: "scheduled", label: "Scheduled date" },
  { value: "data", label: "Data date" },
];

export function WindowsSection({ name, upstreams }: { name: string; upstreams: string[] }) {
  const { node } = useNodeForm(name);
  const scope = useEditor((state) => state.scope);
  const [picked, pick] = useState<string | null>(null);
  const isFew = upstreams.length <= FEW;
  const shown = upstreams.filter((each) => isFew || each === picked || windowOn(node, scope, each));
  return (
    <Section
      title="Windows"
      hint="Which instances of each upstream it waits for. Preview lists those that count."
    >
      {shown.map((source) => (
        <WindowFields key={source} name={name} source={source} />
      ))}
      {!isFew && (
        <Select
          aria-label="Choose an upstream for a window"
          placeholder="Choose an upstream"
          searchable
          limit={60}
          data={upstreams}
          value={picked}
          onChange={pick}
        />
      )}
    </Section>
  );
}

function WindowFields({ name, source }: { name: string; source: string }) {
  const { node, edit, set, field } = useNodeForm(name);
  const scope = useEditor((state) => state.scope);
  const [reference, window] = windowOn(node, scope, source) ?? [source];
  const put = (changes: Partial<EdgeWindow>) =>
    set({
      windows: new Map(node.windows).set(reference, patched(window ?? { over: "" }, changes)),
    });
  const days = window && lastDays(window);

  function remove() {
    const windows = new Map(node.windows);
    windows.delete(reference);
    edit((document) => {
      const rest = updateNode(document, name, { windows: windows.size ? windows : undefined });
      const remains = edgesOf(rest, scope).some(
        (edge) => edge.source === source && edge.target === name && isSameCycle(edge),
      );
      return remains ? rest : connect(rest, scope, { source, target: name, branch: null });
    });
  }

  return (
    <Paper
      component={Stack}
      role="group"
      aria-label={`Window on ${source}`}
      withBorder
      p="xs"
      bg="var(--sunken)"
      gap="xs"
    >
      <Group grow gap="xs" align="start">
        <Select
          label={source}
          classNames={{ label: "mono" }}
          allowDeselect={false}
          data={SPANS}
          value={days == null ? (window?.over ?? USUAL) : LAST_DAYS}
          onChange={(over) => (over && over !== USUAL ? put({ over }) : remove())}
          {...field("windows", reference)}
        />
        {days != null && (
          <NumberInput
            label="Days"
            allowDecimal={false}
            allowNegative={false}
            value={days || ""}
            onChange={(value) => put({ over: `last_${asNumber(value) ?? 0}_days` })}
          />
        )}
      </Group>
      {window && window.over !== "latest_run" && (
        <Group grow gap="xs">
          <Select
            label="Must succeed"
            allowDeselect={false}
            data={NEEDS}
            value={window.need ?? "all"}
            onChange={(need) => put({ need: need === "any" ? need : undefined })}
          />
          <Select
            label="Count days by"
            allowDeselect={false}
            data={DATES}
            value={window.dates ?? "scheduled"}
            onChange={(dates) => put({ dates: dates ?? undefined })}
          />
        </Group>
      )}
      {window && (
        <Checkbox
          label="Run even if it holds no instance"
          checked={window.if_empty === "run"}
          onChange={(event) => put({ if_empty: event.currentTarget.checked ? "run" : undefined })}
        />
      )}
    </Paper>
  );
}
