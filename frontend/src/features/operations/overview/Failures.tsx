import { Button, Text } from "@mantine/core";

import type { Overview } from "@/shared/api/types";
import { formatTime } from "@/shared/time/format";
import { Section } from "@/shared/ui/layout";
import { NodeIcon } from "@/shared/ui/nodeTypes";
import { stateDetail } from "@/shared/ui/states";
import { useUrlState } from "@/shared/useUrlState";
import { useCan } from "@/shared/workspace/context";

import { usePropose } from "../actions/context";
import { VERBS } from "../actions/verbs";
import { InstanceLink } from "../drawer/InstanceLink";
import classes from "./overview.module.css";

export function Failures({ overview: { failures, failure_count } }: { overview: Overview }) {
  const canOperate = useCan("operate");
  const propose = usePropose();
  const selected = useUrlState().id("instance");
  const cut = failure_count > failures.length ? ` The first ${failures.length} are shown.` : "";
  const hint = failure_count
    ? `Today's, and earlier ones that still block. Those that block the most come first.${cut}`
    : "Nothing has failed today, and no earlier failure blocks anything.";

  return (
    <Section
      title={failure_count ? `Failures (${failure_count.toLocaleString("en")})` : "Failures"}
      hint={hint}
    >
      {failure_count > 0 && (
        <ol className={classes.failures}>
          {failures.map(({ instance, blocked_count, message, remedy }) => (
            <li key={instance.id} aria-current={instance.id === selected}>
              <NodeIcon type={instance.node_type} size={24} />
              <div>
                <Text fw={600} truncate>
                  <InstanceLink to={instance}>
                    {instance.workflow}/{instance.node}
                  </InstanceLink>{" "}
                  <Text span fz={11.5} c="dimmed">
                    {formatTime(instance.scheduled_at, instance.timezone)}
                    {instance.owner && ` · owner ${instance.owner}`}
                  </Text>
                </Text>
                <Text size="xs" c="dimmed" truncate title={message}>
                  {message || `Failed: ${stateDetail(instance)}.`}
                </Text>
              </div>
              <Text size="xs" fw={600} flex="none" c={blocked_count ? "var(--bad)" : "dimmed"}>
                Blocks {blocked_count ? blocked_count.toLocaleString("en") : "nothing"}
              </Text>
              {canOperate && (
                <Button
                  variant="default"
                  h={26}
                  px={10}
                  flex="none"
                  onClick={() => propose({ request: { action: remedy, instances: [instance.id] } })}
                >
                  {VERBS[remedy].label}
                </Button>
              )}
            </li>
          ))}
        </ol>
      )}
    </Section>
  );
}
