export function plural(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** For a count that stopped once it was past `most`. */
export const atLeast = (count: number, most = Infinity) =>
  `${Math.min(count, most).toLocaleString("en")}${count > most ? "+" : ""}`;
