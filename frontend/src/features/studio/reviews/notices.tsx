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

/** For the status line of a workflow that has an open request. */
export function PendingReview({ workflow }: { workflow: number }) {
  const { id } = useWorkspace();
  const review = usePending()?.results.find(({ workflow_id }) => workflow_id === workflow);
  return (
    review && (
      <>
        <Anchor component={Link} to={paths.reviews(id, { review: review.id })} inherit>
          Waiting for review
        </Anchor>
        {" · "}
      </>
    )
  );
}
