import { Group, Pagination, Text } from "@mantine/core";

import { plural } from "@/shared/plural";
import { useUrlState } from "@/shared/useUrlState";

export function Pager({
  count,
  most = Infinity,
  size,
  noun,
}: {
  count: number;
  most?: number;
  size: number;
  noun: string;
}) {
  const { id, update } = useUrlState();
  const page = id("page") ?? 1;
  const last = Math.max(Math.ceil(count / size), 1);
  return (
    <Group
      justify="space-between"
      px="sm"
      h={34}
      flex="none"
      style={{ borderTop: "1px solid var(--line)" }}
    >
      <Text size="xs" c="dimmed">
        {count > most ? `Over ${plural(most, noun)}` : plural(count, noun)}
      </Text>
      <Pagination
        hideWithOnePage={page === 1}
        size="sm"
        total={last}
        value={page}
        getControlProps={(control) => ({ "aria-label": `${control} page` })}
        onChange={(next) =>
          update({ page: Math.min(next, last) > 1 ? Math.min(next, last) : null })
        }
      />
    </Group>
  );
}
