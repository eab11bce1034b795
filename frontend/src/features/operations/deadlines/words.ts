import { formatSeconds, formatTime } from "@/shared/time/format";

import type { Deadline } from "./api";

/** With its date, unless that is today. */
export function clock(moment: string, zone: string): string {
  const day = (at: string | number) => formatTime(at, zone).slice(0, 10);
  return formatTime(moment, zone, { date: day(moment) !== day(Date.now()) });
}

/** Without seconds, from a minute up. */
export function roughly(seconds: number): string {
  return formatSeconds(seconds < 60 ? seconds : Math.round(seconds / 60) * 60).replace(
    /(?<=min) \d+ s$/,
    "",
  );
}

export function slackWords({ slack_seconds: slack }: Deadline): string {
  if (slack === null) return "–";
  const length = roughly(Math.abs(slack));
  return slack < 0 ? `${length} late` : length;
}
