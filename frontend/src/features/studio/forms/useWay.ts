import { useState } from "react";

import type { Controls } from "./useKeys";

/**
 * Which way is in use: the one whose first key is written, or else the one last chosen. What another
 * way had comes back if it is chosen again while the form is open.
 */
export function useWay<Keys extends object, Way extends string>(
  { keys, set, error }: Controls<Keys>,
  owned: Record<Way, (keyof Keys)[]>,
) {
  const ways = Object.keys(owned) as Way[];
  const written = ways.find((way) => owned[way].slice(0, 1).some((key) => keys[key]));
  const [chosen, setChosen] = useState(written ?? (ways[0] as Way));
  const [aside, setAside] = useState(new Map<Way, Keys>());
  if (written && written !== chosen) setChosen(written);
  const value = written ?? chosen;
  return {
    value,
    error,
    onChange(way: Way) {
      const all = ways.flatMap((each) => owned[each]);
      setAside(new Map(aside).set(value, keys));
      setChosen(way);
      set(Object.fromEntries(all.map((key) => [key, aside.get(way)?.[key]])) as Partial<Keys>);
    },
  };
}
