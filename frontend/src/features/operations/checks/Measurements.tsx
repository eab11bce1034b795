import { Anchor, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";

import type { InstanceDetail } from "@/shared/api/types";
import { type MeasuredRule, nodeMeasurementsQuery } from "@/shared/instances/measurements";
import { InstanceVerdicts, Verdicts } from "@/shared/instances/Verdicts";
import { Pending } from "@/shared/ui/feedback";
import { Section } from "@/shared/ui/layout";
import { useUrlState } from "@/shared/useUrlState";
import { useWorkspace } from "@/shared/workspace/context";

import { ChartBox, MeasurementChart } from "../charts";

// Drawing a plot is slow enough to be felt by the dozen.
const PLOTTED_AT_ONCE = 10;

const plot = (rule: MeasuredRule, place: number) =>
  rule.history[1] && <Plot rule={rule} atOnce={place < PLOTTED_AT_ONCE} />;

function Plot({ rule, atOnce }: { rule: MeasuredRule; atOnce: boolean }) {
  const { update } = useUrlState();
  const [asked, setAsked] = useState(false);
  return atOnce || asked ? (
    <ChartBox label={`${rule.rule} in each cycle`} height={116}>
      <MeasurementChart history={rule.history} onOpen={(instance) => update({ instance })} />
    </ChartBox>
  ) : (
    <Anchor component="button" size="xs" onClick={() => setAsked(true)}>
      Plot its cycles
    </Anchor>
  );
}

export function Measurements({ instance }: { instance: InstanceDetail }) {
  return <InstanceVerdicts instance={instance} below={plot} />;
}

export function NodeMeasurements({ node }: { node: number }) {
  const query = useQuery(nodeMeasurementsQuery(useWorkspace().id, node));
  if (!query.data) return <Pending query={query} />;
  const { rules } = query.data;
  return rules[0] ? (
    <Section title="Checks" hint={`Its latest cycle, of data date ${rules[0].data_date}.`}>
      <Verdicts rules={rules} below={plot} />
    </Section>
  ) : (
    <Text size="xs" c="dimmed">
      The values of its rules appear here once it has run.
    </Text>
  );
}
