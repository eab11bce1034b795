import { Button, Select, Text, Title } from "@mantine/core";
import { IconListDetails } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { Link, useParams } from "react-router";

import { paths } from "@/shared/paths";
import { formatRange, parseDate } from "@/shared/time/format";
import { Pending } from "@/shared/ui/feedback";
import { Row, Toolbar } from "@/shared/ui/layout";
import { CountBadges } from "@/shared/ui/StateBadge";
import { parseId, useUrlState } from "@/shared/useUrlState";
import { useWorkspace } from "@/shared/workspace/context";

import { backfillQuery } from "../api";
import { LiveGraph } from "../graph/LiveGraph";
import { DateList } from "./DateList";

export function Component() {
  const workspace = useWorkspace();
  const { search, id, update } = useUrlState();
  const query = useQuery(backfillQuery(workspace.id, parseId(useParams().backfillId) ?? 0));
  const backfill = query.data;
  if (!backfill) return <Pending query={query} />;

  const { workflows, data_date_from: from, data_date_to: to } = backfill;
  const workflow = workflows.find((other) => other.id === id("workflow")) ?? workflows[0];
  const date = parseDate(search.get("data_date")) ?? from;
  const values = Object.entries(backfill.parameters).map(([name, value]) => `${name}=${value}`);
  const about = [`Data dates ${formatRange(from, to)}`, ...values].join(" · ");

  return (
    <>
      <Toolbar>
        <Title order={1} fz="md" style={{ whiteSpace: "nowrap" }}>
          Backfill {backfill.id}
          {workflows.length === 1 && ` of ${workflow?.name}`}
        </Title>
        {workflows.length > 1 && (
          <Select
            aria-label="Workflow"
            allowDeselect={false}
            data={workflows.map((other) => ({ value: String(other.id), label: other.name }))}
            value={String(workflow?.id)}
            onChange={(chosen) => update({ workflow: chosen, node: null, instance: null })}
          />
        )}
        <Text size="xs" c="dimmed" flex={1} truncate title={about}>
          {about}
        </Text>
        <div role="status" aria-label="Progress">
          {backfill.planning && "Planning… "}
          <CountBadges counts={backfill.counts} />
        </div>
        <Button
          component={Link}
          to={paths.instances(workspace.id, { backfill: backfill.id, when: "all" })}
          variant="subtle"
          color="gray"
          leftSection={<IconListDetails size={14} />}
        >
          All its instances
        </Button>
      </Toolbar>
      <Row>
        <DateList
          dates={backfill.dates}
          selected={date}
          onSelect={(data_date) => update({ data_date, instance: null })}
        />
        {workflow && (
          <LiveGraph
            key={`${backfill.id} ${workflow.id}`}
            filter={{ workflow: workflow.id, data_date: date, backfill: backfill.id }}
          />
        )}
      </Row>
    </>
  );
}
