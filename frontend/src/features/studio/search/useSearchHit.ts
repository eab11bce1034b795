import { useEffect } from "react";
import { useLocation } from "react-router";

import type { Path } from "@/shared/api/errors";

import { useOpenWorkflow } from "../editor/context";

/** An editor reads its URL only on opening, so a hit in the open workflow brings its place along. */
export function useSearchHit() {
  const { editor } = useOpenWorkflow();
  const place = (useLocation().state as { place?: Path } | null)?.place;
  useEffect(() => {
    if (place) editor.getState().reveal(place);
  }, [editor, place]);
}
