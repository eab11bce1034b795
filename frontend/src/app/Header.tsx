import {
  Badge,
  Button,
  Group,
  Menu,
  useComputedColorScheme,
  useMantineColorScheme,
} from "@mantine/core";
import { IconCheck, IconMoon, IconPlugOff, IconSelector, IconSun } from "@tabler/icons-react";
import { Link } from "react-router";

import { UserMenu } from "@/features/auth/UserMenu";
import { Bell } from "@/features/operations/alerts/Bell";
import { Search } from "@/features/studio/search/Search";
import type { Workspace } from "@/shared/api/types";
import { useLiveConnection } from "@/shared/live/connection";
import { paths } from "@/shared/paths";
import { IconButton } from "@/shared/ui/IconButton";
import { NavItem, Toolbar } from "@/shared/ui/layout";
import { Logo } from "@/shared/ui/Logo";
import { useUser, useWorkspace } from "@/shared/workspace/context";

export function Header({ workspaces }: { workspaces: Workspace[] }) {
  const workspace = useWorkspace();
  const lost = useLiveConnection(workspace.id);
  const dark = useComputedColorScheme() === "dark";
  const { setColorScheme } = useMantineColorScheme();

  return (
    <Toolbar role="banner">
      <Logo />
      <WorkspaceSwitcher workspaces={workspaces} current={workspace} />
      <Group component="nav" aria-label="Areas" gap={2} flex={1}>
        <NavItem to={paths.studio(workspace.id)}>Studio</NavItem>
        <NavItem to={paths.overview(workspace.id)}>Operations</NavItem>
        <NavItem to={paths.settings(workspace.id)}>Settings</NavItem>
      </Group>
      {!workspace.scheduling_enabled && (
        <Badge variant="light" color="yellow" c="var(--warn)" tt="none">
          {workspace.archived ? "Archived" : "Periodic scheduling is off"}
        </Badge>
      )}
      <div role="status">
        {lost && (
          <Badge color="red.9" tt="none" display="flex" leftSection={<IconPlugOff size={13} />}>
            Connection lost. Reconnecting…
          </Badge>
        )}
      </div>
      <Search />
      <Bell />
      <IconButton
        label={dark ? "Use the light theme" : "Use the dark theme"}
        icon={dark ? IconSun : IconMoon}
        onClick={() => setColorScheme(dark ? "light" : "dark")}
      />
      <UserMenu />
    </Toolbar>
  );
}

function WorkspaceSwitcher(props: { workspaces: Workspace[]; current: Workspace }) {
  const { workspaces, current } = props;
  // A site admin sees every workspace, and finds the archived ones in Settings.
  const isSiteAdmin = useUser().is_site_admin;
  return (
    <Menu position="bottom-start" shadow="md">
      <Menu.Target>
        <Button
          variant="default"
          mx="xs"
          maw={220}
          aria-label={`Workspace: ${current.name}`}
          rightSection={<IconSelector size={14} />}
        >
          {current.name}
        </Button>
      </Menu.Target>
      <Menu.Dropdown miw={180} mah={400} style={{ overflow: "auto" }}>
        <Menu.Label>Workspaces</Menu.Label>
        {workspaces
          .filter(({ id, archived }) => !archived || id === current.id || !isSiteAdmin)
          .map(({ id, name, archived }) => (
            <Menu.Item
              key={id}
              component={Link}
              to={paths.studio(id)}
              rightSection={id === current.id && <IconCheck size={14} />}
            >
              {name}
              {archived && " (archived)"}
            </Menu.Item>
          ))}
      </Menu.Dropdown>
    </Menu>
  );
}
