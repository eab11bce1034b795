import { Button, Group, Paper, Table, Text, Title } from "@mantine/core";
import { IconPlus } from "@tabler/icons-react";
import {
  type QueryKey,
  useMutation,
  useQueryClient,
  type UseQueryResult,
} from "@tanstack/react-query";
import type { ReactNode } from "react";

import { Pending } from "@/shared/ui/feedback";

interface HeadingProps {
  title: string;
  children: ReactNode;
  add?: { label: string; onClick: () => void } | false;
}

export function Heading({ title, children, add }: HeadingProps) {
  return (
    <Group justify="space-between" align="start" wrap="nowrap">
      <div>
        <Title order={1} fz="lg">
          {title}
        </Title>
        <Text c="dimmed" mt={2}>
          {children}
        </Text>
      </div>
      {add && (
        <Button flex="none" leftSection={<IconPlus size={14} />} onClick={add.onClick}>
          {add.label}
        </Button>
      )}
    </Group>
  );
}

interface ListProps<Item> {
  query: UseQueryResult<Item[]>;
  columns: Record<string, (item: Item) => ReactNode>;
  actions?: ((item: Item) => ReactNode) | false;
  empty?: string;
}

export function List<Item extends { id: number }>({
  query,
  columns,
  actions,
  empty,
}: ListProps<Item>) {
  if (!query.data) return <Pending query={query} />;
  return (
    <Paper withBorder>
      {query.data.length === 0 ? (
        <Text c="dimmed" ta="center" p="xl">
          {empty}
        </Text>
      ) : (
        <Table horizontalSpacing="sm" layout="fixed">
          <Table.Thead>
            <Table.Tr>
              {Object.keys(columns).map((title) => (
                <Table.Th key={title}>{title}</Table.Th>
              ))}
              {actions && <Table.Th w={90} aria-label="Actions" />}
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {query.data.map((item) => (
              <Table.Tr key={item.id} h={42}>
                {Object.entries(columns).map(([title, cell], index) => (
                  <Table.Td key={title} fw={index ? undefined : 550}>
                    {cell(item)}
                  </Table.Td>
                ))}
                {actions && (
                  <Table.Td>
                    <Group gap={4} justify="end">
                      {actions(item)}
                    </Group>
                  </Table.Td>
                )}
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      )}
    </Paper>
  );
}

/** The props of a FormDialog that sends a change, refreshes the lists that show it, and closes. */
export function useChange(
  send: () => Promise<unknown>,
  lists: { queryKey: QueryKey }[],
  onClose: () => void,
) {
  const client = useQueryClient();
  const request = useMutation({
    mutationFn: send,
    async onSuccess() {
      await Promise.all(lists.map(({ queryKey }) => client.invalidateQueries({ queryKey })));
      onClose();
    },
    // So that a colleague's change, if that is the cause, is there to look at.
    onError: () => lists.forEach(({ queryKey }) => void client.invalidateQueries({ queryKey })),
  });
  return { request, onSubmit: () => request.mutate(), onClose };
}
