import { Kbd, Modal } from "@mantine/core";

import { useCan } from "@/shared/workspace/context";

import classes from "./canvas.module.css";
import { type Command, COMMANDS, spell } from "./commands";

const ROWS: Pick<Command, "label" | "keys" | "edits">[] = [
  ...Object.values(COMMANDS),
  { label: "Move the selection", keys: ["Arrows"], edits: true },
  { label: "Go to the next node", keys: ["Tab"] },
  { label: "Add to the selection", keys: ["Shift+Click"] },
  { label: "Select with a box", keys: ["Shift+Drag"] },
];

export function ShortcutSheet({ onClose }: { onClose: () => void }) {
  const canEdit = useCan("edit");
  return (
    <Modal opened title={COMMANDS.help.label} size={660} onClose={onClose}>
      <dl className={classes.shortcuts}>
        {ROWS.filter(({ edits }) => canEdit || !edits).map(({ label, keys }) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>
              <Kbd size="sm">{spell(keys[0])}</Kbd>
            </dd>
          </div>
        ))}
      </dl>
    </Modal>
  );
}
