import { Select, type SelectProps } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useMemo } from "react";

import { useWorkspace } from "@/shared/workspace/context";

import { calendarsQuery, countriesQuery } from "./calendars";

/** The workspace's calendars, then the countries, then their states and provinces. */
export function CalendarSelect({
  countriesOnly,
  ...props
}: SelectProps & { countriesOnly?: boolean }) {
  const calendars = useQuery(calendarsQuery(useWorkspace().id)).data;
  const countries = useQuery(countriesQuery).data;
  const { value } = props;
  const data = useMemo(() => {
    const labels = new Map<string, string>();
    if (!countriesOnly) calendars?.forEach(({ name }) => labels.set(name, name));
    countries?.forEach(({ code, name }) => labels.set(code, `${name} (${code})`));
    if (value && !labels.has(value)) labels.set(value, value);
    return [...labels].map(([value, label]) => ({ value, label }));
  }, [calendars, countries, countriesOnly, value]);
  return (
    <Select
      searchable
      limit={80}
      nothingFoundMessage="Type a country's name in English, or its code."
      data={data}
      {...props}
    />
  );
}
