import { Anchor, Code, Group, Stack, Text, Title } from "@mantine/core";
import { IconX } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { Link } from "react-router";

import { type Alert, alertQuery } from "@/shared/alerts/api";
import { paths } from "@/shared/paths";
import { plural } from "@/shared/plural";
import { formatTime } from "@/shared/time/format";
import { Pending } from "@/shared/ui/feedback";
import { IconButton } from "@/shared/ui/IconButton";
import { Facts, Scroll, Section, SidePanel, Toolbar } from "@/shared/ui/layout";
import { useWorkspace } from "@/shared/workspace/context";

import { DRAWER_WIDTH } from "../drawer/InstanceDrawer";
import { deliveryWords, isStuck, recipientOf } from "./deliveries";
import { EventIcon } from "./parts";

export function AlertPanel({ id, onClose }: { id: number; onClose: () => void }) {
  const query = useQuery(alertQuery(useWorkspace().id, id));
  return (
    <SidePanel label="Alert" side="right" width={DRAWER_WIDTH}>
      <Toolbar>
        <Title order={2} fz={14} flex={1}>
          Alert {id}
        </Title>
        <IconButton label="Close the alert" icon={IconX} onClick={onClose} />
      </Toolbar>
      {query.data ? <Details alert={query.data} /> : <Pending query={query} />}
    </SidePanel>
  );
}

function Details({ alert }: { alert: Alert }) {
  const { id, timezone } = useWorkspace();
  const at = (moment: string) => formatTime(moment, timezone, { seconds: true });
  const facts: [string, string][] = [["Raised", at(alert.created_at)]];
  if (alert.repeats) {
    facts.push(["Repeated", `${plural(alert.repeats, "time")}, last at ${at(alert.last_at)}`]);
  }
  if (alert.resolved_at) facts.push(["Recovered", at(alert.resolved_at)]);

  return (
    <Scroll>
      <Stack p="sm" gap="md" style={{ overflowWrap: "anywhere" }}>
        {alert.parts.map(({ event, title, text, instance_id }, index) => (
          <Stack key={index} gap={4}>
            <Group gap={6} wrap="nowrap">
              <EventIcon event={event} />
              <Text fw={600}>{title}</Text>
            </Group>
            <Text style={{ whiteSpace: "pre-wrap" }}>{text}</Text>
            <Anchor component={Link} to={paths.around(id, instance_id)} size="sm">
              Open the instance
            </Anchor>
          </Stack>
        ))}
        {alert.blocks && <Text>{alert.blocks}</Text>}
        <Facts items={facts} />
        {alert.log_tail && (
          <Section title="Last log lines">
            <Code block style={{ whiteSpace: "pre-wrap" }}>
              {alert.log_tail}
            </Code>
          </Section>
        )}
        <Section title="Who is told">
          {alert.deliveries.map((delivery, index) => (
            <Text key={index} c={isStuck(delivery) ? "var(--bad)" : undefined}>
              <b>{recipientOf(delivery)}:</b> {deliveryWords(delivery, timezone)}
            </Text>
          ))}
          {alert.deliveries.length === 0 && (
            <Text c="dimmed">
              No rule covered it, so it shows only here.{" "}
              <Anchor component={Link} to={paths.settings(id, "alerts")} inherit>
                Channels and rules
              </Anchor>
            </Text>
          )}
        </Section>
      </Stack>
    </Scroll>
  );
}
