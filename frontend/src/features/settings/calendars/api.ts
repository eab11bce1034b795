import { queryOptions } from "@tanstack/react-query";

import { api, unwrap } from "@/shared/api/client";
import type { components } from "@/shared/api/schema.gen";

type Schemas = components["schemas"];
export type Calendar = Schemas["Calendar"];
export type Day = Schemas["CalendarDay"];
export type Foreseen = Schemas["CalendarPreview"];

export const ALL = "/api/v1/workspaces/{workspace_id}/calendars/";
export const ONE = "/api/v1/workspaces/{workspace_id}/calendars/{id}/";

export const inUseQuery = (workspace_id: number) =>
  queryOptions({
    queryKey: ["calendars", workspace_id, "in use"],
    queryFn: () => unwrap(api.GET(`${ALL}in-use/`, { params: { path: { workspace_id } } })),
  });

export const yearQuery = (workspace_id: number, calendar: string, year: number) =>
  queryOptions({
    queryKey: ["calendars", workspace_id, calendar, year],
    queryFn: () =>
      unwrap(
        api.GET("/api/v1/workspaces/{workspace_id}/calendar-grid/", {
          params: { path: { workspace_id }, query: { calendar, year } },
        }),
      ),
  });
