/** Ties controls to the keys of one map in the document, such as a copy's `source`. */

import type { ChangeEvent } from "react";

import type { Path } from "@/shared/api/errors";

import { patched } from "../document/edits";
import type { Named, NodeSpec } from "../document/types";
import { asNumber, type useFields, useNodeForm } from "./useForm";

type KeyOf<Keys, Value> = {
  [Key in keyof Keys & string]-?: NonNullable<Keys[Key]> extends Value ? Key : never;
}[keyof Keys & string];

export function controlsOf<Keys extends object>(
  keys: Keys,
  form: ReturnType<typeof useFields>,
  path: Path,
  write: (keys: Keys, changed: string[]) => void,
) {
  const set = (changes: Partial<Keys>) => write(patched(keys, changes), Object.keys(changes));
  const put = (key: string, value: unknown) => set({ [key]: value } as Partial<Keys>);
  const field = (...inner: Path) => form.field(...path, ...inner);
  const string = (key: KeyOf<Keys, string>) => keys[key] as string | undefined;
  return {
    keys,
    set,
    field,
    path,
    readOnly: form.readOnly,
    error: form.groupError(...path),
    text: (key: KeyOf<Keys, string>) => ({
      value: string(key) ?? "",
      spellCheck: false,
      onChange: (event: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>) =>
        put(key, event.currentTarget.value || undefined),
      ...field(key),
    }),
    code: (key: KeyOf<Keys, string>) => ({
      value: string(key) ?? "",
      onChange: form.readOnly ? undefined : (text: string) => put(key, text || undefined),
      ...field(key),
    }),
    /** Without a `usual` value, it can be cleared. */
    choice: (key: KeyOf<Keys, string>, usual?: string) => ({
      value: string(key) ?? usual ?? null,
      allowDeselect: false,
      clearable: usual === undefined,
      onChange: (value: string | null) =>
        put(key, value === usual ? undefined : (value ?? undefined)),
      ...field(key),
    }),
    number: (key: KeyOf<Keys, number>) => ({
      value: (keys[key] as number | undefined) ?? "",
      allowDecimal: false,
      allowNegative: false,
      onChange: (value: string | number) => put(key, asNumber(value)),
      ...field(key),
    }),
    flag: (key: KeyOf<Keys, boolean>, usual: boolean) => ({
      checked: (keys[key] as boolean | undefined) ?? usual,
      onChange: ({ currentTarget: { checked } }: ChangeEvent<HTMLInputElement>) =>
        put(key, checked === usual ? undefined : checked),
      ...field(key),
    }),
    list: (key: KeyOf<Keys, string[]>) => ({
      size: "xs",
      value: (keys[key] as string[] | undefined) ?? [],
      onChange: (items: string[]) => put(key, items.length ? items : undefined),
      ...field(key),
    }),
    rows: (key: KeyOf<Keys, Named<string>>) => ({
      values: keys[key] as Named<string> | undefined,
      readOnly: form.readOnly,
      errorOf: (name: string) => field(key, name).error,
      onChange: (rows: Named<string>) => put(key, rows.size ? rows : undefined),
    }),
  };
}

export type Controls<Keys extends object> = ReturnType<typeof controlsOf<Keys>>;

type Block = "source" | "target" | "mail" | "wait_for" | "request" | "deadline";

export function useKeys<Key extends Block>(name: string, block: Key) {
  const form = useNodeForm(name);
  const keys = (form.node[block] ?? {}) as NonNullable<NodeSpec[Key]>;
  return controlsOf(keys, form, [block], (next) => form.set({ [block]: next }));
}

/** For the node's own keys. */
export function useNodeKeys(name: string) {
  const form = useNodeForm(name);
  return controlsOf(form.node, form, [], (next, changed) =>
    form.set(Object.fromEntries(changed.map((key) => [key, next[key as keyof NodeSpec]]))),
  );
}
