import { Button, Group } from "@mantine/core";
import { IconChevronDown, IconDownload, IconListDetails } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";

import type { Instance } from "@/shared/api/types";
import { atLeast } from "@/shared/plural";
import { Empty, Pending } from "@/shared/ui/feedback";
import { Toolbar } from "@/shared/ui/layout";
import { CountBadges } from "@/shared/ui/StateBadge";
import { useUrlState } from "@/shared/useUrlState";
import { useCan, useWorkspace } from "@/shared/workspace/context";

import { ActionMenu } from "../actions/ActionMenu";
import { VERB_NAMES } from "../actions/verbs";
import {
  countsQuery,
  exportUrl,
  instancesQuery,
  MOST_COUNTED,
  mostCountedOn,
  PAGE_SIZE,
} from "../api";
import { usePublishedWorkflows } from "../controls";
import { WithDrawer } from "../drawer/InstanceDrawer";
import type { InstanceFilter, Ordering } from "../filters";
import { NothingPublished } from "../NothingPublished";
import { Pager } from "../Pager";
import { InstanceFilters } from "./InstanceFilters";
import { useInstanceFilter } from "./useInstanceFilter";

interface Props {
  ordering?: Ordering;
  /** `key` changes with the filter and the page. */
  children: (instances: Instance[], key: string) => ReactNode;
}

/** The filters, a page of what they match, and what can be done with all of it. */
export function MatchedInstances({ ordering, children }: Props) {
  const { filter, period } = useInstanceFilter();
  const page = useUrlState().id("page") ?? 1;
  const query = useQuery(
    instancesQuery(useWorkspace().id, filter, page, ordering ?? period.ordering),
  );
  const { data } = query;
  return (
    <>
      <InstanceFilters />
      <WithDrawer>
        {!data ? (
          <Pending query={query} />
        ) : data.count === 0 ? (
          <NoInstances />
        ) : data.results.length === 0 ? (
          <Empty icon={IconListDetails} title="This page is past the end of the list">
            Choose an earlier one below.
          </Empty>
        ) : (
          <>
            <AllMatched filter={filter} count={data.count} />
            {children(data.results, JSON.stringify([filter, page]))}
          </>
        )}
        {data && (
          <Pager count={data.count} most={mostCountedOn(page)} size={PAGE_SIZE} noun="instance" />
        )}
      </WithDrawer>
    </>
  );
}

function AllMatched({ filter, count }: { filter: InstanceFilter; count: number }) {
  const workspace = useWorkspace().id;
  const canOperate = useCan("operate");
  const counts = useQuery(countsQuery(workspace, filter)).data?.counts ?? {};
  return (
    <Toolbar style={{ minHeight: 39, paddingBlock: 0 }}>
      <Group flex={1} miw={0} style={{ overflow: "hidden" }}>
        <CountBadges counts={counts} most={MOST_COUNTED} />
      </Group>
      <Button
        component="a"
        href={exportUrl(workspace, filter)}
        download
        variant="subtle"
        color="gray"
        h={26}
        leftSection={<IconDownload size={14} />}
      >
        Export CSV
      </Button>
      {canOperate && (
        <ActionMenu verbs={VERB_NAMES} target={{ filter }}>
          <Button variant="default" h={26} rightSection={<IconChevronDown size={14} />}>
            Act on all {atLeast(count, MOST_COUNTED)}
          </Button>
        </ActionMenu>
      )}
    </Toolbar>
  );
}

function NoInstances() {
  const { workflows } = usePublishedWorkflows();
  if (workflows.length) {
    return (
      <Empty icon={IconListDetails} title="No instances match">
        Widen the filters, look at the upcoming ones, or backfill past dates.
      </Empty>
    );
  }
  return <NothingPublished />;
}
