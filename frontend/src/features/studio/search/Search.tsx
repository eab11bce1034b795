import { Button, Kbd, Modal } from "@mantine/core";
import { useDisclosure, useHotkeys, useOs } from "@mantine/hooks";
import { IconSearch } from "@tabler/icons-react";

import { SearchBox } from "./SearchBox";

export function Search() {
  const [opened, { open, close }] = useDisclosure();
  // Also from within fields and the code editor.
  useHotkeys([["mod+K", open]], [], true);
  return (
    <>
      <Button
        variant="default"
        c="dimmed"
        fw={400}
        aria-keyshortcuts="Control+K Meta+K"
        leftSection={<IconSearch size={14} />}
        rightSection={
          <Kbd size="xs" ml="lg" aria-hidden>
            {useOs() === "macos" ? "⌘K" : "Ctrl K"}
          </Kbd>
        }
        onClick={open}
      >
        Search
      </Button>
      <Modal.Root
        opened={opened}
        onClose={close}
        size={640}
        yOffset="9vh"
        padding={0}
        transitionProps={{ duration: 0 }}
      >
        <Modal.Overlay />
        <Modal.Content aria-label="Search the workspace">
          <SearchBox onDone={close} />
        </Modal.Content>
      </Modal.Root>
    </>
  );
}
