import { Group, Text, UnstyledButton } from "@mantine/core";
import { useLocalStorage } from "@mantine/hooks";
import { IconFolder, IconFolderOpen } from "@tabler/icons-react";

import { useWorkspace } from "@/shared/workspace/context";

export const INDENT = 12;

const NONE: string[] = [];

export function useClosedFolders() {
  const key = `tidewheel:closed-folders:${useWorkspace().id}`;
  const [closed, setClosed] = useLocalStorage({
    key,
    defaultValue: NONE,
    getInitialValueInEffect: false,
  });
  const toggle = (folder: string) =>
    setClosed(
      closed.includes(folder) ? closed.filter((other) => other !== folder) : [...closed, folder],
    );
  return { closed, toggle };
}

export function FolderRow({
  name,
  open,
  onClick,
}: {
  name: string;
  open: boolean;
  onClick: () => void;
}) {
  const Icon = open ? IconFolderOpen : IconFolder;
  return (
    <UnstyledButton w="100%" aria-expanded={open} onClick={onClick}>
      <Group gap={6} wrap="nowrap" h={26}>
        <Icon size={15} color="var(--edge)" style={{ flex: "none" }} aria-hidden />
        <Text span fw={600} truncate>
          {name}
        </Text>
      </Group>
    </UnstyledButton>
  );
}
