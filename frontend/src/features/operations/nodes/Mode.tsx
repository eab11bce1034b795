import { Text } from "@mantine/core";
import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useState } from "react";

import type { PublishedNode } from "@/shared/api/types";
import { plural } from "@/shared/plural";
import { Loading } from "@/shared/ui/feedback";
import { FormDialog } from "@/shared/ui/FormDialog";
import { StateBadge } from "@/shared/ui/StateBadge";
import { useWorkspace } from "@/shared/workspace/context";

import { type Past, PastChoice } from "../actions/Answers";
import { PlannedList } from "../actions/PlannedList";
import { modePreviewQuery, type Override, setMode } from "./api";

export function ModeBadge({ node: { mode, mode_override } }: { node: PublishedNode }) {
  if (mode === "normal") return "Normal";
  return (
    <StateBadge state={mode} detail={mode === mode_override ? "by an operator" : "as published"} />
  );
}

const CHANGES = {
  frozen: "Freeze",
  dry_run: "Make a dry run",
  published: "Use the published mode",
};

const EFFECTS = {
  frozen: "Its instances will be frozen, and what is below them will wait.",
  dry_run: "Its instances will be dry runs, and what is below them will go on.",
  normal: "Its instances will run.",
};

interface Props {
  node: PublishedNode;
  mode: Override;
  onClose: () => void;
}

export function ModeDialog({ node, mode, onClose }: Props) {
  const workspace = useWorkspace().id;
  const client = useQueryClient();
  const [past, setPast] = useState<Past>("run");
  const preview = useQuery(modePreviewQuery(workspace, node.id, mode));
  const { data } = preview;
  const change = useMutation({
    mutationFn: () =>
      setMode(workspace, node.id, { mode, past: data?.past_count ? past : undefined }),
    onSuccess: () => client.invalidateQueries({ queryKey: ["published-nodes"] }).then(onClose),
    onError: () => preview.refetch(),
  });
  const action = CHANGES[mode ?? "published"];

  return (
    <FormDialog
      title={`${action}: ${node.reference}`}
      action={action}
      size={680}
      request={{ isPending: change.isPending, error: preview.error ?? change.error }}
      disabled={!data}
      onSubmit={change.mutate}
      onClose={onClose}
    >
      {data ? (
        <>
          <Text>
            {EFFECTS[data.mode]}{" "}
            {mode && "This lasts, through publishing, until it is taken back. "}
            {data.held_count > 0 &&
              data.mode !== "frozen" &&
              `It leaves ${plural(data.held_count, "instance")} that someone froze singly. `}
            {data.running_count > 0 &&
              `It leaves ${plural(data.running_count, "running instance")}.`}
          </Text>
          {data.past_count > 0 && (
            <PastChoice count={data.past_count} value={past} onChange={setPast} />
          )}
          {data.instance_count > 0 && (
            <PlannedList
              title={`It touches ${plural(data.instance_count, "instance")}, and all to come`}
              hint={
                data.instance_count > data.instances.length
                  ? `The first ${data.instances.length} are listed.`
                  : undefined
              }
              rows={data.instances.map((row) => ({ ...row, why: null }))}
            />
          )}
        </>
      ) : (
        !preview.isError && <Loading />
      )}
    </FormDialog>
  );
}
