import { Alert, Anchor, Button, Group, Stack, Text, TextInput, Title } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useState } from "react";
import { Link } from "react-router";

import type { Difference, Review, State } from "@/shared/api/types";
import { paths } from "@/shared/paths";
import { formatTime } from "@/shared/time/format";
import { FormError, Pending } from "@/shared/ui/feedback";
import { Scroll, Section } from "@/shared/ui/layout";
import { once } from "@/shared/ui/once";
import { StateBadge } from "@/shared/ui/StateBadge";
import { useUrlState } from "@/shared/useUrlState";
import { useCan, useUser, useWorkspace } from "@/shared/workspace/context";

import { Downstream, Instances } from "../publish/Consequences";
import { DifferenceList } from "../publish/DifferenceList";
import { Unfrozen } from "../publish/Unfrozen";
import { approvalPreviewQuery, decide, reviewQuery, type Verdict } from "./api";

const STATUSES: Record<Review["status"], [State, string]> = {
  pending: ["waiting", "Pending"],
  approved: ["succeeded", "Approved"],
  rejected: ["failed", "Rejected"],
  withdrawn: ["dry_run", "Withdrawn"],
  outdated: ["dry_run", "Outdated"],
};

export function ReviewStatus({ status }: { status: Review["status"] }) {
  const [state, label] = STATUSES[status];
  return <StateBadge state={state} label={label} />;
}

export function ReviewPane({ id }: { id: number }) {
  const workspace = useWorkspace();
  const canEdit = useCan("edit");
  const query = useQuery(reviewQuery(workspace.id, id));
  const review = query.data;
  if (!review) return <Pending query={query} />;
  const time = (moment: string) => formatTime(moment, workspace.timezone);

  return (
    <Scroll>
      <Stack maw={860} p="lg" gap="md">
        <div>
          <Group gap="xs">
            <Title order={1} fz="lg">
              <Anchor
                component={Link}
                to={paths.workflow(workspace.id, review.workflow_id)}
                inherit
                c="inherit"
              >
                {review.workflow}
              </Anchor>
            </Title>
            <div role="status" aria-label="Status">
              <ReviewStatus status={review.status} />
            </div>
          </Group>
          <Text size="xs" c="dimmed">
            {review.requested_by} asked on {time(review.requested_at)} to{" "}
            {review.rolls_back_to
              ? `roll back to version ${review.rolls_back_to}`
              : `publish version ${review.replaces + 1}`}
            .
          </Text>
        </div>
        {review.message && <Text>{review.message}</Text>}
        {review.decided_at && (
          <Alert color="gray">
            {STATUSES[review.status][1]} by {review.decided_by} on {time(review.decided_at)}.{" "}
            {review.comment}
          </Alert>
        )}
        {review.status === "outdated" && (
          <Alert color="gray">
            Another version has been published since, so this is no longer the difference from
            production. Its author can ask again.
          </Alert>
        )}
        <Section
          title="Difference from production"
          hint={
            review.status === "pending" &&
            "Exactly this goes live, whatever the draft holds by then."
          }
        >
          <DifferenceList differences={review.differences} />
        </Section>
        {review.status === "pending" && canEdit && <Decision review={review} />}
      </Stack>
    </Scroll>
  );
}

function Decision({ review }: { review: Review & { differences: Difference[] } }) {
  const workspace = useWorkspace().id;
  const client = useQueryClient();
  const { update } = useUrlState();
  const { username } = useUser();
  const isAuthor = username === review.requested_by;
  const hasEdited = review.differences.some(({ editors }) => editors.includes(username));
  const [comment, setComment] = useInputState("");
  const [unfrozen, setUnfrozen] = useState(review.unfrozen || undefined);
  const query = useQuery(approvalPreviewQuery(workspace, review.id));
  const preview = query.data;
  const deciding = useMutation({
    mutationFn: (verdict: Verdict) => decide(workspace, review.id, verdict, { comment, unfrozen }),
    // It stays open, although it is no longer the first in the list.
    onMutate: () => update({ review: review.id }, { replace: true }),
    onSettled: () => client.invalidateQueries({ queryKey: ["reviews", workspace] }),
  });
  const button = (verdict: Verdict, label: string, ready = true) => (
    <Button
      variant={verdict === "approve" ? "filled" : "default"}
      disabled={!ready || deciding.isPending}
      onClick={once(() => deciding.mutate(verdict))}
    >
      {label}
    </Button>
  );
  const errors = preview?.problems.filter(({ severity }) => severity === "error") ?? [];

  return (
    <>
      {preview?.problems.slice(0, 20).map(({ severity, message, path }, index) => (
        <Alert key={index} color={severity === "error" ? "red" : "yellow"} p="xs">
          {path[0] === "nodes" && <b>{path[1]}: </b>}
          {message}
        </Alert>
      ))}
      {preview && (
        <>
          <Instances
            spans={preview.expired}
            what={review.run_expired ? "of today will run at once" : "of today will expire"}
            hint="Their time has already passed, or that of an upstream has."
          />
          <Unfrozen spans={preview.unfrozen} value={unfrozen} onChange={setUnfrozen} />
          <Instances spans={preview.instances} what="from today on will change" />
          <Downstream preview={preview} />
        </>
      )}
      {hasEdited && !isAuthor && (
        <Alert color="yellow" p="xs">
          You wrote part of this. Only {review.requested_by} has vouched for that part, by asking.
        </Alert>
      )}
      <FormError error={deciding.error ?? query.error} />
      {isAuthor ? (
        <Group gap="xs">
          {button("withdraw", "Withdraw")}
          <Text size="xs" c="dimmed">
            Another analyst or admin must approve it.
          </Text>
        </Group>
      ) : (
        <Group gap="xs" align="end">
          <TextInput
            label="Comment"
            flex={1}
            maxLength={2000}
            value={comment}
            onChange={setComment}
          />
          {button("reject", "Reject")}
          {button(
            "approve",
            "Approve and publish",
            Boolean(preview && !errors.length && (unfrozen || !preview.unfrozen.length)),
          )}
        </Group>
      )}
    </>
  );
}
