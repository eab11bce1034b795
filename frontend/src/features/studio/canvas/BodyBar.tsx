import { Button, Group, Text } from "@mantine/core";
import { IconArrowLeft } from "@tabler/icons-react";

export function BodyBar({ loop, onLeave }: { loop: string; onLeave: () => void }) {
  return (
    <Group gap="xs" wrap="nowrap" px="xs" py={6} bg="var(--selected)" flex="none">
      <Button variant="default" leftSection={<IconArrowLeft size={14} />} onClick={onLeave}>
        Back to the workflow
      </Button>
      <Text truncate>
        Inside <b>{loop}</b>. These nodes run in each round.
      </Text>
    </Group>
  );
}
