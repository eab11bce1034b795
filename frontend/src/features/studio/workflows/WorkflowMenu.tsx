import { ActionIcon, Menu } from "@mantine/core";
import {
  IconActivity,
  IconCopy,
  IconDots,
  IconDownload,
  IconPencil,
  IconTrash,
} from "@tabler/icons-react";
import { type ComponentType, useState } from "react";
import { Link } from "react-router";

import { paths } from "@/shared/paths";
import { useCan, useWorkspace } from "@/shared/workspace/context";

import { exportUrl } from "./api";
import { CloneDialog, DeleteDialog, MoveDialog, type OneProps } from "./dialogs";

interface Props extends Pick<OneProps, "workflow"> {
  /** Gives an open editor the chance to save first. */
  onOpen?: () => void;
}

export function WorkflowMenu({ workflow, onOpen }: Props) {
  const workspace_id = useWorkspace().id;
  const canEdit = useCan("edit");
  const [open, setOpen] = useState<{ Dialog: ComponentType<OneProps> } | null>(null);
  const { id, name, published_version } = workflow;
  return (
    <>
      <Menu position="bottom-end" shadow="md" onOpen={onOpen}>
        <Menu.Target>
          <ActionIcon variant="subtle" color="gray" aria-label={`Actions for ${name}`}>
            <IconDots size={16} aria-hidden />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown>
          {published_version !== null && (
            <Menu.Item
              component={Link}
              to={paths.graph(workspace_id, { workflow: id })}
              leftSection={<IconActivity size={14} />}
            >
              See it run
            </Menu.Item>
          )}
          <Menu.Item
            component="a"
            href={exportUrl({ workspace_id, id })}
            leftSection={<IconDownload size={14} />}
          >
            Export the draft
          </Menu.Item>
          {canEdit && (
            <>
              <Menu.Item
                leftSection={<IconPencil size={14} />}
                onClick={() => setOpen({ Dialog: MoveDialog })}
              >
                Rename or move
              </Menu.Item>
              <Menu.Item
                leftSection={<IconCopy size={14} />}
                onClick={() => setOpen({ Dialog: CloneDialog })}
              >
                Clone
              </Menu.Item>
              <Menu.Divider />
              <Menu.Item
                c="var(--bad)"
                leftSection={<IconTrash size={14} />}
                onClick={() => setOpen({ Dialog: DeleteDialog })}
              >
                Delete
              </Menu.Item>
            </>
          )}
        </Menu.Dropdown>
      </Menu>
      {open && <open.Dialog workflow={workflow} onClose={() => setOpen(null)} />}
    </>
  );
}
