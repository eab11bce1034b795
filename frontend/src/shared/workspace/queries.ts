import { queryOptions } from "@tanstack/react-query";

import { api, unwrap } from "@/shared/api/client";

export const sessionQuery = queryOptions({
  queryKey: ["session"],
  queryFn: () => unwrap(api.GET("/api/v1/session/")),
});

export const workspacesQuery = queryOptions({
  queryKey: ["workspaces"],
  queryFn: () => unwrap(api.GET("/api/v1/workspaces/")),
});

export const resourceGroupsQuery = queryOptions({
  queryKey: ["resource-groups"],
  queryFn: () => unwrap(api.GET("/api/v1/resource-groups/")),
});

export const workflowsQuery = (workspace_id: number) =>
  queryOptions({
    queryKey: ["workflows", workspace_id],
    queryFn: () =>
      unwrap(
        api.GET("/api/v1/workspaces/{workspace_id}/workflows/", {
          params: { path: { workspace_id } },
        }),
      ),
  });

export const connectionsQuery = (workspace_id: number) =>
  queryOptions({
    queryKey: ["connections", workspace_id],
    queryFn: () =>
      unwrap(
        api.GET("/api/v1/workspaces/{workspace_id}/connections/", {
          params: { path: { workspace_id } },
        }),
      ),
  });
