import { Text } from "@mantine/core";
import { IconX } from "@tabler/icons-react";
import { Panel } from "@xyflow/react";

import { plural } from "@/shared/plural";
import { IconButton } from "@/shared/ui/IconButton";
import { useCan } from "@/shared/workspace/context";

import classes from "./canvas.module.css";
import { type Actions, COMMANDS } from "./commands";
import type { Highlight } from "./highlight";

const BUTTONS = ["undo", "redo", "layOut", "find", "help"] as const;

export function CanvasBar({ actions }: { actions: Actions }) {
  const canEdit = useCan("edit");
  return (
    <Panel position="top-left" className={classes.bar} role="group" aria-label="Canvas tools">
      {BUTTONS.filter((name) => canEdit || !COMMANDS[name].edits).map((name) => (
        <IconButton
          key={name}
          label={COMMANDS[name].label}
          icon={COMMANDS[name].icon}
          disabled={!actions[name]}
          onClick={() => actions[name] && actions[name]()}
        />
      ))}
    </Panel>
  );
}

export function HighlightNote({
  of,
  direction,
  count,
  onEnd,
}: Highlight & { count: number; onEnd: () => void }) {
  return (
    <Panel position="top-right" className={classes.bar} role="status">
      <Text size="xs" pl={8} maw={320} truncate>
        {plural(count, "node")} {direction} of{" "}
        <b>{of.length === 1 ? of[0] : plural(of.length, "node")}</b>
      </Text>
      <IconButton label="End highlight" icon={IconX} onClick={onEnd} />
    </Panel>
  );
}
