import { useStore } from "@xyflow/react";

import { plural } from "@/shared/plural";

import { cardsTouching, rectOf } from "./elements";
import classes from "./graph.module.css";
import type { LineEdge } from "./GraphLine";
import type { CardNode } from "./NodeCard";
import { type Inks, Painting } from "./Painting";

const FADED = 0.18;
const LEGIBLE_ZOOM = 0.28;
const EDGE_INKS = { plain: "--edge", chosen: "--good", unchosen: "--edge-faint" };

/** A large graph from afar, as one picture in place of thousands of elements. */
export function Sketch({ cards, lines }: { cards: CardNode[]; lines: LineEdge[] }) {
  const [left, top, zoom] = useStore((state) => state.transform);
  const width = useStore((state) => state.width);
  const height = useStore((state) => state.height);

  function paint(context: CanvasRenderingContext2D, inks: Inks) {
    context.translate(left, top);
    context.scale(zoom, zoom);
    // Lines no wider than a pixel are painted many times faster.
    context.lineWidth = 0.99 / zoom / window.devicePixelRatio;
    paintLines(context, inks, cards, lines);
    const view = { x: -left / zoom, y: -top / zoom, width: width / zoom, height: height / zoom };
    context.font = `600 24px ${inks.font}`;
    context.textBaseline = "middle";
    for (const card of cardsTouching(cards, view)) paintCard(context, inks, card, zoom);
  }

  return (
    <Painting
      className={classes.sketch}
      role="img"
      aria-label={`Overview of ${plural(cards.length, "node")}`}
      width={width}
      height={height}
      paint={paint}
    />
  );
}

function paintLines(
  context: CanvasRenderingContext2D,
  { ink }: Inks,
  cards: CardNode[],
  lines: LineEdge[],
) {
  const rects = new Map(cards.map((card) => [card.id, rectOf(card)]));
  for (const { source, target, data } of lines) {
    const [from, to] = [rects.get(source), rects.get(target)];
    if (!from || !to) continue;
    context.globalAlpha = (data?.faded ? FADED : 1) * (data?.previousCycle ? 0.3 : 0.6);
    context.strokeStyle = ink(EDGE_INKS[data?.tone ?? "plain"]);
    context.beginPath();
    context.moveTo(from.x + from.width / 2, from.y + from.height);
    context.lineTo(to.x + to.width / 2, to.y);
    context.stroke();
  }
}

function paintCard(context: CanvasRenderingContext2D, inks: Inks, card: CardNode, zoom: number) {
  const { x, y, width, height } = rectOf(card);
  const fill = (colour: string, margin: number, across = width) => {
    context.fillStyle = colour;
    context.fillRect(x - margin, y - margin, across + 2 * margin, height + 2 * margin);
  };
  context.globalAlpha = card.data.faded ? FADED : 1;
  if (card.selected) fill(inks.ink("--accent"), 2 / zoom);
  if (zoom < LEGIBLE_ZOOM) return fill(inks.ofNode(card.data), 0);

  if (!card.selected) fill(inks.ink("--card-line"), 1 / zoom);
  fill(inks.ink("--raised"), 0);
  fill(inks.ofNode(card.data), 0, 10);
  const { name } = card.data;
  const text = name.length > 17 ? `${name.slice(0, 8)}…${name.slice(-8)}` : name;
  context.fillStyle = inks.ink("--mantine-color-text");
  context.fillText(text, x + 18, y + height / 2, width - 24);
}
