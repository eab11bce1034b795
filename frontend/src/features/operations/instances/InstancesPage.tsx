import { IconListDetails } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { useCallback } from "react";

import { Empty, Pending } from "@/shared/ui/feedback";
import { Column, Row } from "@/shared/ui/layout";
import { useUrlState } from "@/shared/useUrlState";
import { useWorkspace } from "@/shared/workspace/context";

import { instancesQuery, PAGE_SIZE } from "../api";
import { usePublishedWorkflows } from "../controls";
import { InstanceDrawer } from "../drawer/InstanceDrawer";
import { NothingPublished } from "../NothingPublished";
import { Pager } from "../Pager";
import { InstanceFilters, useInstanceFilter } from "./InstanceFilters";
import { type ColumnName, InstanceTable } from "./InstanceTable";

const NARROW: ColumnName[] = ["workflow", "state", "scheduled", "dataDate"];
const WIDE: ColumnName[] = [...NARROW, "kind", "attempts", "duration"];

export function Component() {
  const workspace = useWorkspace();
  const { id, update } = useUrlState();
  const filter = useInstanceFilter();
  const page = id("page") ?? 1;
  const selected = id("instance");
  const query = useQuery(instancesQuery(workspace.id, filter, page));
  const select = useCallback((instance: number) => update({ instance }), [update]);

  return (
    <>
      <InstanceFilters />
      <Row>
        <Column>
          {!query.data ? (
            <Pending query={query} />
          ) : query.data.results.length === 0 ? (
            <NoInstances />
          ) : (
            <InstanceTable
              key={JSON.stringify([filter, page])}
              instances={query.data.results}
              columns={selected ? NARROW : WIDE}
              selected={selected}
              onSelect={select}
            />
          )}
          {query.data && <Pager count={query.data.count} size={PAGE_SIZE} noun="instance" />}
        </Column>
        {selected && <InstanceDrawer key={selected} id={selected} />}
      </Row>
    </>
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
