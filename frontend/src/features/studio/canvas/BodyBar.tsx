import { Button, Group, Text } from "@mantine/core";
import { IconArrowLeft } from "@tabler/icons-react";

interface Props {
  loop: string;
  /** The rounds of a test run whose states the cards show. */
  tested?: string;
  onLeave: () => void;
}

export function BodyBar({ loop, tested, onLeave }: Props) {
  return (
    <Group gap="xs" wrap="nowrap" px="xs" py={6} bg="var(--selected)" flex="none">
      <Button variant="default" leftSection={<IconArrowLeft size={14} />} onClick={onLeave}>
        Back to the workflow
      </Button>
      <Text truncate>
        Inside <b>{loop}</b>.{" "}
        {tested ? `The test run's states in ${tested}.` : "These nodes run in each round."}
      </Text>
    </Group>
  );
}
