/** What check nodes measured. */

import { queryOptions } from "@tanstack/react-query";

import { api, unwrap } from "@/shared/api/client";
import type { components } from "@/shared/api/schema.gen";
import type { InstanceDetail } from "@/shared/api/types";

export type Measurement = components["schemas"]["Measurement"];
export type MeasuredRule = components["schemas"]["MeasuredRule"];

export const instanceMeasurementsQuery = (workspace_id: number, { id, attempts }: InstanceDetail) =>
  queryOptions({
    // They are stored as an attempt ends.
    queryKey: ["measurements", workspace_id, id, attempts.findLast((a) => a.finished_at)?.id],
    queryFn: () =>
      unwrap(
        api.GET("/api/v1/workspaces/{workspace_id}/instances/{id}/measurements/", {
          params: { path: { workspace_id, id } },
        }),
      ),
  });

export const nodeMeasurementsQuery = (workspace_id: number, id: number) =>
  queryOptions({
    queryKey: ["node-measurements", workspace_id, id],
    queryFn: () =>
      unwrap(
        api.GET("/api/v1/workspaces/{workspace_id}/nodes/{id}/measurements/", {
          params: { path: { workspace_id, id } },
        }),
      ),
    meta: { outdatedBy: (pushed) => pushed.some((row) => row.node_id === id) },
  });

/** The worst first. */
export const VERDICTS = {
  failed: { word: "Failed", color: "var(--bad)" },
  warned: { word: "Warned", color: "var(--warn)" },
  passed: { word: "Passed", color: "var(--good)" },
};

export const verdictOf = ({ passed, blocking }: Measurement): keyof typeof VERDICTS =>
  passed ? "passed" : blocking ? "failed" : "warned";

export const formatValue = (value: number | null) =>
  value?.toLocaleString("en-US", { maximumFractionDigits: Math.abs(value) < 1 ? 6 : 2 }) ??
  "Not measured";
