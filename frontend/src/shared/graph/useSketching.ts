import { useReactFlow, useStore, useStoreApi } from "@xyflow/react";
import { type PointerEvent, useEffect, useEffectEvent, useState } from "react";

import { cardsTouching } from "./elements";
import type { CardNode } from "./NodeCard";

const NEAR_ZOOM = 0.55;

/**
 * From afar a large graph is sketched, and its cards are hidden from React Flow. The one under
 * the pointer is shown, so that it can be clicked and dragged like any other.
 */
export function useSketching(large: boolean, onBoxed: (ids: string[]) => void) {
  const flow = useReactFlow<CardNode>();
  const store = useStoreApi();
  const sketched = useStore(
    ({ transform, panZoom }) => large && (!panZoom || transform[2] < NEAR_ZOOM),
  );
  const [pointedAt, setPointedAt] = useState<string | null>(null);

  const boxed = useEffectEvent(onBoxed);
  useEffect(() => {
    if (!sketched) return;
    return store.subscribe(({ userSelectionRect: box, transform: [left, top, zoom] }, before) => {
      if (!box?.width || box === before.userSelectionRect) return;
      const [x, y] = [(box.x - left) / zoom, (box.y - top) / zoom];
      const rect = { x, y, width: box.width / zoom, height: box.height / zoom };
      boxed(cardsTouching(flow.getNodes(), rect).map(({ id }) => id));
    });
  }, [sketched, store, flow]);

  function onPointerMove({ clientX, clientY, buttons, target }: PointerEvent) {
    // A card that is being dragged must stay, but an edge that is being drawn needs its end.
    if (!sketched || (buttons && !store.getState().connection.inProgress)) return;
    if (
      !buttons &&
      (target as Element).closest(".react-flow__node")?.getAttribute("data-id") === pointedAt
    )
      return;
    const point = flow.screenToFlowPosition({ x: clientX, y: clientY });
    setPointedAt(
      cardsTouching(flow.getNodes(), { ...point, width: 0, height: 0 }).at(-1)?.id ?? null,
    );
  }

  return { sketched, pointedAt: sketched ? pointedAt : null, onPointerMove };
}
