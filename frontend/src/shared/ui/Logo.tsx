import { Group, Text } from "@mantine/core";

import logo from "./logo.svg";

export function Logo({ size = 24 }: { size?: number }) {
  return (
    <Group gap={8} wrap="nowrap">
      <img src={logo} alt="" width={size} height={size} />
      <Text fw={650} fz={size * 0.62} lts="-0.01em">
        Tidewheel
      </Text>
    </Group>
  );
}
