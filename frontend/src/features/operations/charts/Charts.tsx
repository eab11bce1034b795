/** The charts. Their library is large, so they are fetched when the first is shown. */

import "@mantine/charts/styles.layer.css";

import { BarChart, LineChart } from "@mantine/charts";

import type { Instance, Overview } from "@/shared/api/types";
import { formatSeconds, formatTime } from "@/shared/time/format";

const HOUR_MS = 3_600_000;

export function ProgressChart({ overview, timezone }: { overview: Overview; timezone: string }) {
  const { today, yesterday } = overview;
  const [start, end] = [Date.parse(overview.day_start), Date.parse(overview.day_end)];
  const hours = Array.from({ length: (end - start) / HOUR_MS + 1 }, (_, hour) => ({
    at: start + hour * HOUR_MS,
    Today: today.done_by_hour[hour],
    Yesterday: yesterday.done_by_hour[hour],
  }));
  const now = {
    at: Date.parse(overview.now),
    Today: today.done_by_now,
    Yesterday: yesterday.done_by_now,
  };
  // The tooltip asks for its label before it has one.
  const time = (at: unknown) => formatTime(Number(at ?? start), timezone, { date: false });

  return (
    <LineChart
      h="100%"
      data={[...hours, now].toSorted((a, b) => a.at - b.at)}
      dataKey="at"
      series={[
        { name: "Yesterday", color: "var(--edge)", strokeDasharray: "4 4" },
        { name: "Today", color: "var(--accent)" },
      ]}
      curveType="linear"
      withDots={false}
      withLegend
      legendProps={{ verticalAlign: "top", height: 28 }}
      xAxisProps={{
        type: "number",
        domain: [start, end],
        ticks: hours.filter((_, hour) => hour % 4 === 0).map(({ at }) => at),
        tickFormatter: time,
      }}
      yAxisProps={{
        allowDecimals: false,
        width: 44,
        domain: [0, Math.max(today.total, yesterday.total, 1)],
      }}
      tooltipProps={{ labelFormatter: time }}
    />
  );
}

export function DurationChart({
  runs,
  onOpen,
}: {
  runs: Instance[];
  onOpen: (id: number) => void;
}) {
  const data = runs.map(({ scheduled_at, timezone, state, started_at, finished_at }) => ({
    at: formatTime(scheduled_at, timezone),
    [state]: (Date.parse(finished_at ?? "") - Date.parse(started_at ?? "")) / 1000,
  }));
  return (
    <BarChart
      h="100%"
      type="stacked"
      data={data}
      dataKey="at"
      series={[
        { name: "succeeded", label: "Succeeded", color: "var(--good)" },
        { name: "failed", label: "Failed", color: "var(--bad)" },
      ]}
      maxBarWidth={24}
      valueFormatter={formatSeconds}
      xAxisProps={{ tickFormatter: (at: string) => at.slice(5, 16), minTickGap: 24 }}
      yAxisProps={{ width: 68 }}
      barChartProps={{
        style: { cursor: "pointer" },
        onClick: ({ activeIndex }) => {
          const run = runs[Number(activeIndex ?? NaN)];
          if (run) onOpen(run.id);
        },
      }}
    />
  );
}
