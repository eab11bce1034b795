import { useComputedColorScheme } from "@mantine/core";
import { type ComponentProps, useLayoutEffect, useRef } from "react";

import { NODE_TYPES } from "@/shared/ui/nodeTypes";
import { STATE_NAMES } from "@/shared/ui/states";

import type { GraphNode } from "./model";

/** The theme's colours as values, since a <canvas> knows no CSS variables. */
function readInks(canvas: HTMLCanvasElement) {
  const style = getComputedStyle(canvas);
  const known = new Map<string, string>();
  const ink = (variable: string) => {
    if (!known.has(variable)) known.set(variable, style.getPropertyValue(variable));
    return known.get(variable) ?? "";
  };
  const states = new Map(
    STATE_NAMES.map((state) => {
      canvas.dataset.state = state;
      return [state, style.getPropertyValue("--state")];
    }),
  );
  delete canvas.dataset.state;

  /** The colour that says most about a node: of its state, its problems or else its type. */
  function ofNode({ status, type, external }: GraphNode): string {
    if (status?.kind === "problems") return ink(status.errors ? "--bad" : "--warn");
    if (status) {
      const state =
        status.kind === "instance" ? status.state : URGENT.find((s) => status.counts[s]);
      return (state && states.get(state)) ?? ink("--edge");
    }
    return ink(type && !external ? `--mantine-color-${NODE_TYPES[type].color}-4` : "--edge");
  }
  return { ink, ofNode, font: style.fontFamily };
}

const URGENT = [
  "failed",
  "running",
  "queued",
  "waiting",
  "frozen",
  "succeeded",
  "dry_run",
] as const;

export type Inks = ReturnType<typeof readInks>;

interface Props extends ComponentProps<"canvas"> {
  width: number;
  height: number;
  /** Called, at most once a frame, whenever it is a new function. */
  paint: (context: CanvasRenderingContext2D, inks: Inks) => void;
}

/** A <canvas> that is sharp on any screen and follows the theme. */
export function Painting({ width, height, paint, ...props }: Props) {
  const ref = useRef<HTMLCanvasElement>(null);
  const scheme = useComputedColorScheme();
  const theme = useRef<{ scheme: string; inks: Inks }>(null);
  const ratio = window.devicePixelRatio;

  useLayoutEffect(() => {
    const frame = requestAnimationFrame(() => {
      const context = ref.current?.getContext("2d");
      if (!context) return;
      if (theme.current?.scheme !== scheme)
        theme.current = { scheme, inks: readInks(context.canvas) };
      context.save();
      context.scale(ratio, ratio);
      context.clearRect(0, 0, width, height);
      paint(context, theme.current.inks);
      context.restore();
    });
    return () => cancelAnimationFrame(frame);
  }, [paint, scheme, width, height, ratio]);

  return (
    <canvas
      ref={ref}
      width={width * ratio}
      height={height * ratio}
      style={{ width, height }}
      {...props}
    />
  );
}
