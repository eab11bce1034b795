/** Names that users give, and ordered maps of them. */

/** Checked before a name enters a reference, where `.` and `/` would change its meaning. */
export function nameError(name: string, taken: { has(name: string): boolean }): string | null {
  if (!name) return "Give a name.";
  if (!/^[\p{L}\p{M}\p{N}_-]+$/u.test(name)) return "Use letters, digits, '_' and '-'.";
  return taken.has(name) ? `'${name}' is already in use. Choose another name.` : null;
}

export function freeName(stem: string, taken: { has(name: string): boolean }): string {
  let name = stem;
  for (let number = 2; taken.has(name); number++) name = `${stem}_${number}`;
  return name;
}

export function renameKey<V>(map: ReadonlyMap<string, V> | undefined, from: string, to: string) {
  return new Map([...(map ?? [])].map(([key, value]) => [key === from ? to : key, value]));
}

export function without<V>(map: ReadonlyMap<string, V> | undefined, key: string) {
  return new Map([...(map ?? [])].filter(([other]) => other !== key));
}

export function moveUp<V>(map: ReadonlyMap<string, V>, key: string) {
  const entries = [...map];
  const index = entries.findIndex(([other]) => other === key);
  if (index > 0) entries.splice(index - 1, 0, ...entries.splice(index, 1));
  return new Map(entries);
}
