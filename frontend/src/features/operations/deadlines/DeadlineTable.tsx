import { Text } from "@mantine/core";

import { DeadlineBadge } from "@/shared/ui/DeadlineBadge";
import { useUrlState } from "@/shared/useUrlState";

import { InstanceLink } from "../drawer/InstanceLink";
import type { Deadline } from "./api";
import { PathLine } from "./CriticalPath";
import classes from "./deadlines.module.css";
import { clock, slackWords } from "./words";

export function DeadlineTable({ deadlines }: { deadlines: Deadline[] }) {
  const selected = useUrlState().id("instance");
  return (
    <div className={classes.table}>
      <table aria-label="Deadlines">
        <thead>
          <tr>
            <th>Status</th>
            <th>Node</th>
            <th>Deadline</th>
            <th>Finish</th>
            <th>Slack</th>
            <th>Critical path</th>
          </tr>
        </thead>
        <tbody>
          {deadlines.map((deadline) => {
            const { instance, status, finish, finished, explanation } = deadline;
            return (
              <tr key={instance.id} aria-current={instance.id === selected}>
                <td>
                  <DeadlineBadge status={status} />
                </td>
                <td>
                  <Text fw={600} truncate>
                    <InstanceLink to={instance} tab="deadline">
                      {instance.workflow}/{instance.node}
                    </InstanceLink>
                  </Text>
                  {status !== "safe" && status !== "met" && (
                    <Text size="xs" c="dimmed" lineClamp={2} title={explanation}>
                      {explanation}
                    </Text>
                  )}
                </td>
                <td>{clock(deadline.due_at, instance.timezone)}</td>
                <td title={finished ? undefined : "Predicted"}>
                  {finish ? `${finished ? "" : "≈ "}${clock(finish, instance.timezone)}` : "–"}
                </td>
                <td>{slackWords(deadline)}</td>
                <td>
                  <PathLine deadline={deadline} />
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}
