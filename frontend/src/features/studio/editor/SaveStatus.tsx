import { Anchor, Text } from "@mantine/core";
import { useState } from "react";

import { plural } from "@/shared/plural";
import { useCan } from "@/shared/workspace/context";

import type { Conflict } from "../document/merge";
import { isPassing } from "./autosave";
import { ConflictDialog } from "./ConflictDialog";
import { useEditor } from "./context";
import { describePlace } from "./places";
import { isDirty } from "./store";

/** Whether the draft is saved, and the way to whatever keeps a part of it from being. */
export function SaveStatus() {
  const canEdit = useCan("edit");
  const dirty = useEditor(isDirty);
  const error = useEditor((state) => state.saveError);
  const withheld = useEditor((state) => state.withheld[0]);
  const conflicts = useEditor((state) => state.conflicts);
  const reveal = useEditor((state) => state.reveal);
  const [putOff, setPutOff] = useState<Conflict[]>([]);
  const conflict = conflicts.find((each) => !putOff.includes(each));

  const link = (text: string, onClick: () => void) => (
    <Anchor component="button" inherit c="var(--warn)" underline="always" onClick={onClick}>
      {text}
    </Anchor>
  );
  if (!canEdit) return <span>Read-only</span>;
  if (conflicts.length) {
    return (
      <>
        {link(plural(conflicts.length, "conflict"), () => setPutOff([]))}
        {conflict && <ConflictDialog conflict={conflict} onClose={() => setPutOff(conflicts)} />}
      </>
    );
  }
  if (dirty && error) {
    const cause = isPassing(error)
      ? "Kept in this browser until the server answers."
      : error.message;
    return (
      <Text span inherit c="var(--bad)" title={cause}>
        Not saved. {cause}
      </Text>
    );
  }
  if (dirty) return <span>Saving…</span>;
  if (withheld) return link(`Saved, except ${describePlace(withheld)}`, () => reveal(withheld));
  return <span>Saved</span>;
}
