import { Alert, Stack } from "@mantine/core";
import { IconShieldExclamation } from "@tabler/icons-react";
import { Navigate, useParams } from "react-router";

import { paths } from "@/shared/paths";
import { Caption, NavItem, Scroll, SidePanel } from "@/shared/ui/layout";
import { useCan, useUser, useWorkspace } from "@/shared/workspace/context";

import { Connections } from "./Connections";
import { PEOPLE } from "./people/sections";
import { ResourceGroups } from "./ResourceGroups";
import type { SettingsSection } from "./sections";
import { Workspaces } from "./Workspaces";
import { WorkspaceSettings } from "./WorkspaceSettings";

const OF_WORKSPACE: SettingsSection[] = [
  { path: "general", label: "General", Page: WorkspaceSettings },
  ...PEOPLE.workspace,
  { path: "connections", label: "Connections", Page: Connections },
];

const OF_SITE: SettingsSection[] = [
  ...PEOPLE.site,
  { path: "workspaces", label: "Workspaces", Page: Workspaces },
  { path: "resource-groups", label: "Resource groups", Page: ResourceGroups },
];

export function Component() {
  const workspace = useWorkspace();
  const canManage = useCan("manage");
  const { section } = useParams();
  const groups = [
    {
      title: "This workspace",
      sections: OF_WORKSPACE.filter((each) => canManage || !each.adminsOnly),
    },
    { title: "This site", sections: useUser().is_site_admin ? OF_SITE : [] },
    { title: "You", sections: PEOPLE.own },
  ].filter(({ sections }) => sections.length > 0);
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
