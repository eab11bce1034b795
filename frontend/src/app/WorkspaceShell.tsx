import { useQuery } from "@tanstack/react-query";
import { IconUsers } from "@tabler/icons-react";
import { useEffect } from "react";
import { Navigate, Outlet, useParams } from "react-router";

import { UserMenu } from "@/features/auth/UserMenu";
import { paths } from "@/shared/paths";
import { readStored, store } from "@/shared/storage";
import { Empty, Pending } from "@/shared/ui/feedback";
import { Row } from "@/shared/ui/layout";
import { WorkspaceContext } from "@/shared/workspace/context";
import { workspacesQuery } from "@/shared/workspace/queries";

import { NotFound } from "./ErrorPages";
import { Header } from "./Header";

const LAST_WORKSPACE = "workspace";

export function WorkspaceShell() {
  const { workspaceId = "" } = useParams();
  const workspaces = useQuery(workspacesQuery);
  useEffect(() => void store(LAST_WORKSPACE, workspaceId), [workspaceId]);

  if (!workspaces.data) return <Pending query={workspaces} />;
  const workspace = workspaces.data.find(({ id }) => String(id) === workspaceId);
  if (!workspace) return <NotFound />;
  return (
    <WorkspaceContext key={workspace.id} value={workspace}>
      <Header workspaces={workspaces.data} />
      <Row role="main">
        <Outlet />
      </Row>
    </WorkspaceContext>
  );
}

export function Home() {
  // Without a workspace there is no socket to tell of being added to one.
  const workspaces = useQuery({ ...workspacesQuery, refetchInterval: 10_000 });
  if (!workspaces.data) return <Pending query={workspaces} />;
  const last = readStored(LAST_WORKSPACE);
  const workspace = workspaces.data.find(({ id }) => String(id) === last) ?? workspaces.data[0];
  if (workspace) return <Navigate to={paths.studio(workspace.id)} replace />;
  return (
    <Empty icon={IconUsers} title="You are in no workspace yet" action={<UserMenu />}>
      Ask the admin of a workspace for an invitation, or to add you as a member. This page moves on
      by itself when they have added you.
    </Empty>
  );
}
