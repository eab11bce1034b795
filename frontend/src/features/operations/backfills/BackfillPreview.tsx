import { Alert, Anchor, Checkbox, ScrollArea, Stack, Text } from "@mantine/core";

import type { BackfillPreview as Preview } from "@/shared/api/types";
import { plural } from "@/shared/plural";
import { formatRange, formatSeconds, scheduledDateOf } from "@/shared/time/format";
import { Section } from "@/shared/ui/layout";
import { useVisibleRows } from "@/shared/useVisibleRows";

import lists from "../actions/actions.module.css";
import { BranchChoice } from "../controls";
import { FailedInRange } from "./FailedInRange";

interface Props {
  preview: Preview;
  /** The nodes that were ticked here, each with its checkbox's label. */
  added: Map<number, string>;
  decisions: Record<string, string[]>;
  someHours: boolean;
  /** The names that have been given a value for this run. */
  given: string[];
  onAdd: (added: Map<number, string>) => void;
  onDecide: (decisions: Record<string, string[]>) => void;
  onUseDate: (dataDate: string) => void;
}

const CAUSES = { rerun_never: "which is marked never to be rerun", manual: "a manual node" };
const ROW_HEIGHT = 28;

export function BackfillPreview({
  preview,
  someHours,
  given,
  decisions,
  onDecide,
  onUseDate,
  ...adding
}: Props) {
  const { instance_count, date_count, between_count } = preview;
  const facts = [
    `Scheduled ${formatRange(preview.scheduled_date_from, preview.scheduled_date_to)}. They do not wait for the clock.`,
    preview.chained && "Each date waits for the one before.",
    someHours &&
      "Other hours are not waited for, so only a limit on dates at a time keeps dates in order.",
    between_count > 0 &&
      `That includes dry runs of ${plural(between_count, "node")} that it does not run, to keep the order.`,
    estimate(preview),
  ];
  return (
    <>
      <Section
        title={`${plural(instance_count, "instance")} on ${plural(date_count, "data date")}`}
        hint={facts.filter(Boolean).join(" ")}
      >
        {preview.nodes.length > 0 && <Nodes nodes={preview.nodes} />}
        <ScrollArea.Autosize mah={130} type="auto">
          {preview.nodes.map((node) => (
            <WhyNotRun key={node.id} node={node} onUseDate={onUseDate} />
          ))}
        </ScrollArea.Autosize>
      </Section>
      {preview.future_date_count > 0 && (
        <Alert color="yellow" p="xs">
          The day of {plural(preview.future_date_count, "data date")} has not come. It runs now all
          the same.
        </Alert>
      )}
      {preview.calendar_gaps.map((gap) => (
        <Alert key={gap} color="yellow" p="xs">
          {gap}
        </Alert>
      ))}
      {preview.unread_parameters.map((name) => (
        <Alert key={name} color="yellow" p="xs">
          None of these nodes reads the parameter <b>{name}</b>.
        </Alert>
      ))}
      {preview.missing_inputs
        .filter(({ name }) => !given.includes(name))
        .map(({ node, name, reference, date_count }) => (
          <Alert key={`${node} ${name}`} color="red" p="xs">
            If it runs, <b>{node}</b> will fail on {plural(date_count, "data date")}: its input{" "}
            {name} comes from {reference}, which has no run on record. Backfill that too, or give{" "}
            {name} a value.
          </Alert>
        ))}
      {preview.undecided.map(({ id, node, branches, date_count, first_data_date }) => (
        <BranchChoice
          key={id}
          label={`Which branches of ${node ?? "a node in another workspace"} hold?`}
          description={`It is not part of this, and has no decision on record for ${plural(date_count, "data date")} from ${first_data_date}. To have it decide each date, add it.`}
          branches={branches}
          value={decisions[id]}
          onChange={(chosen) => onDecide({ ...decisions, [id]: chosen })}
        />
      ))}
      <FailedInRange preview={preview} />
      <Additions preview={preview} {...adding} />
    </>
  );
}

function estimate({ estimated_seconds: seconds, unmeasured_count: unmeasured }: Preview): string {
  if (seconds === null) return "None of it has succeeded before, so there is no estimate.";
  const without = unmeasured ? `, without ${plural(unmeasured, "node")} that never succeeded` : "";
  return `Estimated ${formatSeconds(Math.ceil(seconds))} with free slots${without}.`;
}

function Nodes({ nodes }: { nodes: Preview["nodes"] }) {
  const { scroller, visible, above, below } = useVisibleRows(nodes, ROW_HEIGHT);
  return (
    <div ref={scroller} className={lists.list} tabIndex={0}>
      <ul style={{ paddingTop: above, paddingBottom: below }}>
        {visible.map(({ id, node, instance_count, off_day_count }) => (
          <li key={id} style={{ height: ROW_HEIGHT }}>
            <Text inherit fw={550} truncate title={node}>
              {node}
            </Text>
            <span>{plural(instance_count, "instance")}</span>
            <Text inherit c="dimmed">
              {off_day_count > 0 && `${plural(off_day_count, "dry run")} on off days`}
            </Text>
          </li>
        ))}
      </ul>
    </div>
  );
}

function WhyNotRun({
  node,
  onUseDate,
}: { node: Preview["nodes"][number] } & Pick<Props, "onUseDate">) {
  const { mode, real_data_dates: real } = node;
  const better = [node.previous_real_data_date ?? [], node.next_real_data_date ?? []].flat();
  if (mode === "normal" && !real) return null;
  const both = (date: string) => `${date} (scheduled ${scheduledDateOf(date)})`;
  const unlisted = node.real_date_count - (real?.length ?? 0);
  return (
    <Text size="xs" mb={4} c={mode !== "normal" || !real?.length ? "var(--warn)" : undefined}>
      <b>{node.node}</b>{" "}
      {mode === "frozen" ? (
        "is frozen: it will not run, and what is below it will wait."
      ) : mode === "dry_run" ? (
        "is in dry-run mode, so it will not run."
      ) : real?.length ? (
        `really runs only for data date ${real.map(both).join(", ")}${unlisted > 0 ? ` and ${unlisted} more` : ""}.`
      ) : (
        <>
          has only off days here{node.off_day_cause && ` (${node.off_day_cause})`}, so it will not
          run.{" "}
          {better.map((date) => (
            <Anchor
              key={date}
              component="button"
              type="button"
              inherit
              mr="xs"
              onClick={() => onUseDate(date)}
            >
              Use data date {both(date)}
            </Anchor>
          ))}
        </>
      )}
    </Text>
  );
}

// More than these are chosen all together, or by name.
const MOST_OFFERED = 300;

function Additions({ preview, added, onAdd }: Pick<Props, "preview" | "added" | "onAdd">) {
  const below = new Map(
    preview.downstream.map(({ id, node, by_name_only }) => [
      id,
      by_name_only ? `${node}, which runs only when chosen` : node,
    ]),
  );
  const usual = preview.downstream.filter((node) => !node.by_name_only).map(({ id }) => id);
  // Once it is ticked, the preview no longer lists a node as left out.
  const heldBack = new Map([
    ...preview.left_out.map(
      ({ id, node, cause }) => [id, `Include ${node}, ${CAUSES[cause]}`] as const,
    ),
    ...[...added].filter(([id]) => !below.has(id)),
  ]);

  function set(ids: number[], labels: Map<number, string>, wanted: boolean) {
    const next = new Map(added);
    for (const id of ids) {
      if (wanted) next.set(id, labels.get(id) ?? "");
      else next.delete(id);
    }
    onAdd(next);
  }
  const box = (labels: Map<number, string>) => (id: number) => (
    <Checkbox
      key={id}
      label={labels.get(id)}
      checked={added.has(id)}
      onChange={({ target }) => set([id], labels, target.checked)}
    />
  );
  const all = usual.length > 0 && usual.every((id) => added.has(id));

  return (
    <>
      {[...heldBack.keys()].toSorted((a, b) => a - b).map(box(heldBack))}
      {below.size > 0 && (
        <Section title="Downstream">
          {usual.length > 1 && (
            <Checkbox
              label={`All ${usual.length.toLocaleString("en")}`}
              checked={all}
              indeterminate={!all && usual.some((id) => added.has(id))}
              onChange={() => set(usual, below, !all)}
            />
          )}
          <ScrollArea.Autosize mah={200} type="auto">
            <Stack gap={6}>{[...below.keys()].slice(0, MOST_OFFERED).map(box(below))}</Stack>
          </ScrollArea.Autosize>
        </Section>
      )}
    </>
  );
}
