import { Anchor, Button, Group, Stack, Text } from "@mantine/core";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { Link } from "react-router";

import type { InstanceDetail, InstanceLink } from "@/shared/api/types";
import { instanceQuery } from "@/shared/instances/api";
import { paths } from "@/shared/paths";
import { formatTime } from "@/shared/time/format";
import { notifyError } from "@/shared/ui/feedback";
import { Section } from "@/shared/ui/layout";
import { StateBadge } from "@/shared/ui/StateBadge";
import { stateDetail } from "@/shared/ui/states";
import { useUrlState } from "@/shared/useUrlState";
import { useCan, useWorkspace } from "@/shared/workspace/context";

import { release } from "../api";

export function Links({ instance }: { instance: InstanceDetail }) {
  const group = (title: string, links: InstanceLink[], count: number) => (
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

function LinkRow({ link, instance }: { link: InstanceLink; instance: InstanceDetail }) {
  const workspace = useWorkspace();
  const canOperate = useCan("operate");
  const client = useQueryClient();
  const { search } = useUrlState();
  const releasing = useMutation({
    mutationFn: () => release(workspace.id, instance.id, link.id),
    onError: notifyError,
    onSettled: () => client.invalidateQueries(instanceQuery(workspace.id, instance.id)),
  });

  const missing = link.state === null && link.instance_id === null;
  const notes = [
    link.scheduled_at && `Scheduled ${formatTime(link.scheduled_at, instance.timezone)}`,
    missing && link.node && "It has no instance that day",
    link.previous_cycle && "previous cycle",
    link.released && "released",
  ];
  const target =
    link.workspace_id === workspace.id
      ? `?${new URLSearchParams([...search].filter(([key]) => key !== "instance"))}&instance=${link.instance_id}`
      : paths.instances(link.workspace_id ?? workspace.id, { instance: link.instance_id });

  return (
    <Group gap="xs" wrap="nowrap">
      <div style={{ flex: 1, minWidth: 0 }}>
        <Text size="xs" fw={550} truncate>
          {link.node && link.instance_id ? (
            <Anchor component={Link} to={target} inherit>
              {link.node}
            </Anchor>
          ) : (
            (link.node ?? "A node in a workspace that you cannot see")
          )}
        </Text>
        <Text fz={11.5} c="dimmed">
          {notes.filter(Boolean).join(" · ")}
        </Text>
      </div>
      {link.state && <StateBadge state={link.state} detail={stateDetail(link)} />}
      {canOperate && missing && !link.met && instance.upstreams.includes(link) && (
        <Button
          variant="default"
          title="Stop waiting for it"
          loading={releasing.isPending}
          onClick={() => releasing.mutate()}
        >
          Release
        </Button>
      )}
    </Group>
  );
}
