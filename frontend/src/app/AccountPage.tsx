import { Group, Stack } from "@mantine/core";

import { ProviderProblem } from "@/features/auth/ProviderProblem";
import { UserMenu } from "@/features/auth/UserMenu";
import { Account } from "@/features/settings/people/Account";
import { Tokens } from "@/features/settings/people/Tokens";
import { NavItem, Row, Scroll, Toolbar } from "@/shared/ui/layout";
import { Logo } from "@/shared/ui/Logo";

/** The user's own pages of Settings, for which they need be in no workspace. */
export function Component() {
  return (
    <>
      <Toolbar role="banner">
        <Logo />
        <Group flex={1} ml="xs">
          <NavItem to="/">Back to workspaces</NavItem>
        </Group>
        <UserMenu />
      </Toolbar>
      <Row role="main">
        <Scroll>
          <Stack maw={780} mx="auto" p="xl" gap="lg">
            <ProviderProblem />
            <Account />
            <Tokens />
          </Stack>
        </Scroll>
      </Row>
    </>
  );
}
