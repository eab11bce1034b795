import "@mantine/charts/styles.layer.css";

import { LineChart } from "@mantine/charts";
import { Paper, Text } from "@mantine/core";

import { type Measurement, verdictOf, VERDICTS } from "@/shared/instances/measurements";
import { formatTime } from "@/shared/time/format";

const BOUND = { color: "var(--edge)", strokeDasharray: "4 4" };
const brief = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 3 });

interface DotProps {
  cx?: number;
  cy?: number;
  index?: number;
  dataKey?: unknown;
}

interface Props {
  history: Measurement[];
  onOpen: (id: number) => void;
}

export function MeasurementChart({ history, onOpen }: Props) {
  const byTime = new Set(history.map(({ data_date }) => data_date)).size < history.length;
  const data = history.map((each) => ({
    ...each,
    at: byTime ? formatTime(each.scheduled_at, each.timezone) : each.data_date,
  }));

  function dot({ cx, cy, index = 0, dataKey }: DotProps) {
    const point = history[index];
    if (!point || cx === undefined) return <g key={index} />;
    if (dataKey === "low" || dataKey === "high") {
      // A line needs two points.
      const beside = history[index - 1]?.[dataKey] ?? history[index + 1]?.[dataKey] ?? null;
      const alone = point[dataKey] !== null && beside === null;
      const d = alone ? `M${cx - 10} ${cy}h20` : undefined;
      return <path key={index} d={d} stroke={BOUND.color} strokeDasharray="4 4" />;
    }
    const verdict = verdictOf(point);
    const { color } = VERDICTS[verdict];
    // What could not be measured has no height, so it is marked at the top.
    const y = point.value === null ? 12 : (cy ?? 0);
    const shapes = {
      passed: <circle cx={cx} cy={y} r={2} fill="var(--accent)" />,
      warned: <path d={`M${cx} ${y - 5}l5 9h-10z`} fill={color} />,
      failed: <path d={`M${cx - 4} ${y - 4}l8 8m0-8l-8 8`} stroke={color} strokeWidth={2.5} />,
    };
    return (
      <g key={index} data-verdict={verdict}>
        {shapes[verdict]}
      </g>
    );
  }

  function tooltip({ label }: { label?: unknown }) {
    const point = data.find(({ at }) => at === label);
    if (!point) return null;
    return (
      <Paper withBorder shadow="sm" p={6} maw={260}>
        <Text size="xs" fw={600}>
          {byTime ? "Scheduled" : "Data date"} {point.at} · {VERDICTS[verdictOf(point)].word}
        </Text>
        <Text size="xs">{point.message}</Text>
      </Paper>
    );
  }

  return (
    <LineChart
      h="100%"
      pt={8}
      data={data}
      dataKey="at"
      series={[
        { name: "low", ...BOUND },
        { name: "high", ...BOUND },
        { name: "value", color: "var(--accent)" },
      ]}
      curveType="linear"
      connectNulls={false}
      strokeWidth={1.5}
      gridAxis="none"
      lineProps={{ dot, activeDot: false }}
      xAxisProps={{
        tickFormatter: (at: string) => at.slice(5, 16),
        minTickGap: 24,
        height: 28,
        padding: { left: 8, right: 8 },
      }}
      yAxisProps={{
        width: 44,
        tickCount: 3,
        domain: ["auto", "auto"],
        allowDecimals: history.some(({ value }) => !Number.isInteger(value ?? 0)),
        padding: { top: 6, bottom: 6 },
        tickFormatter: (value: number) => brief.format(value),
      }}
      tooltipProps={{ content: tooltip, position: undefined }}
      lineChartProps={{
        style: { cursor: "pointer" },
        onClick: ({ activeIndex }) => {
          const point = history[Number(activeIndex ?? NaN)];
          if (point) onOpen(point.instance_id);
        },
      }}
    />
  );
}
