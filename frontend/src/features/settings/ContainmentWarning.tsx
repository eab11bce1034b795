import { Alert } from "@mantine/core";
import { IconShieldExclamation } from "@tabler/icons-react";
import { queryOptions, useQuery } from "@tanstack/react-query";

import { api, unwrap } from "@/shared/api/client";

export const containmentQuery = queryOptions({
  queryKey: ["containment"],
  queryFn: () => unwrap(api.GET("/api/v1/containment/")),
});

export function ContainmentWarning() {
  const { data } = useQuery(containmentQuery);
  if (!data || data.contained) return null;
  return (
    <Alert color="yellow" icon={<IconShieldExclamation size={18} />} role="note">
      {data.contained === null &&
        "No worker is running to say whether node code is contained. If it is not: "}
      <b>Whoever can write a node can act as the server.</b> A node's code runs as the server's own
      user, so it can reach the data and secrets of every workspace. To prevent that, start the
      workers with <span className="mono">TIDEWHEEL_TASK_USER</span>.
    </Alert>
  );
}
