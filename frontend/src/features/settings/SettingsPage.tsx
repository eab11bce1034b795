import { Stack } from "@mantine/core";
import { Navigate, useParams } from "react-router";

import { paths } from "@/shared/paths";
import { Caption, NavItem, Scroll, SidePanel } from "@/shared/ui/layout";
import { useCan, useUser, useWorkspace } from "@/shared/workspace/context";

import { Alerts } from "./Alerts";
import { SiteAudit, WorkspaceAudit } from "./Audit";
import { Calendars } from "./Calendars";
import { Connections } from "./Connections";
import { ContainmentWarning } from "./ContainmentWarning";
import { PEOPLE } from "./people/sections";
import { ResourceGroups } from "./ResourceGroups";
import { Secrets } from "./Secrets";
import type { SettingsSection } from "./sections";
import { Sharing } from "./Sharing";
import { Webhooks } from "./Webhooks";
import { Workspaces } from "./Workspaces";
import { WorkspaceSettings } from "./WorkspaceSettings";

const OF_WORKSPACE: SettingsSection[] = [
  { path: "general", label: "General", Page: WorkspaceSettings },
  ...PEOPLE.workspace,
  { path: "connections", label: "Connections", Page: Connections },
  { path: "secrets", label: "Secrets", Page: Secrets },
  { path: "alerts", label: "Alerts", Page: Alerts },
  { path: "calendars", label: "Calendars", Page: Calendars },
  { path: "webhooks", label: "Webhooks", Page: Webhooks, adminsOnly: true },
  { path: "sharing", label: "Shared nodes", Page: Sharing },
  { path: "audit", label: "Audit", Page: WorkspaceAudit, adminsOnly: true, wide: true },
];

const OF_SITE: SettingsSection[] = [
  ...PEOPLE.site,
  { path: "workspaces", label: "Workspaces", Page: Workspaces },
  { path: "resource-groups", label: "Resource groups", Page: ResourceGroups },
  { path: "site-audit", label: "Site audit", Page: SiteAudit, wide: true },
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
        <Stack maw={open.wide ? undefined : 820} p="xl" pt="lg" gap="lg">
          <open.Page />
          {!open.wide && !PEOPLE.own.includes(open) && <ContainmentWarning />}
        </Stack>
      </Scroll>
    </>
  );
}
