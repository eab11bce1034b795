import { IconPencil, IconTrash } from "@tabler/icons-react";
import { useState } from "react";

import { IconButton } from "@/shared/ui/IconButton";

export interface DialogProps<Item> {
  /** Absent for a new one. */
  item?: Item;
  onClose: () => void;
}

/** Which of a list's dialogs is open, and the buttons that open them. */
export function useEditing<Item>(nameOf: (item: Item) => string) {
  const [open, setOpen] = useState<{ item?: Item; removing?: true }>();
  const onClose = () => setOpen(undefined);
  const editButton = (item: Item) => (
    <IconButton
      label={`Edit ${nameOf(item)}`}
      icon={IconPencil}
      onClick={() => setOpen({ item })}
    />
  );
  return {
    form: open && !open.removing && { item: open.item, onClose },
    removal: open?.removing && open.item && { item: open.item, onClose },
    add: () => setOpen({}),
    editButton,
    buttons: (item: Item) => (
      <>
        {editButton(item)}
        <IconButton
          label={`Remove ${nameOf(item)}`}
          icon={IconTrash}
          onClick={() => setOpen({ item, removing: true })}
        />
      </>
    ),
  };
}
