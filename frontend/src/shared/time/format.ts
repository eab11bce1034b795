const formats = new Map<string, Intl.DateTimeFormat>();

function createFormat(timeZone: string) {
  // Swedish writes dates as ISO 8601 does.
  const create = (zone: string) =>
    new Intl.DateTimeFormat("sv-SE", { dateStyle: "short", timeStyle: "long", timeZone: zone });
  try {
    return create(timeZone);
  } catch {
    // The server's list of zones may be newer than the browser's.
    return create("UTC");
  }
}

function partsOf(moment: string | number | Date, timeZone: string) {
  const format = formats.get(timeZone) ?? createFormat(timeZone);
  formats.set(timeZone, format);
  const [date = "", time = "", ...zone] = format.format(new Date(moment)).split(" ");
  return { date, time, zone: zone.join(" ") };
}

/** `2018-12-31 00:30 CET`: a time always shows its zone. */
export function formatTime(
  moment: string | number,
  timeZone: string,
  { seconds = false, date = true } = {},
): string {
  const parts = partsOf(moment, timeZone);
  const time = `${seconds ? parts.time : parts.time.slice(0, 5)} ${parts.zone}`;
  return date ? `${parts.date} ${time}` : time;
}

export function formatDuration(from: string, to: string | number): string {
  return formatSeconds((new Date(to).getTime() - new Date(from).getTime()) / 1000);
}

export function formatSeconds(length: number): string {
  const milliseconds = Math.max(0, Math.round(length * 1000));
  if (milliseconds < 1000) return `${milliseconds} ms`;
  const seconds = Math.floor(milliseconds / 1000);
  if (seconds < 60) return `${seconds} s`;
  const minutes = Math.floor(seconds / 60);
  if (minutes < 60) return `${minutes} min ${seconds % 60} s`;
  return `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** The date as `YYYY-MM-DD`, or null unless the text is a whole, real date with its year first. */
export function parseDate(text: string | null): string | null {
  const match = /^([12]\d{3})[-/.]?(\d\d)[-/.]?(\d\d)$/.exec(text?.trim() ?? "");
  if (!match) return null;
  const date = match.slice(1).join("-");
  return !Number.isNaN(Date.parse(date)) && addDays(date, 0) === date ? date : null;
}

export function addDays(date: string, days: number): string {
  return new Date(Date.parse(date) + days * 86_400_000).toISOString().slice(0, 10);
}

export function datesFrom(first: string, count: number): string[] {
  return Array.from({ length: count }, (_, offset) => addDays(first, offset));
}

export function scheduledDateOf(dataDate: string): string {
  return addDays(dataDate, 1);
}

/** The data date of the instances that are scheduled today. */
export function currentDataDate(timeZone: string, now = new Date()): string {
  return addDays(partsOf(now, timeZone).date, -1);
}

export function formatRange(from: string, to: string): string {
  return from === to ? from : `${from} to ${to}`;
}
