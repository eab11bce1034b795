import { Anchor } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Link } from "react-router";

import { paths } from "@/shared/paths";
import { DEADLINE_STATUSES } from "@/shared/ui/DeadlineBadge";
import { Section } from "@/shared/ui/layout";
import { useWorkspace } from "@/shared/workspace/context";

import { deadlinesQuery } from "./api";
import { DeadlineTable } from "./DeadlineTable";

const SHOWN = 4;

/** The worst few, for the overview. Nothing where no node promises a time. */
export function DeadlinesToday({ className }: { className?: string }) {
  const workspace = useWorkspace().id;
  const { data } = useQuery(deadlinesQuery(workspace, { when: "current", limit: SHOWN }));
  if (!data?.count) return null;
  const counts = Object.entries(DEADLINE_STATUSES).flatMap(([status, { label }]) =>
    data.counts[status] ? `${label}: ${data.counts[status]}.` : [],
  );
  const hint = (
    <>
      {counts.join(" ")}{" "}
      <Anchor component={Link} to={paths.deadlines(workspace)} inherit>
        Show all
      </Anchor>
    </>
  );
  return (
    <div className={className}>
      <Section title="Deadlines" hint={hint}>
        <DeadlineTable deadlines={data.results} />
      </Section>
    </div>
  );
}
