import { Button, Text } from "@mantine/core";
import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";

import { type Channel, channelsQuery } from "@/shared/alerts/api";
import { api, unwrap } from "@/shared/api/client";
import { plural } from "@/shared/plural";
import { formatTime } from "@/shared/time/format";
import { notifyError } from "@/shared/ui/feedback";
import { FormDialog } from "@/shared/ui/FormDialog";
import { useCan, useWorkspace } from "@/shared/workspace/context";

import { Heading, List, useChange } from "../parts";
import { type DialogProps, useEditing } from "../useEditing";
import { ChannelDialog } from "./ChannelDialog";
import { SERVICES } from "./services";

const ONE = "/api/v1/workspaces/{workspace_id}/channels/{id}/";

export function Channels() {
  const canManage = useCan("manage");
  const query = useQuery(channelsQuery(useWorkspace().id));
  const editing = useEditing<Channel>(({ name }) => name);
  return (
    <>
      <Heading
        title="Alert channels"
        add={canManage && { label: "Add channel", onClick: editing.add }}
      >
        Every alert shows in Operations. Rules also send it to these. What a channel does not take
        is tried again for a day.
      </Heading>
      <List
        query={query}
        columns={{
          Channel: ({ name, service, mails_owners }) => (
            <>
              {name}
              <Text size="xs" c="dimmed">
                {SERVICES[service].label + (mails_owners ? ", also for owners" : "")}
              </Text>
            </>
          ),
          State: (channel) => <State channel={channel} />,
          ...(canManage && { Test: (channel: Channel) => <Test channel={channel} /> }),
        }}
        actions={canManage && editing.buttons}
        empty="No channels yet. An admin can add email, Slack, Teams, DingTalk, Feishu or a webhook."
      />
      {editing.form && <ChannelDialog {...editing.form} />}
      {editing.removal && <RemovalDialog {...editing.removal} />}
    </>
  );
}

function State({ channel }: { channel: Channel }) {
  const { failing_since, sent_at, problem, pending_count } = channel;
  const { timezone } = useWorkspace();
  const [color, state, at] = failing_since
    ? ["var(--bad)", "Down since", failing_since]
    : sent_at
      ? ["var(--good)", "Last sent", sent_at]
      : ["dimmed", "Nothing sent yet"];
  return (
    <Text size="xs" role="status" c={color}>
      {state} {at && `${formatTime(at, timezone, { seconds: true })}.`} {problem}
      {failing_since && pending_count > 0 && ` ${plural(pending_count, "alert")} waiting.`}
    </Text>
  );
}

function Test({ channel }: { channel: Channel }) {
  const path = { workspace_id: useWorkspace().id, id: channel.id };
  const client = useQueryClient();
  const test = useMutation({
    mutationFn: () => unwrap(api.POST(`${ONE}test/`, { params: { path } })),
    onSuccess: () => client.invalidateQueries(channelsQuery(path.workspace_id)),
    onError: notifyError,
  });
  return (
    <Button
      variant="default"
      size="compact-xs"
      aria-label={`Send a test to ${channel.name}`}
      loading={test.isPending}
      onClick={() => test.mutate()}
    >
      Send a test
    </Button>
  );
}

function RemovalDialog({ item, onClose }: Required<DialogProps<Channel>>) {
  const path = { workspace_id: useWorkspace().id, id: item.id };
  const send = () => unwrap(api.DELETE(ONE, { params: { path } }));
  const change = useChange(send, [channelsQuery(path.workspace_id)], onClose);
  return (
    <FormDialog title={`Remove ${item.name}?`} action="Remove" danger {...change}>
      <Text>It can be removed only while no rule uses it. What waits for it is not sent.</Text>
    </FormDialog>
  );
}
