import { Badge, Group, Text } from "@mantine/core";

import { formatTime } from "@/shared/time/format";

/** In the browser's zone, since an account belongs to no one workspace. */
export function when(moment: string | null): string {
  return moment ? formatTime(moment, Intl.DateTimeFormat().resolvedOptions().timeZone) : "Never";
}

export function Named({ name, tag }: { name: string; tag?: string | false }) {
  return (
    <Group gap={6} wrap="nowrap">
      <Text inherit truncate title={name}>
        {name}
      </Text>
      {tag && (
        <Badge variant="default" tt="none" flex="none">
          {tag}
        </Badge>
      )}
    </Group>
  );
}
