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
        aria-label="Search"
        aria-keyshortcuts="Control+K Meta+K"
        leftSection={<IconSearch size={14} />}
        rightSection={
          <Kbd size="xs" ml="lg">
            {useOs() === "macos" ? "⌘K" : "Ctrl K"}
          </Kbd>
        }
        onClick={open}
      >
        Search
      </Button>
      <Modal
        opened={opened}
        onClose={close}
        size={640}
        padding={0}
        withCloseButton={false}
        transitionProps={{ duration: 0 }}
      >
        <SearchBox onDone={close} />
      </Modal>
    </>
  );
}
