import { Alert, Button, Group, Modal, Stack, Text } from "@mantine/core";
import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useState } from "react";
import { Link } from "react-router";

import type { ActionPlan } from "@/shared/api/types";
import { paths } from "@/shared/paths";
import { plural } from "@/shared/plural";
import { Loading } from "@/shared/ui/feedback";
import { FormDialog } from "@/shared/ui/FormDialog";
import { CountBadges, StateBar } from "@/shared/ui/StateBadge";
import { useWorkspace } from "@/shared/workspace/context";

import { countsQuery } from "../api";
import { Answers } from "./Answers";
import { act, planQuery } from "./api";
import type { Proposal } from "./context";
import { PlannedList } from "./PlannedList";
import { VERBS } from "./verbs";

export function ActionDialog({ proposal, onClose }: { proposal: Proposal; onClose: () => void }) {
  const open = useWorkspace().id;
  const workspace = proposal.workspace ?? open;
  const client = useQueryClient();
  const [request, setRequest] = useState(proposal.request);
  // These answers do not change what is touched.
  const question = { ...request, outputs: undefined, branches: undefined, past: undefined };
  const preview = useQuery(planQuery(workspace, question));
  const plan = preview.isError ? undefined : preview.data;
  const touched = plan?.touched ?? [];

  const acting = useMutation({
    mutationFn: () =>
      act(workspace, { ...request, seen: touched.map(({ id, revision }) => [id, revision]) }),
    onSuccess: () => touched.length === 1 && onClose(),
    onError: () => preview.refetch(),
    onSettled: () => void client.invalidateQueries({ queryKey: ["instance"] }),
  });
  const { label } = VERBS[request.action];
  if (acting.data && touched.length > 1) {
    return (
      <Modal opened title={label} size={680} onClose={onClose}>
        <Progress done={acting.data} shown={touched.length} {...{ workspace, onClose }} />
      </Modal>
    );
  }

  const unanswered = plan?.questions.some(
    ({ node_id, branches }) => branches.length > 0 && !request.branches?.[node_id],
  );
  return (
    <FormDialog
      title={label}
      action={touched.length > 1 ? `${label} (${touched.length.toLocaleString("en")})` : label}
      size={680}
      danger={request.action === "stop"}
      request={{ isPending: acting.isPending, error: preview.error ?? acting.error }}
      disabled={touched.length === 0 || preview.isFetching || unanswered}
      onSubmit={acting.mutate}
      onClose={onClose}
    >
      <Answers
        request={request}
        plan={plan}
        onChange={(changes) => setRequest((old) => ({ ...old, ...changes }))}
      />
      {plan ? <Lists plan={plan} /> : !preview.isError && <Loading />}
    </FormDialog>
  );
}

function Lists({ plan: { touched, following, left, hidden_count, notes } }: { plan: ActionPlan }) {
  return (
    <>
      {touched.length > 0 ? (
        <PlannedList title={`It touches ${plural(touched.length, "instance")}`} rows={touched} />
      ) : (
        <Text fw={600}>It would change nothing.</Text>
      )}
      {following.length > 0 && (
        <PlannedList
          title={`${plural(following.length, "instance")} will follow`}
          hint="They have not started. They wait for the rerun, and then run once."
          rows={following}
        />
      )}
      {left.length > 0 && (
        <PlannedList title={`It leaves ${plural(left.length, "instance")}`} rows={left} />
      )}
      {hidden_count > 0 && (
        <Text size="xs">
          It leaves {plural(hidden_count, "instance")} in workspaces that you cannot see.
        </Text>
      )}
      {notes.map((note) => (
        <Alert key={note} color="yellow" p="xs" styles={{ message: { fontSize: 12 } }}>
          {note}
        </Alert>
      ))}
    </>
  );
}

interface ProgressProps {
  workspace: number;
  done: ActionPlan;
  shown: number;
  onClose: () => void;
}

function Progress({ workspace, done, shown, onClose }: ProgressProps) {
  const filter = { touched_by: done.id ?? undefined };
  const { data } = useQuery(countsQuery(workspace, filter));
  const [count, here] = [done.touched.length, data?.total ?? done.touched.length];
  return (
    <Stack gap="sm">
      <Text>
        Done for {plural(count, "instance")}.{" "}
        {count < shown && `${shown - count} had changed meanwhile, and so stayed. `}
        {here < count && `Below are only the ${here} of this workspace.`}
      </Text>
      <Stack gap={6} role="status" aria-label="Progress" mih={30}>
        <CountBadges counts={data?.counts ?? {}} />
        <StateBar counts={data?.counts ?? {}} total={here} />
      </Stack>
      <Group justify="end" gap="xs">
        <Button
          component={Link}
          to={paths.instances(workspace, { ...filter, when: "all" })}
          variant="default"
          onClick={onClose}
        >
          Show them
        </Button>
        <Button onClick={onClose}>Done</Button>
      </Group>
    </Stack>
  );
}
