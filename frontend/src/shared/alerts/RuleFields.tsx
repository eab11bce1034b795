import { MultiSelect, type MultiSelectProps } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";

import { useWorkspace } from "@/shared/workspace/context";

import { channelsQuery } from "./api";
import { EVENT_CHOICES, OWNER, recipientWords } from "./events";

type Props = MultiSelectProps & { value: string[] };

export function EventsSelect(props: Props) {
  return (
    <MultiSelect
      label="When"
      size="xs"
      placeholder={props.value.length ? undefined : "Every event"}
      data={EVENT_CHOICES}
      hidePickedOptions
      {...props}
    />
  );
}

export function RecipientsSelect(props: Props) {
  const channels = useQuery(channelsQuery(useWorkspace().id)).data ?? [];
  const names = new Set([...channels.map(({ name }) => name), OWNER, ...props.value]);
  return (
    <MultiSelect
      label="Tell"
      size="xs"
      placeholder={props.value.length ? undefined : "A channel, or the owner"}
      nothingFoundMessage="An admin can add channels in Settings."
      data={[...names].map((value) => ({ value, label: recipientWords([value]) }))}
      hidePickedOptions
      {...props}
    />
  );
}
