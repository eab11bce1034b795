import { ActionIcon, Anchor, Group, Indicator, Popover, Stack, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { IconBell } from "@tabler/icons-react";
import { Link } from "react-router";

import { paths } from "@/shared/paths";
import { useWorkspace } from "@/shared/workspace/context";

import { AlertLinks, MarkRead, useUnread } from "./parts";

export function Bell() {
  const { id } = useWorkspace();
  const { count = 0, results = [] } = useUnread() ?? {};
  const [opened, { toggle, close }] = useDisclosure();
  const label = count ? `Unread alerts: ${count}` : "No unread alerts";
  return (
    <Popover
      opened={opened}
      onDismiss={close}
      position="bottom-end"
      width={380}
      shadow="md"
      trapFocus
      returnFocus
    >
      <Indicator
        disabled={!count}
        label={count > 99 ? "99+" : count}
        color="red.9"
        size={15}
        offset={4}
        zIndex={1}
        display="flex"
        styles={{ indicator: { pointerEvents: "none" } }}
      >
        <Popover.Target>
          <ActionIcon variant="subtle" color="gray" aria-label={label} onClick={toggle}>
            <IconBell size={16} aria-hidden />
          </ActionIcon>
        </Popover.Target>
      </Indicator>
      <Popover.Dropdown>
        <Stack gap="sm">
          {count ? (
            <AlertLinks alerts={results} onOpen={close} />
          ) : (
            <Text c="dimmed">Nothing new.</Text>
          )}
          <Group justify="space-between">
            <Anchor component={Link} to={paths.alerts(id)} onClick={close} size="sm">
              All alerts
              {count > results.length && ` (${count - results.length} more unread)`}
            </Anchor>
            <MarkRead />
          </Group>
        </Stack>
      </Popover.Dropdown>
    </Popover>
  );
}
