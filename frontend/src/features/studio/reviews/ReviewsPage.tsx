import { Button, Group, Stack, Text } from "@mantine/core";
import { IconChecklist } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Link } from "react-router";

import { paths } from "@/shared/paths";
import { formatTime } from "@/shared/time/format";
import { Empty, Pending } from "@/shared/ui/feedback";
import { Column, Scroll, SidePanel } from "@/shared/ui/layout";
import { useUrlState } from "@/shared/useUrlState";
import { useWorkspace } from "@/shared/workspace/context";

import { Sidebar } from "../workflows/Sidebar";
import { reviewsQuery } from "./api";
import { ReviewPane, ReviewStatus } from "./ReviewPane";
import classes from "./reviews.module.css";

const STEP = 50;
const MOST = 500;

export function Component() {
  return (
    <>
      <Sidebar />
      <Reviews />
    </>
  );
}

function Reviews() {
  const workspace = useWorkspace();
  const asked = useUrlState().id("review");
  const [limit, setLimit] = useState(STEP);
  const latest = useQuery(reviewsQuery(workspace.id, { limit }));
  const pending = useQuery(reviewsQuery(workspace.id, { pending: true })).data?.results ?? [];
  if (!latest.data) return <Pending query={latest} />;

  const rows = [
    ...new Map([...pending, ...latest.data.results].map((row) => [row.id, row])).values(),
  ];
  const open = asked ?? rows[0]?.id;
  if (!open) {
    return (
      <Empty icon={IconChecklist} title="Nothing to review">
        Where a workspace requires review, publishing makes a request that a second person approves
        here.
      </Empty>
    );
  }
  return (
    <>
      <SidePanel label="Requests" side="left" width={290}>
        <Scroll>
          {rows.map((review) => (
            <Link
              key={review.id}
              to={paths.reviews(workspace.id, { review: review.id })}
              className={classes.request}
              aria-current={review.id === open}
            >
              <Group justify="space-between" wrap="nowrap" gap="xs">
                <Text fw={600} truncate>
                  {review.workflow}
                </Text>
                <ReviewStatus status={review.status} />
              </Group>
              <Text size="xs" c="dimmed" truncate>
                {review.requested_by}, {formatTime(review.requested_at, workspace.timezone)}
              </Text>
            </Link>
          ))}
          {latest.data.count > limit && limit < MOST && (
            <Stack p="xs">
              <Button variant="default" onClick={() => setLimit(limit + STEP)}>
                Show earlier ones
              </Button>
            </Stack>
          )}
        </Scroll>
      </SidePanel>
      <Column>
        <ReviewPane key={open} id={open} />
      </Column>
    </>
  );
}
