import { Group, Input, SegmentedControl, Select, Text, TextInput } from "@mantine/core";
import { useInputState, useSetState } from "@mantine/hooks";
import { type ChangeEvent, useState } from "react";

import { type Channel, channelsQuery } from "@/shared/alerts/api";
import { api, unwrap } from "@/shared/api/client";
import { fieldError } from "@/shared/api/errors";
import { FormDialog } from "@/shared/ui/FormDialog";
import { useWorkspace } from "@/shared/workspace/context";

import { useChange } from "../parts";
import type { DialogProps } from "../useEditing";
import {
  type Fields,
  NO_FIELDS,
  SECURITIES,
  type Service,
  SERVICES,
  urlOf,
  usualPort,
} from "./services";

const ALL = "/api/v1/workspaces/{workspace_id}/channels/";

export function ChannelDialog({ item, onClose }: DialogProps<Channel>) {
  const workspace_id = useWorkspace().id;
  const [name, setName] = useInputState(item?.name ?? "");
  const [service, setService] = useState<Service>(item?.service ?? "email");
  const [fields, setFields] = useSetState(NO_FIELDS);
  const url = urlOf(service, fields);
  const change = useChange(
    () =>
      item
        ? unwrap(
            api.PATCH(`${ALL}{id}/`, {
              params: { path: { workspace_id, id: item.id } },
              body: { name, url: url || undefined },
            }),
          )
        : unwrap(api.POST(ALL, { params: { path: { workspace_id } }, body: { name, url } })),
    [channelsQuery(workspace_id)],
    onClose,
  );
  const { error } = change.request;
  const input = (key: keyof Fields) => ({
    value: fields[key],
    autoComplete: "off",
    spellCheck: false,
    onChange: (event: ChangeEvent<HTMLInputElement>) =>
      setFields({ [key]: event.currentTarget.value }),
  });
  const required = !item || url !== "";

  return (
    <FormDialog
      title={item ? `Change ${item.name}` : "Add channel"}
      action="Save"
      size={560}
      fields={["name", "url"]}
      {...change}
    >
      <TextInput
        label="Name"
        placeholder="data-team"
        data-autofocus
        value={name}
        onChange={setName}
        error={fieldError(error, "name")}
      />
      <SegmentedControl
        aria-label="Service"
        size="xs"
        data={Object.entries(SERVICES).map(([value, { label }]) => ({ value, label }))}
        value={service}
        onChange={(value) => setService(value as Service)}
      />
      <Text size="xs" c="dimmed">
        {SERVICES[service].help} {item && "Leave the rest empty to keep what is stored."}
      </Text>
      {service === "email" ? (
        <>
          <Group gap="xs" align="start">
            <TextInput
              label="Mail server"
              placeholder="smtp.example.com"
              flex={1}
              required={required}
              {...input("host")}
            />
            <Select
              label="Security"
              w={120}
              allowDeselect={false}
              data={SECURITIES.map(({ value, label }) => ({ value, label }))}
              value={fields.security}
              onChange={(security) => security && setFields({ security })}
            />
            <TextInput
              label="Port"
              w={70}
              pattern="[0-9]*"
              placeholder={usualPort(fields.security)}
              {...input("port")}
            />
          </Group>
          <Group gap="xs" grow>
            <TextInput label="User" {...input("user")} />
            <TextInput
              label="Password"
              type="password"
              {...input("password")}
              autoComplete="new-password"
            />
          </Group>
          <TextInput
            label="From"
            type="email"
            placeholder="tidewheel@example.com"
            required={required}
            {...input("from")}
          />
          <TextInput
            label="To"
            placeholder="ops@example.com, ann@example.com"
            required={required}
            {...input("to")}
          />
          <Input.Error>{fieldError(error, "url")}</Input.Error>
        </>
      ) : (
        <TextInput
          label="URL"
          description="Paste it as the service shows it. It is never shown again."
          placeholder={SERVICES[service].example}
          error={fieldError(error, "url")}
          {...input("url")}
        />
      )}
      {service === "dingtalk" && (
        <TextInput label="Signing secret" placeholder="SEC…" {...input("secret")} />
      )}
    </FormDialog>
  );
}
