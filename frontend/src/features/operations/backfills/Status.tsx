import { Button, Text } from "@mantine/core";
import { IconBan, IconPlayerPause, IconPlayerPlay, IconRefresh } from "@tabler/icons-react";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useState } from "react";

import type { Backfill, State } from "@/shared/api/types";
import { plural } from "@/shared/plural";
import { notifyError } from "@/shared/ui/feedback";
import { FormDialog } from "@/shared/ui/FormDialog";
import { once } from "@/shared/ui/once";
import { StateBadge } from "@/shared/ui/StateBadge";
import { useWorkspace } from "@/shared/workspace/context";

import { usePropose } from "../actions/context";
import { backfillQuery, type Control, controlBackfill } from "./api";

const STATUSES: Record<Backfill["status"], [State, string]> = {
  running: ["running", "Running"],
  paused: ["waiting", "Paused"],
  halted: ["failed", "Stopped at a failure"],
  blocked: ["frozen", "Blocked"],
  failed: ["failed", "Failed"],
  succeeded: ["succeeded", "Succeeded"],
  cancelled: ["dry_run", "Cancelled"],
};

export function StatusBadge({ status }: { status: Backfill["status"] }) {
  const [state, label] = STATUSES[status];
  return <StateBadge state={state} label={label} />;
}

export function Controls({ backfill: { id, status, counts, planning } }: { backfill: Backfill }) {
  const workspace = useWorkspace().id;
  const client = useQueryClient();
  const propose = usePropose();
  const [cancelling, setCancelling] = useState(false);
  const control = useMutation({
    mutationFn: (name: Control) => controlBackfill(workspace, id, name),
    onError: notifyError,
    onSettled: () => {
      setCancelling(false);
      return client.invalidateQueries(backfillQuery(workspace, id));
    },
  });
  const button = (label: string, Icon: typeof IconBan, onClick: () => void) => (
    <Button
      variant="default"
      flex="none"
      leftSection={<Icon size={14} />}
      disabled={control.isPending}
      onClick={once(onClick)}
    >
      {label}
    </Button>
  );
  const unended = planning || counts.waiting || counts.queued || counts.running || counts.frozen;

  return (
    <>
      {Boolean(counts.failed) &&
        button("Retry failures", IconRefresh, () =>
          propose({ request: { action: "rerun", filter: { backfill: id, state: ["failed"] } } }),
        )}
      {status === "running" && button("Pause", IconPlayerPause, () => control.mutate("pause"))}
      {status === "paused" && button("Resume", IconPlayerPlay, () => control.mutate("resume"))}
      {status === "halted" &&
        button("Go on past them", IconPlayerPlay, () => control.mutate("resume"))}
      {status !== "cancelled" &&
        Boolean(unended) &&
        button("Cancel", IconBan, () => setCancelling(true))}
      {cancelling && (
        <FormDialog
          title={`Cancel backfill ${id}?`}
          action="Cancel the backfill"
          dismissal="Keep it"
          danger
          request={{ isPending: control.isPending, error: null }}
          onSubmit={() => control.mutate("cancel")}
          onClose={() => setCancelling(false)}
        >
          <Text>
            {Boolean(counts.running) &&
              `This stops ${plural(counts.running ?? 0, "running instance")}. `}
            What has not started is dropped, and what has ended stays. It cannot be resumed.
          </Text>
        </FormDialog>
      )}
    </>
  );
}
