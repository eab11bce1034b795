import { Center, Paper, Stack, Text, Title } from "@mantine/core";
import type { ReactNode } from "react";

import { Logo } from "@/shared/ui/Logo";

interface Props {
  title: string;
  footnote?: string;
  onSubmit?: () => void;
  children: ReactNode;
}

/** A page that is one form, for those who are not signed in yet. */
export function AuthCard({ title, footnote, onSubmit, children }: Props) {
  return (
    <Center component="main" flex={1} bg="var(--sunken)" style={{ overflow: "auto" }}>
      <Stack w={360} align="center" gap="lg" mb={60}>
        <Logo size={34} />
        <Paper
          component="form"
          withBorder
          w="100%"
          p="xl"
          radius="md"
          onSubmit={(event) => {
            event.preventDefault();
            onSubmit?.();
          }}
        >
          <Stack>
            <Title order={1} fz="lg" style={{ overflowWrap: "anywhere" }}>
              {title}
            </Title>
            {children}
          </Stack>
        </Paper>
        {footnote && (
          <Text c="dimmed" size="xs" ta="center">
            {footnote}
          </Text>
        )}
      </Stack>
    </Center>
  );
}

export const FIELD = { size: "sm", required: true } as const;
