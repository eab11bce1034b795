import { setDiagnostics } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { useEffect, useEffectEvent, useRef, useState } from "react";

import type { Language, Problem } from "@/shared/api/types";

import { completions, type KnownNames } from "./completions";
import { BASICS, LANGUAGES } from "./extensions";

export interface CodeEditorProps {
  label: string;
  value: string;
  language?: Language;
  /** Without it, the code is read-only. */
  onChange?: (value: string) => void;
  problems?: Problem[];
  known?: KnownNames;
  autoFocus?: boolean;
  wrap?: boolean;
}

export default function CodeMirror(props: CodeEditorProps) {
  const { label, value, language, problems, autoFocus, wrap } = props;
  const readOnly = !props.onChange;
  const parent = useRef<HTMLDivElement>(null);
  const [view, setView] = useState<EditorView>();
  const currentValue = useEffectEvent(() => value);
  const known = useEffectEvent(() => props.known);
  const report = useEffectEvent((text: string) => text !== value && props.onChange?.(text));

  useEffect(() => {
    const created = new EditorView({
      parent: parent.current ?? undefined,
      doc: currentValue(),
      extensions: [
        BASICS,
        readOnly ? [] : completions(() => known()),
        language ? LANGUAGES[language]() : [],
        wrap ? EditorView.lineWrapping : [],
        EditorState.readOnly.of(readOnly),
        EditorView.contentAttributes.of({ "aria-label": label }),
        EditorView.updateListener.of(({ docChanged, state }) => {
          if (docChanged) report(state.doc.toString());
        }),
      ],
    });
    if (autoFocus) created.focus();
    setView(created);
    return () => created.destroy();
  }, [label, language, readOnly, autoFocus, wrap]);

  useEffect(() => {
    if (!view || view.state.doc.toString() === value) return;
    view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: value } });
  }, [view, value]);

  useEffect(() => {
    if (!view || !problems) return;
    const { doc } = view.state;
    const diagnostics = problems.flatMap(({ text_line, severity, message }) => {
      if (!text_line) return [];
      const { from, to } = doc.line(Math.min(text_line, doc.lines));
      return [{ from, to, severity, message }];
    });
    view.dispatch(setDiagnostics(view.state, diagnostics));
  }, [view, problems]);

  return <div ref={parent} style={{ height: "100%" }} />;
}
