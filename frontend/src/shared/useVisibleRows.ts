import { useVirtualizer } from "@tanstack/react-virtual";
import { useRef } from "react";

/** The rows in view of `scroller`, with the heights of those left out above and below. */
export function useVisibleRows<Row>(rows: Row[], rowHeight: number) {
  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 20,
  });
  const items = virtualizer.getVirtualItems();
  const first = items[0]?.index ?? 0;
  return {
    scroller,
    first,
    visible: rows.slice(first, first + items.length),
    above: first * rowHeight,
    below: (rows.length - first - items.length) * rowHeight,
  };
}
