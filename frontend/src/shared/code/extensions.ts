import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import { sql } from "@codemirror/lang-sql";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  StreamLanguage,
  syntaxHighlighting,
} from "@codemirror/language";
import { shell } from "@codemirror/legacy-modes/mode/shell";
import type { Extension } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

import type { Language } from "@/shared/api/types";

export const LANGUAGES: Record<Language, () => Extension> = {
  shell: () => StreamLanguage.define(shell),
  python,
  sql,
};

// Colours are CSS variables, so the editor follows the theme without being rebuilt.
const highlighting = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--code-keyword)" },
  { tag: tags.string, color: "var(--code-string)" },
  { tag: [tags.number, tags.bool, tags.null, tags.typeName], color: "var(--code-number)" },
  {
    tag: [tags.function(tags.variableName), tags.standard(tags.variableName)],
    color: "var(--code-function)",
  },
  { tag: tags.comment, color: "var(--mantine-color-dimmed)", fontStyle: "italic" },
]);

const theme = EditorView.theme({
  "&": {
    height: "100%",
    overflow: "hidden",
    border: "1px solid var(--mantine-color-default-border)",
    borderRadius: "6px",
    backgroundColor: "var(--sunken)",
    fontSize: "12px",
  },
  "&.cm-focused": { outline: "none", borderColor: "var(--mantine-primary-color-filled)" },
  ".cm-scroller": {
    fontFamily: "var(--mantine-font-family-monospace)",
    fontVariantLigatures: "none",
    lineHeight: "1.6",
  },
  ".cm-content": { caretColor: "var(--mantine-color-text)" },
  ".cm-gutters": {
    border: "none",
    backgroundColor: "var(--sunken)",
    color: "var(--mantine-color-dimmed)",
  },
  ".cm-tooltip": { border: "1px solid var(--line)", backgroundColor: "var(--mantine-color-body)" },
  ".cm-tooltip.cm-tooltip-autocomplete": {
    borderRadius: "6px",
    boxShadow: "var(--mantine-shadow-md)",
    "& > ul": { padding: "3px", fontFamily: "var(--mantine-font-family-monospace)" },
    "& > ul > li": { padding: "4px 8px", borderRadius: "4px" },
    "& > ul > li[aria-selected]": { background: "var(--selected)", color: "var(--accent)" },
  },
  ".cm-completionMatchedText": { textDecoration: "none", fontWeight: "700" },
  ".cm-completionDetail": {
    marginLeft: "12px",
    color: "var(--mantine-color-dimmed)",
    fontStyle: "normal",
  },
});

export const BASICS: Extension = [
  lineNumbers(),
  history(),
  indentOnInput(),
  indentUnit.of("    "),
  bracketMatching(),
  syntaxHighlighting(highlighting),
  keymap.of([...defaultKeymap, ...historyKeymap, indentWithTab]),
  theme,
];
