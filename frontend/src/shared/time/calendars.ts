import { queryOptions } from "@tanstack/react-query";

import { api, unwrap } from "@/shared/api/client";

export const calendarsQuery = (workspace_id: number) =>
  queryOptions({
    queryKey: ["calendars", workspace_id],
    queryFn: () =>
      unwrap(
        api.GET("/api/v1/workspaces/{workspace_id}/calendars/", {
          params: { path: { workspace_id } },
        }),
      ),
  });

export const countriesQuery = queryOptions({
  queryKey: ["countries"],
  queryFn: () => unwrap(api.GET("/api/v1/countries/")),
  staleTime: Infinity,
  meta: { outdatedBy: () => false },
});
