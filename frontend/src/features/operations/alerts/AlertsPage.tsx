import { Anchor, Button, Group, Pill, Select, Table, Text } from "@mantine/core";
import { IconBell } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { Link } from "react-router";

import { type Alert, type AlertFilters, alertsQuery } from "@/shared/alerts/api";
import { EVENT_CHOICES } from "@/shared/alerts/events";
import { paths } from "@/shared/paths";
import { formatTime } from "@/shared/time/format";
import { Empty, Pending } from "@/shared/ui/feedback";
import { Column, Row, Scroll, Toolbar } from "@/shared/ui/layout";
import { StateBadge } from "@/shared/ui/StateBadge";
import { useUrlState } from "@/shared/useUrlState";
import { useWorkspace } from "@/shared/workspace/context";

import { Pager } from "../Pager";
import { AlertPanel } from "./AlertPanel";
import { isStuck, recipientOf } from "./deliveries";
import { EventIcon, MarkRead } from "./parts";

const PAGE_SIZE = 50;
const SELECTS = [
  { key: "event", label: "Event", placeholder: "All events", data: EVENT_CHOICES },
  {
    key: "only",
    label: "Show only",
    placeholder: "All alerts",
    data: [
      { value: "unread", label: "Unread" },
      { value: "ongoing", label: "Ongoing" },
      { value: "mine", label: "To me as the owner" },
      { value: "undelivered", label: "Not delivered" },
    ],
  },
];

export function Component() {
  const workspace = useWorkspace().id;
  const { id, search, update } = useUrlState();
  const [event, only] = SELECTS.map(
    ({ key, data }) => data.find(({ value }) => value === search.get(key))?.value,
  );
  const [instance, open] = [id("instance"), id("alert")];
  const offset = ((id("page") ?? 1) - 1) * PAGE_SIZE;
  const filters = { event, only, instance, offset, limit: PAGE_SIZE } as AlertFilters;
  const query = useQuery(alertsQuery(workspace, filters));

  return (
    <Row>
      <Column>
        <Toolbar>
          {SELECTS.map(({ key, label, ...select }, index) => (
            <Select
              key={key}
              aria-label={label}
              w={170}
              clearable
              clearButtonProps={{ "aria-label": `Clear: ${label}` }}
              value={[event, only][index] ?? null}
              onChange={(value) => update({ [key]: value, page: null })}
              {...select}
            />
          ))}
          {instance && (
            <Pill
              withRemoveButton
              removeButtonProps={{
                "aria-label": "Show every instance's",
                "aria-hidden": false,
                tabIndex: 0,
              }}
              onRemove={() => update({ instance: null, page: null })}
            >
              Instance {instance}
            </Pill>
          )}
          <div style={{ flex: 1 }} />
          <MarkRead />
        </Toolbar>
        {!query.data ? (
          <Pending query={query} />
        ) : query.data.count === 0 ? (
          <NoAlerts filtered={Boolean(event ?? only ?? instance)} />
        ) : (
          <>
            <AlertsTable alerts={query.data.results} open={open} />
            <Pager count={query.data.count} size={PAGE_SIZE} noun="alert" />
          </>
        )}
      </Column>
      {open && <AlertPanel id={open} onClose={() => update({ alert: null })} />}
    </Row>
  );
}

function NoAlerts({ filtered }: { filtered: boolean }) {
  const { id } = useWorkspace();
  const action = (
    <Button
      variant="default"
      component={Link}
      to={filtered ? paths.alerts(id) : paths.settings(id, "alerts")}
    >
      {filtered ? "Clear the filters" : "Channels and rules"}
    </Button>
  );
  return (
    <Empty icon={IconBell} title={filtered ? "No such alerts" : "No alerts"} action={action}>
      Failures, slow runs, deadlines at risk and waits that need a person show here. Rules also send
      them by mail, to chat or to a webhook.
    </Empty>
  );
}

function AlertsTable({ alerts, open }: { alerts: Alert[]; open?: number }) {
  return (
    <Scroll>
      <Table
        aria-label="Alerts"
        layout="fixed"
        highlightOnHover
        stickyHeader
        horizontalSpacing="sm"
      >
        <Table.Thead>
          <Table.Tr>
            <Table.Th>Alert</Table.Th>
            <Table.Th w={130}>State</Table.Th>
            <Table.Th w="20%">Told</Table.Th>
            <Table.Th w={190}>Time</Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {alerts.map((alert) => (
            <AlertRow key={alert.id} alert={alert} selected={alert.id === open} />
          ))}
        </Table.Tbody>
      </Table>
    </Scroll>
  );
}

function AlertRow({ alert, selected }: { alert: Alert; selected: boolean }) {
  const { id, timezone } = useWorkspace();
  const { search } = useUrlState();
  const stuck = alert.deliveries.filter(isStuck);
  const names = [...new Set((stuck.length ? stuck : alert.deliveries).map(recipientOf))].join(", ");
  return (
    <Table.Tr pos="relative" bg={selected ? "var(--selected)" : undefined}>
      <Table.Td>
        <Group gap={8} wrap="nowrap">
          <EventIcon event={alert.event} />
          <div style={{ minWidth: 0 }}>
            <Anchor
              component={Link}
              to={paths.alerts(id, { ...Object.fromEntries(search), alert: alert.id })}
              className="covers-row"
              inherit
              fw={alert.unread ? 700 : undefined}
            >
              {alert.title}
            </Anchor>
            <Text size="xs" c="dimmed" truncate>
              {alert.unread && "New · "}
              {alert.blocks || alert.text}
            </Text>
          </div>
        </Group>
      </Table.Td>
      <Table.Td>
        {alert.ongoing ? (
          <StateBadge state="failed" icon={IconBell} label="Ongoing" />
        ) : (
          alert.resolved_at && <StateBadge state="succeeded" label="Recovered" />
        )}
        {alert.repeats > 0 && (
          <Text size="xs" c="dimmed">
            {alert.repeats + 1} times
          </Text>
        )}
      </Table.Td>
      <Table.Td>
        <Text inherit truncate c={stuck.length ? "var(--bad)" : names ? undefined : "dimmed"}>
          {stuck.length ? `Not delivered: ${names}` : names || "In the app only"}
        </Text>
      </Table.Td>
      <Table.Td>{formatTime(alert.told_at, timezone)}</Table.Td>
    </Table.Tr>
  );
}
