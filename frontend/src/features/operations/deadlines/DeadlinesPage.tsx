import { Alert, Chip, Group, SegmentedControl } from "@mantine/core";
import { IconAlarm } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";

import { DEADLINE_STATUSES, type DeadlineStatus } from "@/shared/ui/DeadlineBadge";
import { Empty, Pending } from "@/shared/ui/feedback";
import { Scroll, Toolbar } from "@/shared/ui/layout";
import { useUrlState } from "@/shared/useUrlState";
import { useWorkspace } from "@/shared/workspace/context";

import { WorkflowFilter } from "../controls";
import { WithDrawer } from "../drawer/InstanceDrawer";
import { Pager } from "../Pager";
import { deadlinesQuery } from "./api";
import { DeadlineTable } from "./DeadlineTable";

const PAGE_SIZE = 50;
const STATUSES = Object.keys(DEADLINE_STATUSES) as DeadlineStatus[];
const PERIODS = [
  { value: "current", label: "Today and open" },
  { value: "past", label: "Met and missed" },
];

export function Component() {
  const { search, id, update } = useUrlState();
  const when = search.get("when") === "past" ? "past" : "current";
  const status = STATUSES.find((each) => each === search.get("status"));
  const workflow = id("workflow");
  const page = { limit: PAGE_SIZE, offset: ((id("page") ?? 1) - 1) * PAGE_SIZE };
  const query = useQuery(deadlinesQuery(useWorkspace().id, { when, status, workflow, ...page }));
  const { data } = query;

  return (
    <WithDrawer>
      <Toolbar>
        <SegmentedControl
          size="xs"
          aria-label="Period"
          data={PERIODS}
          value={when}
          onChange={(next) => update({ when: next, status: null, page: null })}
        />
        <WorkflowFilter />
        <Group gap={4} wrap="nowrap">
          {STATUSES.filter((each) => data?.counts[each] ?? each === status).map((each) => (
            <Chip
              key={each}
              size="xs"
              variant="outline"
              checked={each === status}
              onChange={(checked) => update({ status: checked ? each : null, page: null })}
            >
              {DEADLINE_STATUSES[each].label} ({data?.counts[each] ?? 0})
            </Chip>
          ))}
        </Group>
      </Toolbar>
      {data?.scheduler_alive === false && (
        <Alert color="red" m="sm">
          No scheduler is running, so these predictions are not kept up to date.
        </Alert>
      )}
      {!data ? (
        <Pending query={query} />
      ) : data.count ? (
        <>
          <Scroll>
            <DeadlineTable deadlines={data.results} />
          </Scroll>
          <Pager count={data.count} size={PAGE_SIZE} noun="deadline" />
        </>
      ) : (
        <Empty icon={IconAlarm} title="No deadlines here">
          {status || workflow
            ? "None matches these filters."
            : "To promise a time, select a node in Studio, fill in its Deadline tab, and publish. Off days and dry runs promise nothing."}
        </Empty>
      )}
    </WithDrawer>
  );
}
