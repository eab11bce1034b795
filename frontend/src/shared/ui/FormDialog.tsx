import { Button, Group, Modal, Stack } from "@mantine/core";
import type { ReactNode } from "react";

import type { Fields } from "@/shared/api/errors";

import { FormError } from "./feedback";
import classes from "./layout.module.css";
import { once } from "./once";

interface Props {
  title: string;
  /** The submit button's word. */
  action: string;
  /** The other button's word, where "Cancel" would be unclear. */
  dismissal?: string;
  request?: { isPending: boolean; error: Error | null };
  /** The fields that show their own errors. */
  fields?: Fields;
  disabled?: boolean;
  danger?: boolean;
  size?: number;
  onSubmit: () => void;
  onClose: () => void;
  children: ReactNode;
}

/** A dialog that sends one request. It is open for as long as it is rendered. */
export function FormDialog({ title, action, request, fields, onClose, ...props }: Props) {
  return (
    <Modal opened title={title} size={props.size} onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          // React would pass the event on to a form that this dialog was opened from.
          event.stopPropagation();
          props.onSubmit();
        }}
      >
        <Stack gap="sm">
          {props.children}
          <FormError error={request?.error ?? null} fields={fields} />
          <Group justify="end" gap="xs" className={classes.buttons}>
            <Button variant="default" onClick={onClose}>
              {props.dismissal ?? "Cancel"}
            </Button>
            <Button
              type="submit"
              onClick={once()}
              color={props.danger ? "red" : undefined}
              loading={request?.isPending}
              disabled={props.disabled}
            >
              {action}
            </Button>
          </Group>
        </Stack>
      </form>
    </Modal>
  );
}
