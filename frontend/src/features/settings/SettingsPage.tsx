import { Alert, Stack } from "@mantine/core";
import { IconShieldExclamation } from "@tabler/icons-react";
import { Navigate, useParams } from "react-router";

import { paths } from "@/shared/paths";
import { Caption, NavItem, Scroll, SidePanel } from "@/shared/ui/layout";
import { useUser, useWorkspace } from "@/shared/workspace/context";

import { Connections } from "./Connections";
import { Members } from "./Members";
import { ResourceGroups } from "./ResourceGroups";
import { Users } from "./Users";
import { Workspaces } from "./Workspaces";
import { WorkspaceSettings } from "./WorkspaceSettings";

const OF_WORKSPACE = [
  { path: "general", label: "General", Page: WorkspaceSettings },
  { path: "connections", label: "Connections", Page: Connections },
  { path: "members", label: "Members", Page: Members },
];

const OF_SITE = [
  { path: "users", label: "Users", Page: Users },
  { path: "workspaces", label: "Workspaces", Page: Workspaces },
  { path: "resource-groups", label: "Resource groups", Page: ResourceGroups },
];

export function Component() {
  const workspace = useWorkspace();
  const { section } = useParams();
  const groups = [{ title: "This workspace", sections: OF_WORKSPACE }];
  if (useUser().is_site_admin) groups.push({ title: "This site", sections: OF_SITE });
  const open = groups.flatMap(({ sections }) => sections).find(({ path }) => path === section);
  if (!open) return <Navigate to={paths.settings(workspace.id, "general")} replace />;

  return (
    <>
      <SidePanel label="Settings" side="left" width={200}>
        {groups.map(({ title, sections }) => (
          <Stack key={title} component="nav" aria-label={title} gap={1} px={6} pt="sm">
            <div style={{ padding: "2px 10px 8px" }}>
              <Caption>{title}</Caption>
            </div>
            {sections.map(({ path, label }) => (
              <NavItem key={path} to={paths.settings(workspace.id, path)}>
                {label}
              </NavItem>
            ))}
          </Stack>
        ))}
      </SidePanel>
      <Scroll>
        <Stack maw={780} p="xl" pt="lg" gap="lg">
          <open.Page />
          <Alert color="yellow" icon={<IconShieldExclamation size={18} />} role="note">
            <b>Whoever can write a node can act as the server.</b> A node's code runs as the
            server's own user, so it can reach the data and connections of every workspace. Make
            only people you trust analysts or admins.
          </Alert>
        </Stack>
      </Scroll>
    </>
  );
}
