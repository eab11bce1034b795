import { useEffect, useRef } from "react";

import type { Check } from "@/shared/api/types";
import { useCan } from "@/shared/workspace/context";

import { useOpenWorkflow } from "../editor/context";

/** Saves a draft once on opening if a writer was published elsewhere since its last save. */
export function useFreshEdges(check: Check | undefined) {
  const { autosave } = useOpenWorkflow();
  const canEdit = useCan("edit");
  const judged = useRef(false);
  useEffect(() => {
    if (!check || judged.current) return;
    judged.current = true;
    // The save status shows a failure.
    if (canEdit && check.parsing?.stale) autosave.save({ evenUnchanged: true }).catch(() => {});
  }, [check, canEdit, autosave]);
}
