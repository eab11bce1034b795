import { Alert, Button, Center, Loader, Stack, Text, ThemeIcon } from "@mantine/core";
import { notifications } from "@mantine/notifications";
import { IconAlertTriangle, type TablerIcon } from "@tabler/icons-react";
import type { ReactNode } from "react";

import { type Fields, otherError } from "@/shared/api/errors";

interface EmptyProps {
  icon: TablerIcon;
  title: string;
  children: ReactNode;
  action?: ReactNode;
}

/** A page with nothing to show, which says what to do next. */
export function Empty({ icon: Icon, title, children, action }: EmptyProps) {
  return (
    <Center flex={1} h="100%" p="xl">
      <Stack align="center" gap={6} maw={380} ta="center">
        <ThemeIcon variant="light" color="gray" size={44} radius="xl" mb={4}>
          <Icon size={22} aria-hidden />
        </ThemeIcon>
        <Text fw={600} size="md">
          {title}
        </Text>
        <Text c="dimmed" mb={6}>
          {children}
        </Text>
        {action}
      </Stack>
    </Center>
  );
}

export function Loading() {
  return (
    <Center flex={1} h="100%" p="xl">
      <Loader size="sm" role="status" aria-label="Loading" />
    </Center>
  );
}

/** Stands in for a query that has no data yet. */
export function Pending({ query }: { query: { error: Error | null; refetch(): unknown } }) {
  if (!query.error) return <Loading />;
  const retry = (
    <Button variant="default" onClick={() => void query.refetch()}>
      Try again
    </Button>
  );
  return (
    <Empty icon={IconAlertTriangle} title="This could not be loaded" action={retry}>
      {otherError(query.error)}
    </Empty>
  );
}

/** The part of a form's error that does not stand beside one of its `fields`. */
export function FormError({ error, fields }: { error: Error | null; fields?: Fields }) {
  const message = otherError(error, fields);
  return message && <Alert color="red">{message}</Alert>;
}

export function notifyError(error: Error): void {
  notifications.show({ color: "red", message: otherError(error), autoClose: 8000 });
}
