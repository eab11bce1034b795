import type { MouseEvent } from "react";

/** A click handler for which the second click of a double click does nothing, not even submit. */
export function once(handle?: () => void) {
  return (event: MouseEvent) => (event.detail > 1 ? event.preventDefault() : handle?.());
}
