import { Group, RangeSlider, Text, VisuallyHidden } from "@mantine/core";
import { useInterval } from "@mantine/hooks";
import { useState } from "react";
import { Navigate } from "react-router";

import type { Instance } from "@/shared/api/types";
import { useLiveInstances } from "@/shared/live/instances";
import { paths } from "@/shared/paths";
import { currentDataDate, formatSeconds, formatTime } from "@/shared/time/format";
import { Scroll } from "@/shared/ui/layout";
import { NodeIcon } from "@/shared/ui/nodeTypes";
import { StateBadge } from "@/shared/ui/StateBadge";
import { stateDetail, STATES } from "@/shared/ui/states";
import { useUrlState } from "@/shared/useUrlState";
import { useVisibleRows } from "@/shared/useVisibleRows";
import { useWorkspace } from "@/shared/workspace/context";

import { MatchedInstances } from "../instances/MatchedInstances";
import { type Span, spansOf, ticksBetween } from "./spans";
import classes from "./timeline.module.css";

const ROW_HEIGHT = 28;
const DAY_MS = 86_400_000;
const LEGEND = ["waiting", "queued", "running", "succeeded", "failed", "dry_run"] as const;

export function Component() {
  const { id, timezone } = useWorkspace();
  if (useUrlState().search.size === 0) {
    return (
      <Navigate
        to={paths.timeline(id, { data_date: currentDataDate(timezone), when: "due" })}
        replace
      />
    );
  }
  return (
    <MatchedInstances ordering="scheduled_at">
      {(instances, key) => <Timeline key={key} rows={instances} />}
    </MatchedInstances>
  );
}

const describe = ({ state, from, to }: Span) =>
  `${STATES[state].label} ${formatSeconds((to - from) / 1000)}`;

function Timeline({ rows }: { rows: Instance[] }) {
  const { timezone } = useWorkspace();
  const { id, update } = useUrlState();
  const [now, setNow] = useState(Date.now);
  useInterval(() => setNow(Date.now()), 1000, { autoInvoke: true });
  const [zoom, setZoom] = useState<[number, number]>([0, 1]);

  const lines = useLiveInstances(rows).map((instance) => ({
    instance,
    spans: spansOf(instance, now),
  }));
  const { scroller, visible, above, below } = useVisibleRows(lines, ROW_HEIGHT);
  const moments = lines.flatMap(({ spans }) => spans.flatMap(({ from, to }) => [from, to]));
  const first = moments.length ? Math.min(...moments) : now;
  const length = Math.max(Math.max(first, ...moments) - first, 1000) * 1.02;
  const [from, to] = [first + zoom[0] * length, first + zoom[1] * length];
  const place = (moment: number) => (100 * (moment - from)) / (to - from);
  const words = { date: to - from > DAY_MS, seconds: to - from < 600_000 };
  const ticks = ticksBetween(from, to, id("instance") || words.date ? 5 : 9);

  return (
    <>
      <div className={classes.head}>
        <Text size="xs" c="dimmed">
          Zoom
        </Text>
        <RangeSlider
          size="xs"
          min={0}
          max={1}
          step={0.001}
          minRange={0.002}
          label={(part) => formatTime(first + part * length, timezone, { ...words, seconds: true })}
          thumbFromLabel="Start of the view"
          thumbToLabel="End of the view"
          value={zoom}
          onChange={setZoom}
        />
        <span />
        <div className={classes.axis}>
          {ticks.map((tick) => (
            <time key={tick} style={{ left: `${place(tick)}%` }}>
              {formatTime(tick, timezone, words)}
            </time>
          ))}
        </div>
      </div>
      <Scroll
        ref={scroller}
        role="group"
        aria-label="Timeline"
        style={{ scrollbarGutter: "stable" }}
      >
        <div style={{ paddingTop: above, paddingBottom: below }}>
          {visible.map(({ instance, spans }) => (
            <button
              key={instance.id}
              className={classes.row}
              style={{ height: ROW_HEIGHT }}
              aria-current={instance.id === id("instance")}
              onClick={() => update({ instance: instance.id })}
            >
              <span className={classes.name} title={`${instance.workflow}/${instance.node}`}>
                <NodeIcon type={instance.node_type} size={18} />
                <Text span inherit truncate flex={1}>
                  {instance.node}
                </Text>
                <Text span fz={11.5} c="dimmed">
                  {formatTime(instance.scheduled_at, instance.timezone, {
                    date: instance.backfill_id !== null,
                  })}
                </Text>
              </span>
              <span className={classes.track}>
                <VisuallyHidden>{spans.map(describe).join(", ")}</VisuallyHidden>
                {ticks.map((tick) => (
                  <i key={tick} style={{ left: `${place(tick)}%` }} />
                ))}
                {spans.length === 0 && (
                  <StateBadge state={instance.state} detail={stateDetail(instance)} />
                )}
                {spans.map((span) => (
                  <b
                    key={span.state}
                    data-state={span.state}
                    title={describe(span)}
                    style={{
                      left: `${place(span.from)}%`,
                      width: `${place(span.to) - place(span.from)}%`,
                    }}
                  />
                ))}
              </span>
            </button>
          ))}
        </div>
      </Scroll>
      <Group className={classes.legend} gap="md">
        {LEGEND.map((state) => (
          <span key={state}>
            <b data-state={state} /> {STATES[state].label}
          </span>
        ))}
      </Group>
    </>
  );
}
