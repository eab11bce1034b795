import { Anchor } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useCallback } from "react";
import { Link, useNavigate } from "react-router";

import { paths } from "@/shared/paths";
import { useUrlState } from "@/shared/useUrlState";
import { useWorkspace } from "@/shared/workspace/context";
import { workspacesQuery } from "@/shared/workspace/queries";

interface Props {
  to: { id: number; workspace_id: number };
  tab?: string;
  children: ReactNode;
}

/** Of a node that another workspace shares, one sees the state, and no more. */
export function useCanOpen() {
  const { data } = useQuery({ ...workspacesQuery, refetchOnMount: false });
  return useCallback((workspace: number) => data?.some(({ id }) => id === workspace), [data]);
}

/** Opens one of a graph's instances in the drawer, or else in its own workspace if that is seen. */
export function useOpenInstance(rows: Props["to"][]) {
  const here = useWorkspace().id;
  const navigate = useNavigate();
  const canOpen = useCanOpen();
  const { update } = useUrlState();
  return useCallback(
    (instance: number) => {
      const home = rows.find((row) => row.id === instance)?.workspace_id ?? here;
      if (home === here) update({ instance });
      else if (canOpen(home)) void navigate(paths.around(home, instance));
    },
    [rows, here, canOpen, navigate, update],
  );
}

/** Opens an instance in this page's drawer, or else in its own workspace. */
export function InstanceLink({ to, tab, children }: Props) {
  const search = new URLSearchParams(useUrlState().search);
  search.set("instance", String(to.id));
  search.delete("tab");
  if (tab) search.set("tab", tab);
  const here = to.workspace_id === useWorkspace().id;
  const canOpen = useCanOpen();
  if (!canOpen(to.workspace_id)) return children;
  const href = here ? `?${search}` : paths.instances(to.workspace_id, { instance: to.id, tab });
  return (
    <Anchor component={Link} to={href} inherit>
      {children}
    </Anchor>
  );
}
