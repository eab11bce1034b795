import { useCallback } from "react";
import { useSearchParams } from "react-router";

type Changes = Record<string, string | number | string[] | null>;

/** Filters and selection live in the URL, so that a link, a reload and Back restore them. */
export function useUrlState() {
  const [search, setSearch] = useSearchParams();

  const update = useCallback(
    (changes: Changes, options?: { replace: boolean }) => {
      // From the address bar, since `search` lags behind when two updates follow each other.
      const next = new URLSearchParams(window.location.search);
      for (const [key, value] of Object.entries(changes)) {
        next.delete(key);
        for (const item of [value ?? []].flat()) next.append(key, String(item));
      }
      if (next.toString() !== window.location.search.slice(1)) setSearch(next, options);
    },
    [setSearch],
  );

  return { search, update, id: (key: string) => parseId(search.get(key)) };
}

export function parseId(text: string | null | undefined): number | undefined {
  return text && /^[1-9]\d{0,14}$/.test(text) ? Number(text) : undefined;
}
