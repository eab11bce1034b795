import { useDebouncedValue } from "@mantine/hooks";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useMemo } from "react";

import { api, unwrap } from "@/shared/api/client";
import type { Preview } from "@/shared/api/types";
import type { Status } from "@/shared/graph/model";
import { stateDetail } from "@/shared/ui/states";
import { useUrlState } from "@/shared/useUrlState";

import type { Overlay } from "../canvas/overlay";
import { stringifyOrdered } from "../document/json";
import { parseReference, withMember } from "../document/references";
import { useEditor, useOpenWorkflow } from "../editor/context";
import { useDataDate } from "../editor/useDataDate";

/** For each branch node that has a what-if, the branches that it takes to be chosen. */
export type Choices = ReadonlyMap<string, string[]>;

/** In the URL as `if=route.month_end`; a node alone chooses none. */
function useChoices() {
  const { search, update } = useUrlState();
  const written = search.getAll("if").join();
  const choices: Choices = useMemo(() => {
    const found = new Map<string, string[]>();
    for (const { path, member } of written.split(",").filter(Boolean).map(parseReference)) {
      found.set(path, [...(found.get(path) ?? []), ...(member ? [member] : [])]);
    }
    return found;
  }, [written]);

  function choose(node: string, branches: string[] | null) {
    const others = search.getAll("if").filter((each) => parseReference(each).path !== node);
    const own =
      branches?.length === 0 ? [node] : (branches ?? []).map((name) => withMember(node, name));
    update({ if: [...others, ...own] }, { replace: true });
  }
  return { choices, choose };
}

function overlayOf(preview: Preview): Overlay {
  const choices = new Map(
    preview.nodes.map(({ name, instances }) => [
      name,
      instances.every(({ chosen }) => chosen)
        ? instances.flatMap(({ chosen }) => chosen)
        : undefined,
    ]),
  );
  const statuses = new Map<string, Status>();
  for (const { name, instances } of preview.nodes) {
    const reason = instances[0]?.dry_run;
    if (reason && instances.every(({ dry_run }) => dry_run)) {
      statuses.set(name, {
        kind: "instance",
        state: "dry_run",
        detail: stateDetail({ reason }),
        chosen: [],
      });
    }
  }
  return {
    statuses,
    tones(source, branch) {
      if (statuses.has(source)) return "unchosen";
      const chosen = choices.get(source);
      return chosen && (chosen.includes(branch) ? "chosen" : "unchosen");
    },
  };
}

export function usePreview(enabled: boolean) {
  const { key: path } = useOpenWorkflow();
  // While the preview is closed, typing must not draw its page again.
  const [document] = useDebouncedValue(
    useEditor((state) => (enabled ? state.document : null)),
    300,
    { leading: true },
  );
  const data_date = useDataDate().value;
  const { choices, choose } = useChoices();
  const request = useMemo(() => {
    const body = { document: { ...document }, data_date, choices: Object.fromEntries(choices) };
    return {
      key: ["preview", path, stringifyOrdered(body)],
      options: { params: { path }, body, bodySerializer: stringifyOrdered },
    };
  }, [path, document, data_date, choices]);

  const query = useQuery({
    queryKey: request.key,
    queryFn: () =>
      unwrap(
        api.POST("/api/v1/workspaces/{workspace_id}/workflows/{id}/preview/", request.options),
      ),
    enabled: document !== null,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const overlay = useMemo(() => query.data && overlayOf(query.data), [query.data]);
  return { query, request, overlay, choices, choose };
}

export type PreviewState = ReturnType<typeof usePreview>;
