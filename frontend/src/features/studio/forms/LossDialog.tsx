import { Text } from "@mantine/core";

import { plural } from "@/shared/plural";
import { FormDialog } from "@/shared/ui/FormDialog";

interface Props {
  title: string;
  action: string;
  /** What is discarded, each as in "its code". */
  discarded?: string[];
  /** The nodes that lose the branch which they hang on. */
  stranded?: string[];
  onConfirm: () => void;
  onClose: () => void;
}

const MOST_NAMED = 12;
const listed = (items: string[]) => new Intl.ListFormat("en-GB").format(items);

/** Asks before an edit that takes away more than the control shows. */
export function LossDialog({ discarded = [], stranded = [], onConfirm, ...dialog }: Props) {
  const named = stranded.slice(0, MOST_NAMED);
  if (stranded.length > MOST_NAMED) named.push(plural(stranded.length - MOST_NAMED, "other node"));
  return (
    <FormDialog
      {...dialog}
      danger
      onSubmit={() => {
        onConfirm();
        dialog.onClose();
      }}
    >
      {discarded.length > 0 && <Text>This discards {listed(discarded)}.</Text>}
      {stranded.length > 0 && (
        <Text>
          <b>{listed(named)}</b> would hang on a branch that is gone. That is an error, which stops
          publishing until you choose another branch or remove the edge.
        </Text>
      )}
    </FormDialog>
  );
}
