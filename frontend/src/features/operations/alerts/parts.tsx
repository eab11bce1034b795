import { Anchor, Button, Group, Stack, Text } from "@mantine/core";
import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { Link } from "react-router";

import { type Alert, type AlertEvent, alertsKey, alertsQuery } from "@/shared/alerts/api";
import { EVENTS } from "@/shared/alerts/events";
import { api, unwrap } from "@/shared/api/client";
import { paths } from "@/shared/paths";
import { formatTime } from "@/shared/time/format";
import { notifyError } from "@/shared/ui/feedback";
import { Section } from "@/shared/ui/layout";
import { useWorkspace } from "@/shared/workspace/context";

const NEWEST = 6;

export function useUnread() {
  return useQuery(alertsQuery(useWorkspace().id, { only: "unread", limit: NEWEST })).data;
}

export function EventIcon({ event }: { event: AlertEvent }) {
  const { icon: Icon, color, label } = EVENTS[event];
  return <Icon size={16} role="img" aria-label={label} style={{ color, flex: "none" }} />;
}

export function MarkRead() {
  const workspace_id = useWorkspace().id;
  const client = useQueryClient();
  // Up to the newest that is shown, so that one which arrives meanwhile stays unread.
  const until = useUnread()?.results[0]?.told_at;
  const mark = useMutation({
    mutationFn: () =>
      unwrap(
        api.POST("/api/v1/workspaces/{workspace_id}/alerts/read/", {
          params: { path: { workspace_id } },
          body: { until },
        }),
      ),
    onSuccess: () => client.invalidateQueries({ queryKey: alertsKey(workspace_id) }),
    onError: notifyError,
  });
  return (
    <Button
      variant="default"
      disabled={!until}
      loading={mark.isPending}
      onClick={() => mark.mutate()}
    >
      Mark all as read
    </Button>
  );
}

export function AlertLinks({ alerts, onOpen }: { alerts: Alert[]; onOpen?: () => void }) {
  const { id, timezone } = useWorkspace();
  return (
    <Stack gap={8}>
      {alerts.map((alert) => (
        <Group key={alert.id} gap={8} wrap="nowrap" align="start">
          <EventIcon event={alert.event} />
          <div style={{ minWidth: 0, overflowWrap: "anywhere" }}>
            <Anchor
              component={Link}
              to={paths.alerts(id, { alert: alert.id })}
              onClick={onOpen}
              size="sm"
              lh={1.25}
              display="block"
            >
              {alert.title}
            </Anchor>
            <Text size="xs" c="dimmed">
              {formatTime(alert.told_at, timezone)}
            </Text>
          </div>
        </Group>
      ))}
    </Stack>
  );
}

/** For an instance's drawer. */
export function InstanceAlerts({ instance }: { instance: number }) {
  const query = useQuery(alertsQuery(useWorkspace().id, { instance, limit: NEWEST }));
  if (!query.data?.count || query.isPlaceholderData) return null;
  return (
    <Section title="Alerts">
      <AlertLinks alerts={query.data.results} />
    </Section>
  );
}
