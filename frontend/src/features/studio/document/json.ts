/** JSON for documents: maps of names become Maps and keep the order they were written in. */

const MAPS_OF_NAMES = new Set([
  "nodes",
  "parameters",
  "inputs",
  "outputs",
  "branches",
  ...["body", "queries", "headers", "columns", "values", "types", "rules", "windows"],
]);

/** JSON.parse moves keys that look like integers to the front, unless they have a prefix. */
function prefixKeys(text: string): string {
  return text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"(\s*:)?/g, (token, colon?: string) =>
    colon ? `"#${token.slice(1)}` : token,
  );
}

function revive(value: unknown, holdsNames: boolean): unknown {
  if (Array.isArray(value)) return value.map((item) => revive(item, false));
  if (typeof value !== "object" || value === null) return value;
  const entries = Object.entries(value).map(([prefixed, item]) => {
    const key = prefixed.slice(1);
    return [key, revive(item, !holdsNames && MAPS_OF_NAMES.has(key))] as const;
  });
  return holdsNames ? new Map(entries) : Object.fromEntries(entries);
}

export function parseOrdered(text: string): unknown {
  return revive(JSON.parse(prefixKeys(text)), false);
}

/** Plain JSON as a document holds it at `path`. */
export function reviveAt(path: readonly (string | number)[], value: unknown): unknown {
  const holdsNames = path.reduce((above, key) => !above && MAPS_OF_NAMES.has(String(key)), false);
  return revive(JSON.parse(prefixKeys(JSON.stringify(value))), holdsNames);
}

export function stringifyOrdered(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(stringifyOrdered).join(",")}]`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const entries =
    value instanceof Map ? [...(value as Map<string, unknown>)] : Object.entries(value);
  const members = entries
    .filter(([, item]) => item !== undefined)
    .map(([key, item]) => `${JSON.stringify(key)}:${stringifyOrdered(item)}`);
  return `{${members.join(",")}}`;
}
