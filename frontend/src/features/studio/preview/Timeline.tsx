import { Group, Text } from "@mantine/core";
import type { MouseEvent } from "react";

import type { InstancePreview, Preview } from "@/shared/api/types";
import { Scroll } from "@/shared/ui/layout";
import { NodeIcon } from "@/shared/ui/nodeTypes";
import { useVisibleRows } from "@/shared/useVisibleRows";

import classes from "./preview.module.css";

type Row = Preview["nodes"][number];

export interface Picked {
  node: string;
  at: string | undefined;
}

interface Props {
  preview: Preview;
  picked: Picked | undefined;
  /** What the picked instance waits for. */
  waits: InstancePreview["waits_for"];
  onPick: (picked: Picked) => void;
}

const ROW_HEIGHT = 26;
const HOUR_MS = 3_600_000;

function kindOf({ dry_run, earliest_start }: Row["instances"][number], row: Row) {
  if (row.frozen || earliest_start === null) return "blocked";
  return dry_run ? "dry" : "runs";
}

/** A day from left to right, with a row for each node and a dot for each instance. */
export function Timeline({ preview, picked, waits, onPick }: Props) {
  const { scroller, visible, above, below } = useVisibleRows(preview.nodes, ROW_HEIGHT);
  const start = Date.parse(preview.starts_at);
  const length = Date.parse(preview.ends_at) - start;
  const x = (moment: string | number) =>
    `${(100 * (new Date(moment).getTime() - start)) / length}%`;
  const ticks = Array.from(
    { length: Math.ceil(length / HOUR_MS / 3) },
    (_, index) => start + index * 3 * HOUR_MS,
  );
  const clock = new Intl.DateTimeFormat("sv-SE", {
    timeStyle: "short",
    timeZone: preview.timezone,
  });

  function pick(row: Row, event: MouseEvent<HTMLElement>) {
    const box = event.currentTarget.lastElementChild?.getBoundingClientRect() ?? new DOMRect();
    // A key press has no place, and lands left of the first instance.
    const wanted = start + (length * (event.clientX - box.x)) / box.width;
    const distance = (at: string) => Math.abs(Date.parse(at) - wanted);
    const times = row.instances.map(({ scheduled_at }) => scheduled_at);
    onPick({ node: row.name, at: times.toSorted((a, b) => distance(a) - distance(b))[0] });
  }

  return (
    <Scroll ref={scroller} role="group" aria-label="Timeline">
      <div className={classes.axis}>
        <span>Scheduled time, {preview.timezone}</span>
        <svg className={classes.track} aria-hidden>
          {ticks.map((tick) => (
            <text key={tick} x={x(tick)} y={15} textAnchor="middle">
              {clock.format(tick)}
            </text>
          ))}
        </svg>
      </div>
      <div style={{ paddingTop: above, paddingBottom: below }}>
        {visible.map((row) => {
          const { name, instances } = row;
          const radius = instances.length > 100 ? 1.5 : 4;
          const own =
            picked?.node === name
              ? instances.find((each) => each.scheduled_at === picked.at)
              : undefined;
          const delayed = [own ?? (instances.length === 1 ? instances[0] : undefined)].find(
            (each) =>
              each?.earliest_start &&
              Date.parse(each.earliest_start) > Date.parse(each.scheduled_at),
          );
          const awaited = waits
            .flatMap(({ node, times }) => (node === name ? times : []))
            .filter((at) => Date.parse(at) >= start);
          return (
            <button
              key={name}
              className={classes.row}
              style={{ height: ROW_HEIGHT }}
              aria-label={`${name}, ${row.summary}`}
              aria-pressed={picked?.node === name}
              data-faded={
                row.external || instances.every(({ dry_run }) => dry_run) ? "" : undefined
              }
              onClick={(event) => pick(row, event)}
            >
              <Group component="span" gap={6} wrap="nowrap" pr="md">
                <NodeIcon type={row.type} size={18} />
                <Text span inherit truncate title={name}>
                  {name}
                </Text>
              </Group>
              <svg className={classes.track} aria-hidden>
                {ticks.map((tick) => (
                  <line key={tick} x1={x(tick)} x2={x(tick)} y2="100%" />
                ))}
                {delayed?.earliest_start && (
                  <>
                    <line
                      data-delay
                      x1={x(delayed.scheduled_at)}
                      x2={x(delayed.earliest_start)}
                      y1="50%"
                      y2="50%"
                    />
                    <circle data-kind="start" cx={x(delayed.earliest_start)} cy="50%" r={3.5} />
                  </>
                )}
                {instances.map((each) => (
                  <circle
                    key={each.scheduled_at}
                    data-kind={kindOf(each, row)}
                    cx={x(each.scheduled_at)}
                    cy="50%"
                    r={radius}
                  />
                ))}
                {awaited.map((at, index) => (
                  <circle key={index} data-kind="awaited" cx={x(at)} cy="50%" r={radius + 2.5} />
                ))}
                {own && <circle data-kind="picked" cx={x(own.scheduled_at)} cy="50%" r={7} />}
              </svg>
            </button>
          );
        })}
      </div>
    </Scroll>
  );
}
