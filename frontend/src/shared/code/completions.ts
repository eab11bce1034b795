import { acceptCompletion, autocompletion, type CompletionSource } from "@codemirror/autocomplete";
import { type Extension, Prec } from "@codemirror/state";
import { keymap } from "@codemirror/view";

export interface KnownNames {
  /** Of two with one name, the later holds. */
  variables: () => { name: string; origin: string; value: string }[];
  tables: () => string[];
}

/** `known` is asked at each completion, so new names need no new editor. */
export function completions(known: () => KnownNames | undefined): Extension {
  const source: CompletionSource = (context) => {
    const variable = context.matchBefore(/\$\{[\p{L}\p{N}_-]*/u);
    if (variable) {
      const closed = context.state.sliceDoc(context.pos, context.pos + 1) === "}";
      const byName = new Map(
        known()
          ?.variables()
          .map((each) => [each.name, each]),
      );
      const options = [...byName.values()].map(({ name, origin, value }) => ({
        label: name,
        apply: closed ? name : `${name}}`,
        detail: `${origin} · ${value}`,
        boost: origin === "built-in" ? 0 : 1,
      }));
      return { from: variable.from + 2, options };
    }
    const word = context.matchBefore(/[\p{L}\p{N}_.]*/u);
    if (!word) return null;
    const before = context.state.sliceDoc(Math.max(0, word.from - 40), word.from);
    const expected = /\b(from|join|into|update|table|using|truncate|overwrite|exists)\s+$/i;
    // Elsewhere they would be in the way of Enter, after a column whose name is much like one.
    if (!context.explicit && !(word.text && expected.test(before))) return null;
    const options = [...new Set(known()?.tables())].map((label) => ({ label, detail: "table" }));
    return { from: word.from, options };
  };
  return [
    autocompletion({ override: [source], icons: false }),
    Prec.high(keymap.of([{ key: "Tab", run: acceptCompletion }])),
  ];
}
