import { useEffect, useState } from "react";

import { formatDuration } from "@/shared/time/format";

interface Props {
  of: { started_at: string | null; finished_at: string | null };
}

export function Duration({ of: { started_at, finished_at } }: Props) {
  if (!started_at) return "–";
  return finished_at ? formatDuration(started_at, finished_at) : <Elapsed since={started_at} />;
}

function Elapsed({ since }: { since: string }) {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  return formatDuration(since, now);
}
