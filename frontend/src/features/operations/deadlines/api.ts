import { keepPreviousData, queryOptions } from "@tanstack/react-query";

import { api, unwrap } from "@/shared/api/client";
import type { components, paths } from "@/shared/api/schema.gen";
import { ELSEWHERE_MS } from "@/shared/instances/api";

export type Deadline = components["schemas"]["InstanceDeadline"];
type Filter = paths["/api/v1/workspaces/{workspace_id}/deadlines/"]["get"]["parameters"]["query"];

const SELDOM_MS = 60_000;

export const deadlinesQuery = (workspace_id: number, query: Filter) =>
  queryOptions({
    queryKey: ["deadlines", workspace_id, query],
    queryFn: () =>
      unwrap(
        api.GET("/api/v1/workspaces/{workspace_id}/deadlines/", {
          params: { path: { workspace_id }, query },
        }),
      ),
    placeholderData: keepPreviousData,
    // A change of status is pushed, as its instance. A prediction also moves with the clock.
    refetchInterval: ({ state }) =>
      state.data?.results.some(({ finished }) => !finished) ? ELSEWHERE_MS : SELDOM_MS,
    meta: {
      outdatedBy: (pushed) =>
        pushed.some(
          ({ id, kind, workflow_id }) =>
            kind === "scheduled" &&
            (query?.instance ?? id) === id &&
            (query?.workflow ?? workflow_id) === workflow_id,
        ),
    },
  });
