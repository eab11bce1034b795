import { Highlight } from "@mantine/core";
import Anser from "anser";
import { type CSSProperties, memo } from "react";

// The theme's own, which can be read on both backgrounds. Black and white stay the text's colour.
const COLOURS: Record<string, string> = {
  red: "var(--bad)",
  green: "var(--good)",
  yellow: "var(--warn)",
  blue: "var(--busy)",
  magenta: "var(--code-keyword)",
  cyan: "var(--frozen)",
};

function colourOf(name: string | null, exact: string | null): string | undefined {
  if (exact) return `rgb(${exact})`;
  const indexed = /palette-(\d+)/.exec(name ?? "");
  if (indexed) return `rgb(${Anser.ansiToJson(`\u001b[38;5;${indexed[1]}m.`).at(-1)?.fg})`;
  return COLOURS[name?.split("-").at(-1) ?? ""];
}

function styleOf(part: Anser.AnserJsonEntry): CSSProperties {
  const background = colourOf(part.bg, part.bg_truecolor);
  const has = (decoration: Anser.DecorationName) => part.decorations.includes(decoration);
  return {
    color: colourOf(part.fg, part.fg_truecolor),
    background: background && `color-mix(in srgb, ${background} 22%, transparent)`,
    fontWeight: has("bold") ? 700 : undefined,
    fontStyle: has("italic") ? "italic" : undefined,
    textDecoration: has("underline") ? "underline" : undefined,
    opacity: has("dim") ? 0.7 : undefined,
  };
}

export const LogRow = memo(function LogRow({ row, sought }: { row: string; sought: string }) {
  return Anser.ansiToJson(row, { use_classes: true, remove_empty: true }).map((part, index) =>
    sought ? (
      <Highlight key={index} span inherit highlight={sought} style={styleOf(part)}>
        {part.content}
      </Highlight>
    ) : (
      <span key={index} style={styleOf(part)}>
        {part.content}
      </span>
    ),
  );
});
