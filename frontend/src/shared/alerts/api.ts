import { keepPreviousData, queryOptions } from "@tanstack/react-query";

import { api, unwrap } from "@/shared/api/client";
import type { components, operations } from "@/shared/api/schema.gen";

type Schemas = components["schemas"];
export type Alert = Schemas["Alert"];
export type AlertEvent = Alert["event"];
export type Channel = Schemas["Channel"];
export type WorkspaceRule = Schemas["WorkspaceRule"];
export type AlertFilters = NonNullable<operations["alerts_list"]["parameters"]["query"]>;

/** What an `alerts` push outdates. */
export const alertsKey = (workspace_id: number) => ["alerts", workspace_id];

// No instance outdates them, but a reconnect does.
const meta = { outdatedBy: () => false };

export const alertsQuery = (workspace_id: number, query: AlertFilters) =>
  queryOptions({
    queryKey: [...alertsKey(workspace_id), "list", query],
    queryFn: () =>
      unwrap(
        api.GET("/api/v1/workspaces/{workspace_id}/alerts/", {
          params: { path: { workspace_id }, query },
        }),
      ),
    placeholderData: keepPreviousData,
    meta,
  });

export const alertQuery = (workspace_id: number, id: number) =>
  queryOptions({
    queryKey: [...alertsKey(workspace_id), id],
    queryFn: () =>
      unwrap(
        api.GET("/api/v1/workspaces/{workspace_id}/alerts/{id}/", {
          params: { path: { workspace_id, id } },
        }),
      ),
    meta,
  });

export const channelsQuery = (workspace_id: number) =>
  queryOptions({
    queryKey: [...alertsKey(workspace_id), "channels"],
    queryFn: () =>
      unwrap(
        api.GET("/api/v1/workspaces/{workspace_id}/channels/", {
          params: { path: { workspace_id } },
        }),
      ),
    meta,
  });

export const rulesQuery = (workspace_id: number) =>
  queryOptions({
    queryKey: ["alert-rules", workspace_id],
    queryFn: () =>
      unwrap(
        api.GET("/api/v1/workspaces/{workspace_id}/alert-rules/", {
          params: { path: { workspace_id } },
        }),
      ),
  });
