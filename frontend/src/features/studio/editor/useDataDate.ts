import { currentDataDate, parseDate } from "@/shared/time/format";
import { useUrlState } from "@/shared/useUrlState";
import { useWorkspace } from "@/shared/workspace/context";

import { useEditor } from "./context";

export function useTimeZone(): string {
  const workspace = useWorkspace();
  return useEditor((state) => state.document.timezone) ?? workspace.timezone;
}

/** The one data date that parameters, conditions, the preview and test runs are tried for. */
export function useDataDate() {
  const { search, update } = useUrlState();
  const zone = useTimeZone();
  return {
    value: parseDate(search.get("date")) ?? currentDataDate(zone),
    onChange: (date: string | null) => update({ date }, { replace: true }),
  };
}
