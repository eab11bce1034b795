import { getViewportForBounds, type Rect, useReactFlow, useStoreApi } from "@xyflow/react";
import { useMemo } from "react";

import { extentOf } from "./elements";
import type { CardNode } from "./NodeCard";

export const MIN_ZOOM = 0.02;

/** Moving the view. It does not glide, which would draw every card on the way. */
export function useView() {
  const flow = useReactFlow<CardNode>();
  const store = useStoreApi();

  return useMemo(() => {
    function fitRect(rect: Rect, maxZoom = 1) {
      const { width, height } = store.getState();
      const padding = { x: "36px", y: "56px" } as const;
      void flow.setViewport(getViewportForBounds(rect, width, height, MIN_ZOOM, maxZoom, padding));
    }
    return {
      fitRect,
      /** Centres these nodes, or else all, as large as they fit. */
      fit(ids?: readonly string[]) {
        const cards = ids?.flatMap((id) => flow.getNode(id) ?? []) ?? flow.getNodes();
        if (cards.length) fitRect(extentOf(cards));
      },
      /** Moves only if some of `rect` is out of view. */
      show(rect: Rect) {
        const { width, height, transform } = store.getState();
        const [left, top, zoom] = transform;
        const [x, y] = [rect.x * zoom + left, rect.y * zoom + top];
        const inView =
          x >= 0 && y >= 0 && x + rect.width * zoom <= width && y + rect.height * zoom <= height;
        if (!inView) fitRect(rect, zoom);
      },
    };
  }, [flow, store]);
}
