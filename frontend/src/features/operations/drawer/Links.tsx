import { Button, Group, Stack, Text } from "@mantine/core";

import type { InstanceDetail, InstanceLink as Link } from "@/shared/api/types";
import { formatTime } from "@/shared/time/format";
import { Section } from "@/shared/ui/layout";
import { StateBadge } from "@/shared/ui/StateBadge";
import { stateDetail } from "@/shared/ui/states";

import { usePropose } from "../actions/context";
import { InstanceLink } from "./InstanceLink";

const EMPTY: Record<string, string> = {
  "": "It has no instance that day",
  unplanned: "Its instances are not made yet",
};
const IN_WINDOW: Record<string, string> = {
  all: "in a window",
  any: "any one of a window",
  latest: "latest run",
};

export function Links({ instance }: { instance: InstanceDetail }) {
  const group = (title: string, links: Link[], count: number) => (
    <Section
      title={`${title} (${count})`}
      hint={count > links.length && `The first ${links.length} are shown, unmet ones first.`}
    >
      {links.map((link) => (
        <LinkRow key={link.id} link={link} instance={instance} />
      ))}
    </Section>
  );
  return (
    <Stack gap="md">
      {group("Upstream", instance.upstreams, instance.upstream_count)}
      {group("Downstream", instance.downstreams, instance.downstream_count)}
    </Stack>
  );
}

function LinkRow({ link, instance }: { link: Link; instance: InstanceDetail }) {
  const propose = usePropose();
  const missing = link.state === null && link.instance_id === null;
  const isUpstream = instance.upstreams.includes(link);
  const isDone = link.state === "succeeded" || link.state === "dry_run";
  const notes = [
    link.scheduled_at && `Scheduled ${formatTime(link.scheduled_at, instance.timezone)}`,
    missing && link.node && (EMPTY[link.need ?? ""] ?? "Its window holds no instance"),
    !missing && link.need && IN_WINDOW[link.need],
    isUpstream && link.met && !link.released && !missing && !isDone && "not waited for",
    link.previous_cycle && "previous cycle",
    link.released && "released",
  ];
  const releasable = instance.actions.includes("release") && !link.met && isUpstream;

  return (
    <Group gap="xs" wrap="nowrap">
      <div style={{ flex: 1, minWidth: 0 }}>
        <Text size="xs" fw={550} truncate>
          {link.workspace_id && link.instance_id ? (
            <InstanceLink to={{ id: link.instance_id, workspace_id: link.workspace_id }}>
              {link.node}
            </InstanceLink>
          ) : (
            (link.node ?? "A node in a workspace that you cannot see")
          )}
        </Text>
        <Text fz={11.5} c="dimmed">
          {notes.filter(Boolean).join(" · ")}
        </Text>
      </div>
      {link.state && <StateBadge state={link.state} detail={stateDetail(link)} />}
      {releasable && (
        <Button
          variant="default"
          title="Stop waiting for it"
          size="compact-xs"
          onClick={() =>
            propose({
              request: { action: "release", instances: [instance.id], dependencies: [link.id] },
            })
          }
        >
          Release
        </Button>
      )}
    </Group>
  );
}
