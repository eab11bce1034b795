import { Box, Group, Stack, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { IconPlus } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";

import { paths } from "@/shared/paths";
import { IconButton } from "@/shared/ui/IconButton";
import { Caption, NavItem, Scroll, SidePanel } from "@/shared/ui/layout";
import { useCan, useWorkspace } from "@/shared/workspace/context";
import { workflowsQuery } from "@/shared/workspace/queries";

import { ReviewsLink } from "../reviews/notices";
import { NewWorkflowDialog } from "./dialogs";
import { FolderRow, INDENT, useClosedFolders } from "./FolderRow";
import { treeRows } from "./folders";

function keepOpenInView(link: HTMLAnchorElement | null) {
  if (link?.ariaCurrent) link.scrollIntoView({ block: "nearest" });
}

export function Sidebar({ children }: { children?: ReactNode }) {
  const workspace = useWorkspace();
  const canEdit = useCan("edit");
  const workflows = useQuery({ ...workflowsQuery(workspace.id), staleTime: 5000 }).data ?? [];
  const { closed, toggle } = useClosedFolders();
  const [creating, dialog] = useDisclosure();

  return (
    <SidePanel label="Workflows and palette" side="left" width={200}>
      <ReviewsLink />
      <Group justify="space-between" h={44} pl={16} pr={8}>
        <Caption>Workflows</Caption>
        {canEdit && <IconButton label="New workflow" icon={IconPlus} onClick={dialog.open} />}
      </Group>
      <Scroll>
        <Stack component="nav" aria-label="Workflows" gap={1} px={6} pb={6}>
          {treeRows(workflows, closed).map((row) =>
            "item" in row ? (
              <NavItem
                key={row.item.id}
                to={paths.workflow(workspace.id, row.item.id)}
                title={row.item.name}
                ref={keepOpenInView}
                style={{ marginLeft: row.depth * INDENT }}
              >
                <Text span inherit truncate flex={1}>
                  {row.item.name}
                </Text>
                {row.item.change_count > 0 && (
                  <Text span c="var(--warn)" fz={8} role="img" title="Has unpublished changes">
                    ●
                  </Text>
                )}
              </NavItem>
            ) : (
              <Box key={`/${row.folder}`} pl={8 + row.depth * INDENT}>
                <FolderRow {...row} onClick={() => toggle(row.folder)} />
              </Box>
            ),
          )}
        </Stack>
      </Scroll>
      {children}
      {creating && <NewWorkflowDialog onClose={dialog.close} />}
    </SidePanel>
  );
}
