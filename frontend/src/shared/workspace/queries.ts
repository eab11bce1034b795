import { keepPreviousData, queryOptions } from "@tanstack/react-query";

import { api, unwrap } from "@/shared/api/client";
import type { NodeChoice, Workspace } from "@/shared/api/types";

export const sessionQuery = queryOptions({
  queryKey: ["session"],
  queryFn: () => unwrap(api.GET("/api/v1/session/")),
});

export const workspacesQuery = queryOptions({
  queryKey: ["workspaces"],
  queryFn: () => unwrap(api.GET("/api/v1/workspaces/")) as Promise<Workspace[]>,
  // A change of settings asks for a refresh.
  meta: { outdatedBy: () => false },
});

export const usableGroupsQuery = (workspace_id: number) =>
  queryOptions({
    queryKey: ["resource-groups", workspace_id],
    queryFn: () =>
      unwrap(
        api.GET("/api/v1/workspaces/{workspace_id}/resource-groups/", {
          params: { path: { workspace_id } },
        }),
      ),
  });

/** With `shared`, those that other workspaces share with this one. */
export const nodeChoicesQuery = (workspace_id: number, search: string, shared = false) =>
  queryOptions({
    queryKey: ["nodes", workspace_id, search, shared],
    queryFn: async (): Promise<NodeChoice[]> => {
      const params = { path: { workspace_id }, query: { search, limit: 100 } };
      const page = await (shared
        ? unwrap(api.GET("/api/v1/workspaces/{workspace_id}/shared-nodes/", { params }))
        : unwrap(api.GET("/api/v1/workspaces/{workspace_id}/nodes/", { params })));
      return page.results;
    },
    placeholderData: keepPreviousData,
    staleTime: 10_000,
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
