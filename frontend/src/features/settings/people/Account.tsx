import { Button, Group, Paper, PasswordInput, Text } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { notifications } from "@mantine/notifications";
import { useMutation, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";

import { api, unwrap } from "@/shared/api/client";
import { fieldError } from "@/shared/api/errors";
import { FormDialog } from "@/shared/ui/FormDialog";
import { useUser } from "@/shared/workspace/context";
import { sessionQuery } from "@/shared/workspace/queries";

import { Heading, useChange } from "../parts";
import { Confirm } from "./dialogs";

export function Account() {
  const user = useUser();
  const provider = useQuery({ ...sessionQuery, refetchOnMount: false }).data?.provider;
  const [open, setOpen] = useState<"Change password" | "Connect" | "Disconnect">();
  const onClose = () => setOpen(undefined);
  const button = (action: typeof open) =>
    user.has_password && (
      <Button variant="default" flex="none" onClick={() => setOpen(action)}>
        {action}
      </Button>
    );

  return (
    <>
      <Heading title="Account">How you sign in as {user.username}.</Heading>
      <WayIn title="Password" action={button("Change password")}>
        {user.has_password
          ? "Changing it signs you out everywhere else."
          : "You have none. A site admin can give you a link to set one."}
      </WayIn>
      {provider && (
        <WayIn
          title={`Sign in with ${provider.name}`}
          action={button(provider.connected ? "Disconnect" : "Connect")}
        >
          {provider.connected ? "Connected to this account." : "Not connected to this account."}
        </WayIn>
      )}
      {open === "Change password" && <PasswordDialog onClose={onClose} />}
      {open === "Connect" && provider && <ConnectDialog name={provider.name} onClose={onClose} />}
      {open === "Disconnect" && provider && (
        <Confirm
          action="Disconnect"
          name={provider.name}
          send={() => unwrap(api.DELETE("/api/v1/account/identity/"))}
          lists={[sessionQuery]}
          onClose={onClose}
        >
          You will sign in with your password alone.
        </Confirm>
      )}
    </>
  );
}

function WayIn(props: { title: string; action: ReactNode; children: ReactNode }) {
  return (
    <Paper withBorder p="md">
      <Group justify="space-between" wrap="nowrap">
        <div>
          <Text fw={550}>{props.title}</Text>
          <Text c="dimmed">{props.children}</Text>
        </div>
        {props.action}
      </Group>
    </Paper>
  );
}

const CURRENT = {
  label: "Current password",
  autoComplete: "current-password",
  "data-autofocus": true,
};

function PasswordDialog({ onClose }: { onClose: () => void }) {
  const [current_password, setCurrent] = useInputState("");
  const [password, setPassword] = useInputState("");
  const change = useChange(
    async () => {
      await unwrap(api.POST("/api/v1/account/password/", { body: { current_password, password } }));
      notifications.show({ message: "Your password is changed." });
    },
    [],
    onClose,
  );
  const { error } = change.request;
  return (
    <FormDialog
      title="Change password"
      action="Change"
      fields={["current_password", "password"]}
      {...change}
    >
      <PasswordInput
        {...CURRENT}
        value={current_password}
        onChange={setCurrent}
        error={fieldError(error, "current_password")}
      />
      <PasswordInput
        label="New password"
        description="At least 8 characters."
        autoComplete="new-password"
        value={password}
        onChange={setPassword}
        error={fieldError(error, "password")}
      />
    </FormDialog>
  );
}

function ConnectDialog({ name, onClose }: { name: string; onClose: () => void }) {
  const [current_password, setCurrent] = useInputState("");
  const request = useMutation({
    mutationFn: () => unwrap(api.POST("/api/v1/account/identity/", { body: { current_password } })),
    onSuccess: ({ url }) => window.location.assign(url),
  });
  return (
    <FormDialog
      title={`Connect ${name}`}
      action="Continue"
      fields={["current_password"]}
      request={request}
      onSubmit={() => request.mutate()}
      onClose={onClose}
    >
      <PasswordInput
        {...CURRENT}
        value={current_password}
        onChange={setCurrent}
        error={fieldError(request.error, "current_password")}
      />
    </FormDialog>
  );
}
