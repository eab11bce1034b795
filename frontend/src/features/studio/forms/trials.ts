/** Asking the server what is being typed comes to. The page itself holds no rule. */

import { useDebouncedValue } from "@mantine/hooks";
import { keepPreviousData, useQuery } from "@tanstack/react-query";

import { api, unwrap } from "@/shared/api/client";
import { useWorkspace } from "@/shared/workspace/context";

import { stringifyOrdered } from "../document/json";
import type { Branch, Named, NodeSpec, Schedule } from "../document/types";
import { useEditor } from "../editor/context";
import { useDataDate, useTimeZone } from "../editor/useDataDate";

const TRY = "/api/v1/workspaces/{workspace_id}/try/";

export const readCron = (workspace_id: number, cron: string) =>
  unwrap(api.POST(`${TRY}cron/`, { params: { path: { workspace_id } }, body: { cron } })).then(
    ({ schedule }) => schedule as unknown as Schedule,
  );

/** The request for a node's values on the chosen date, a moment after the last key. */
function useTrial(node: NodeSpec, more: object = {}) {
  const workspace_id = useWorkspace().id;
  const schedule = useEditor(({ document }) => node.schedule ?? document.schedule);
  const inherited = useEditor(({ document }) => document.parameters);
  const parameters = new Map([...(inherited ?? []), ...(node.parameters ?? [])]);
  const body = {
    parameters,
    schedule,
    timezone: useTimeZone(),
    data_date: useDataDate().value,
    ...more,
  };
  const [text] = useDebouncedValue(stringifyOrdered(body), 150);
  return {
    query: {
      queryKey: ["trial", workspace_id, text],
      placeholderData: keepPreviousData,
      gcTime: 0,
    },
    // The text stands for the body, whose maps the generated types cannot describe.
    request: { params: { path: { workspace_id } }, body: {} as never, bodySerializer: () => text },
  };
}

export function useParameterValues(node: NodeSpec) {
  const { query, request } = useTrial(node);
  return useQuery({ ...query, queryFn: () => unwrap(api.POST(`${TRY}parameters/`, request)) });
}

export function useVerdicts(node: NodeSpec, samples: Named<string>) {
  const branches: Named<Branch> = node.branches ?? new Map();
  const { query, request } = useTrial(node, { branches, samples });
  return useQuery({ ...query, queryFn: () => unwrap(api.POST(`${TRY}conditions/`, request)) });
}
