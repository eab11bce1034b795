import { Button, Group, Modal, NativeSelect, Stack, Text, TextInput } from "@mantine/core";
import { useClipboard } from "@mantine/hooks";
import type { QueryKey } from "@tanstack/react-query";
import type { ReactNode } from "react";

import { FormDialog } from "@/shared/ui/FormDialog";

import { useChange } from "../parts";

interface ConfirmProps {
  action: string;
  /** What the action is taken on. */
  name: string;
  send: () => Promise<unknown>;
  lists: { queryKey: QueryKey }[];
  onClose: () => void;
  children: ReactNode;
}

export function Confirm({ action, name, send, lists, onClose, children }: ConfirmProps) {
  const change = useChange(send, lists, onClose);
  return (
    <FormDialog title={`${action} ${name}?`} action={action} danger {...change}>
      <Text>{children}</Text>
    </FormDialog>
  );
}

interface ShownOnceProps {
  label: string;
  value: string;
  onClose: () => void;
  children: ReactNode;
}

/** A link or a token, of which the server keeps only a hash. */
export function ShownOnce({ label, value, onClose, children }: ShownOnceProps) {
  const clipboard = useClipboard();
  return (
    <Modal opened title="Copy it now" size={620} closeOnClickOutside={false} onClose={onClose}>
      <Stack gap="sm">
        <Text>{children} It cannot be shown again.</Text>
        <TextInput
          label={label}
          readOnly
          data-autofocus
          value={value}
          onFocus={(event) => event.target.select()}
          error={
            clipboard.error && "The browser would not copy it. Select it and copy it yourself."
          }
        />
        <Group justify="end" gap="xs">
          <Button variant="default" onClick={() => clipboard.copy(value)}>
            {clipboard.copied ? "Copied" : "Copy"}
          </Button>
          <Button onClick={onClose}>Done</Button>
        </Group>
      </Stack>
    </Modal>
  );
}

interface ExpiryProps {
  choices: number[];
  value: number;
  onChange: (days: number) => void;
}

export function ExpiryInput({ choices, value, onChange }: ExpiryProps) {
  return (
    <NativeSelect
      label="Expires after"
      size="xs"
      data={choices.map((days) => ({
        value: `${days}`,
        label: days > 1 ? `${days} days` : "1 day",
      }))}
      value={value}
      onChange={(event) => onChange(Number(event.target.value))}
    />
  );
}
