// Browsers are slow to lay out one enormous line.
const LONGEST_ROW = 2000;

// eslint-disable-next-line no-control-regex -- Terminal colour and cursor codes.
const ESCAPES = /\u001b\[[0-9;?]*[A-Za-z]/g;

/** Adds text that arrived to the rows of a log, the last of which is still being written. */
export function appendText(rows: readonly string[], text: string): string[] {
  const lines = ((rows.at(-1) ?? "") + text).replace(ESCAPES, "").split(/\r\n|\n|\r(?!$)/);
  const added = lines.flatMap((line) =>
    line.length > LONGEST_ROW ? (line.match(new RegExp(`.{1,${LONGEST_ROW}}`, "gsu")) ?? []) : line,
  );
  return rows.slice(0, -1).concat(added);
}
