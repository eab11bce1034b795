import type { Problem } from "@/shared/api/types";
import { Section } from "@/shared/ui/layout";

import { useEditor, useProblems } from "./context";
import { ProblemList } from "./ProblemList";

/** Whether the saved draft is all that the canvas shows. */
export function useIsWhole(): boolean {
  return useEditor((state) => state.withheld.length === 0);
}

interface Props {
  problems: Problem[];
  /** Whether they are the draft's, so that what could not be saved stands in the way too. */
  ofDraft?: boolean;
  action: string;
  onLeave: () => void;
}

/** The problems that a dialog found in the saved draft, each a way back to its field. */
export function Obstacles({ problems, ofDraft = true, action, onLeave }: Props) {
  const withheld = useEditor((state) => state.withheld).map(String);
  const reveal = useEditor((state) => state.reveal);
  const unsaved = useProblems().filter(({ path }) => ofDraft && withheld.includes(String(path)));
  const all = [...unsaved, ...problems];
  if (all.length === 0) return null;
  const blocked = all.some(({ severity }) => severity === "error");
  return (
    <Section title={blocked ? `Mend these errors before ${action}` : "Warnings"}>
      <div style={{ maxHeight: 150, overflow: "auto" }}>
        <ProblemList
          problems={all}
          onPick={({ path }) => {
            onLeave();
            reveal(path);
          }}
        />
      </div>
    </Section>
  );
}
