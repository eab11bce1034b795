import { queryOptions } from "@tanstack/react-query";

import { api, unwrap } from "@/shared/api/client";

import type { WorkflowKey } from "../api";

export interface Place {
  name: string;
  folder: string;
}

const ALL = "/api/v1/workspaces/{workspace_id}/workflows/";
const ONE = `${ALL}{id}/` as const;

export const createWorkflow = (workspace_id: number, body: Place) =>
  unwrap(api.POST(ALL, { params: { path: { workspace_id } }, body }));

export const moveWorkflow = (path: WorkflowKey, body: Place) =>
  unwrap(api.PATCH(ONE, { params: { path }, body }));

export const cloneWorkflow = (path: WorkflowKey, body: Place) =>
  unwrap(api.POST(`${ONE}clone/`, { params: { path }, body }));

export const deleteWorkflow = (path: WorkflowKey) => unwrap(api.DELETE(ONE, { params: { path } }));

export const restoreWorkflow = (path: WorkflowKey) =>
  unwrap(api.POST(`${ONE}restore/`, { params: { path } }));

export const deletedWorkflowsQuery = (workspace_id: number) =>
  queryOptions({
    queryKey: ["workflows", workspace_id, "deleted"],
    queryFn: () =>
      unwrap(api.GET(ALL, { params: { path: { workspace_id }, query: { deleted: true } } })),
  });

export function importWorkflow(
  workspace_id: number,
  file: File,
  fields: Place & { replace: boolean },
) {
  const form = new FormData();
  form.set("file", file);
  for (const [key, value] of Object.entries(fields)) {
    if (value) form.set(key, String(value));
  }
  return unwrap(
    api.POST(`${ALL}import/`, {
      params: { path: { workspace_id } },
      body: { file: file.name },
      bodySerializer: () => form,
    }),
  );
}

function exportsRequest(workspace_id: number, files: File[], folder = "") {
  const form = new FormData();
  for (const file of files) form.append("files", file);
  if (folder) form.set("folder", folder);
  return {
    params: { path: { workspace_id } },
    body: { files: files.map(({ name }) => name) },
    bodySerializer: () => form,
  };
}

export const previewConversion = (workspace_id: number, files: File[]) =>
  unwrap(api.POST(`${ALL}convert/preview/`, exportsRequest(workspace_id, files)));

export const convertExports = (workspace_id: number, files: File[], folder: string) =>
  unwrap(api.POST(`${ALL}convert/`, exportsRequest(workspace_id, files, folder)));

export type Conversion = Awaited<ReturnType<typeof previewConversion>>;

export function exportUrl({ workspace_id, id }: WorkflowKey, version?: number): string {
  return `/api/v1/workspaces/${workspace_id}/workflows/${id}/export/${version ? `?version=${version}` : ""}`;
}
