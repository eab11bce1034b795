import { Paper } from "@mantine/core";
import { NodeToolbar, Position, useStore } from "@xyflow/react";

import { NameInput } from "@/shared/ui/NameInput";

import { useEditor } from "../editor/context";

/** A field over the card. It stays until its name is taken, given up or left. */
export function Renamer({ name, onClose }: { name: string; onClose: () => void }) {
  const taken = useEditor((state) => state.document.nodes);
  const rename = useEditor((state) => state.rename);
  const height = useStore(
    ({ nodeLookup, transform }) => (nodeLookup.get(name)?.height ?? 0) * transform[2],
  );

  return (
    <NodeToolbar
      nodeId={name}
      isVisible
      position={Position.Bottom}
      offset={-height}
      className="nopan nokey"
    >
      <Paper
        withBorder
        shadow="md"
        p={11}
        w={228}
        onBlur={onClose}
        onKeyDown={({ key, target }) => {
          const refused = (target as Element).ariaInvalid === "true";
          if (key === "Enter" && !refused) onClose();
          if (key !== "Escape") return;
          // Leaving the field would take the name, so that waits until it has been given up.
          setTimeout(onClose);
        }}
      >
        <NameInput
          autoFocus
          aria-label="New name"
          value={name}
          taken={taken ?? new Set()}
          onFocus={(event) => event.currentTarget.select()}
          onRename={(to) => rename(name, to)}
        />
      </Paper>
    </NodeToolbar>
  );
}
