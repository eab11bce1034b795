import { Select, type SelectProps } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";

import { api, unwrap } from "@/shared/api/client";

export function TimeZoneSelect(props: SelectProps) {
  const zones = useQuery({
    queryKey: ["time-zones"],
    queryFn: () => unwrap(api.GET("/api/v1/time-zones/")),
    staleTime: Infinity,
  });
  const data = zones.data ?? (props.value ? [props.value] : []);
  return <Select label="Time zone" searchable limit={60} data={data} {...props} />;
}
