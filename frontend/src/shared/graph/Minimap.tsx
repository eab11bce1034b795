import { getViewportForBounds, Panel, useReactFlow, useStore, type Viewport } from "@xyflow/react";
import { memo, type PointerEvent } from "react";

import { extentOf, rectOf } from "./elements";
import classes from "./graph.module.css";
import type { CardNode } from "./NodeCard";
import { type Inks, Painting } from "./Painting";

const [WIDTH, HEIGHT] = [148, 96];

/** React Flow's own has an element for each node, and leaves out those that are only sketched. */
export const Minimap = memo(function Minimap({ cards }: { cards: CardNode[] }) {
  const flow = useReactFlow();
  const map = getViewportForBounds(extentOf(cards), WIDTH, HEIGHT, 0, 0.1, 0.15);

  function paint(context: CanvasRenderingContext2D, { ink, ofNode }: Inks) {
    context.translate(map.x, map.y);
    context.scale(map.zoom, map.zoom);
    for (const card of cards) {
      const { x, y, width, height } = rectOf(card);
      context.globalAlpha = card.data.faded ? 0.2 : 1;
      context.fillStyle = card.selected ? ink("--accent") : ofNode(card.data);
      context.fillRect(x, y, width, height);
    }
  }

  function goTo({ currentTarget, clientX, clientY, pointerId, buttons }: PointerEvent) {
    if (buttons !== 1) return;
    currentTarget.setPointerCapture(pointerId);
    const box = currentTarget.getBoundingClientRect();
    const [x, y] = [(clientX - box.x - map.x) / map.zoom, (clientY - box.y - map.y) / map.zoom];
    void flow.setCenter(x, y, { zoom: flow.getZoom() });
  }

  return (
    <Panel
      position="bottom-right"
      className={classes.minimap}
      role="img"
      aria-label="Minimap"
      onPointerDown={goTo}
      onPointerMove={(event) =>
        event.currentTarget.hasPointerCapture(event.pointerId) && goTo(event)
      }
    >
      <Painting width={WIDTH} height={HEIGHT} paint={paint} />
      <InView map={map} />
    </Panel>
  );
}, isCurrent);

/** It catches up when a drag ends, which leaves the frames to the drag. */
function isCurrent(old: { cards: CardNode[] }, { cards }: { cards: CardNode[] }): boolean {
  return old.cards === cards || cards.some(({ dragging }) => dragging);
}

function InView({ map }: { map: Viewport }) {
  const [x, y, zoom] = useStore((state) => state.transform);
  const scale = map.zoom / zoom;
  const width = useStore((state) => state.width) * scale;
  const height = useStore((state) => state.height) * scale;
  return <div style={{ left: map.x - x * scale, top: map.y - y * scale, width, height }} />;
}
