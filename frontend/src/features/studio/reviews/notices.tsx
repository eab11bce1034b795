import { Anchor, Badge, Button } from "@mantine/core";
import { IconChecklist } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { Link } from "react-router";

import { paths } from "@/shared/paths";
import { NavItem } from "@/shared/ui/layout";
import { useWorkspace } from "@/shared/workspace/context";

import { reviewsQuery } from "./api";

function usePending() {
  const { id, review_required } = useWorkspace();
  const query = useQuery({ ...reviewsQuery(id, { pending: true }), enabled: review_required });
  return review_required ? query.data : undefined;
}

function PendingCount() {
  const count = usePending()?.count;
  if (!count) return null;
  return (
    <Badge size="sm" ml="auto" title="Waiting for a decision">
      {count}
    </Badge>
  );
}

export function ReviewsLink() {
  const { id, review_required } = useWorkspace();
  if (!review_required) return null;
  return (
    <NavItem to={paths.reviews(id)} style={{ margin: "8px 6px 0" }}>
      <IconChecklist size={15} aria-hidden /> Reviews <PendingCount />
    </NavItem>
  );
}

export function ReviewsButton() {
  const { id, review_required } = useWorkspace();
  if (!review_required) return null;
  return (
    <Button
      component={Link}
      to={paths.reviews(id)}
      variant="default"
      leftSection={<IconChecklist size={14} />}
      styles={{ label: { gap: 6 } }}
    >
      Reviews <PendingCount />
    </Button>
  );
}

/** For the status line of a workflow that has an open request, or whose last was rejected. */
export function PendingReview({ workflow }: { workflow: number }) {
  const { id, review_required } = useWorkspace();
  const query = useQuery({ ...reviewsQuery(id, { workflow, limit: 1 }), enabled: review_required });
  const open = usePending()?.results.find(({ workflow_id }) => workflow_id === workflow);
  const rejected = query.data?.results.find(
    ({ status, workflow_id }) =>
      review_required && status === "rejected" && workflow_id === workflow,
  );
  const review = open ?? rejected;
  return (
    review && (
      <>
        <Anchor component={Link} to={paths.reviews(id, { review: review.id })} inherit>
          {open ? "Waiting for review" : `Rejected by ${review.decided_by}`}
        </Anchor>
        {" · "}
      </>
    )
  );
}
