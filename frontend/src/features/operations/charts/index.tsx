import { lazy, type ReactNode, Suspense } from "react";

import { Loading } from "@/shared/ui/feedback";

export const ProgressChart = lazy(async () => ({
  default: (await import("./Charts")).ProgressChart,
}));
export const DurationChart = lazy(async () => ({
  default: (await import("./Charts")).DurationChart,
}));
export const MeasurementChart = lazy(async () => ({
  default: (await import("./MeasurementChart")).MeasurementChart,
}));

export function ChartBox({
  label,
  height,
  children,
}: {
  label: string;
  height: number;
  children: ReactNode;
}) {
  return (
    <div role="figure" aria-label={label} style={{ height }}>
      <Suspense fallback={<Loading />}>{children}</Suspense>
    </div>
  );
}
