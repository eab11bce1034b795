/* eslint-disable no-control-regex -- Terminal colour and cursor codes. */

// Browsers are slow to lay out one enormous line.
const LONGEST_ROW = 2000;
const ROW = new RegExp(`(?:\\u001b\\[[0-9;]*m|.){1,${LONGEST_ROW}}`, "gsu");

// Also titles and hyperlinks.
const CURSOR_CODES = /\u001b\[[0-9;?]*[A-Za-ln-z]|\u001b\][^\u0007\u001b\n]*(?:\u0007|\u001b\\)/g;
const COLOUR_CODES = /\u001b\[[0-9;]*m/g;
const RESET = /^\u001b\[0*m$/;
// Enough for a colour, a background and a few styles.
const CODES_CARRIED = 6;

/**
 * Adds text that arrived to the rows of a log, the last of which is still being written.
 * A row starts with the colour codes that are still in force, so it can be drawn by itself.
 */
export function appendText(rows: readonly string[], text: string): string[] {
  const lines = ((rows.at(-1) ?? "") + text).replace(CURSOR_CODES, "").split(/\r\n|\n|\r(?!$)/);
  let inForce = "";
  const added = lines
    .flatMap((line) => (line.length > LONGEST_ROW ? (line.match(ROW) ?? []) : line))
    .map((line) => {
      const row = inForce + line;
      const codes: string[] = row.match(COLOUR_CODES) ?? [];
      const since = codes.findLastIndex((code) => RESET.test(code)) + 1;
      inForce = codes.slice(since).slice(-CODES_CARRIED).join("");
      return row;
    });
  return rows.slice(0, -1).concat(added);
}

export function plainText(row: string): string {
  return row.replace(COLOUR_CODES, "");
}

/** The numbers of the rows that hold the text, in any case. */
export function findRows(rows: readonly string[], text: string): number[] {
  const wanted = text.toLowerCase();
  if (!wanted) return [];
  return rows.flatMap((row, at) => (plainText(row).toLowerCase().includes(wanted) ? at : []));
}
