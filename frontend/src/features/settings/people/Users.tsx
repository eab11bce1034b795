import { Checkbox, PasswordInput, Text, TextInput } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { IconKey } from "@tabler/icons-react";
import { queryOptions, useQuery } from "@tanstack/react-query";
import { useState } from "react";

import { api, unwrap } from "@/shared/api/client";
import { fieldError } from "@/shared/api/errors";
import type { User } from "@/shared/api/types";
import { FormDialog } from "@/shared/ui/FormDialog";
import { IconButton } from "@/shared/ui/IconButton";
import { useUser } from "@/shared/workspace/context";
import { sessionQuery } from "@/shared/workspace/queries";

import { Heading, List, useChange } from "../parts";
import { type DialogProps, useEditing } from "../useEditing";
import { Named, when } from "./cells";
import { ShownOnce } from "./dialogs";
import { useIssue } from "./useIssue";

const SITE_ADMIN = {
  label: "Site admin",
  description: "Manages users, workspaces and resource groups, and is an admin of every workspace.",
};

export const usersQuery = queryOptions({
  queryKey: ["users"],
  queryFn: () => unwrap(api.GET("/api/v1/users/")),
});

export function Users() {
  const editing = useEditing<User>(({ username }) => username);
  const [resetting, setResetting] = useState<User>();
  const { form } = editing;
  return (
    <>
      <Heading title="Users" add={{ label: "Add user", onClick: editing.add }}>
        Who may sign in. A user sees a workspace after becoming one of its members.
      </Heading>
      <List
        query={useQuery(usersQuery)}
        columns={{
          Username: (user) => <Named name={user.username} tag={!user.is_active && "Deactivated"} />,
          "Site admin": ({ is_site_admin }) => (is_site_admin ? "Yes" : "No"),
          "Last sign-in": ({ last_login }) => when(last_login),
        }}
        actions={(user) => (
          <>
            {user.is_active && (
              <IconButton
                label={`Reset the password of ${user.username}`}
                icon={IconKey}
                onClick={() => setResetting(user)}
              />
            )}
            {editing.editButton(user)}
          </>
        )}
      />
      {form &&
        (form.item ? (
          <StandingDialog item={form.item} onClose={form.onClose} />
        ) : (
          <UserDialog onClose={form.onClose} />
        ))}
      {resetting && <ResetDialog item={resetting} onClose={() => setResetting(undefined)} />}
    </>
  );
}

function StandingDialog({ item, onClose }: Required<DialogProps<User>>) {
  // Only what is touched is sent, so that a stale list cannot undo another admin's change.
  const [body, setBody] = useState<{ is_active?: boolean; is_site_admin?: boolean }>({});
  const change = useChange(
    () => unwrap(api.PATCH("/api/v1/users/{id}/", { params: { path: { id: item.id } }, body })),
    // Someone who gives up the role may no longer list users.
    item.id === useUser().id ? [sessionQuery] : [usersQuery],
    onClose,
  );
  return (
    <FormDialog
      title={`Edit ${item.username}`}
      action="Save"
      danger={body.is_active === false}
      {...change}
    >
      <Checkbox
        label="Active"
        description="Deactivating signs them out everywhere, and revokes their tokens and the links that they made. Their roles are kept for if they return."
        checked={body.is_active ?? item.is_active}
        onChange={({ target }) => setBody({ ...body, is_active: target.checked })}
      />
      <Checkbox
        {...SITE_ADMIN}
        checked={body.is_site_admin ?? item.is_site_admin}
        onChange={({ target }) => setBody({ ...body, is_site_admin: target.checked })}
      />
    </FormDialog>
  );
}

function ResetDialog({ item: { id, username }, onClose }: Required<DialogProps<User>>) {
  const { token, ...form } = useIssue(
    () => unwrap(api.POST("/api/v1/users/{id}/reset-link/", { params: { path: { id } } })),
    [],
  );
  if (token) {
    const link = `${window.location.origin}/reset-password#${token}`;
    return (
      <ShownOnce label="Reset link" value={link} onClose={onClose}>
        Send this link to {username}. It works once, within 24 hours.
      </ShownOnce>
    );
  }
  return (
    <FormDialog
      title={`Reset the password of ${username}?`}
      action="Create link"
      onClose={onClose}
      {...form}
    >
      <Text>
        You get a link with which they choose a new password. The old one works until then. To shut
        someone out now, deactivate them.
      </Text>
    </FormDialog>
  );
}

function UserDialog({ onClose }: { onClose: () => void }) {
  const [username, setUsername] = useInputState("");
  const [password, setPassword] = useInputState("");
  const [is_site_admin, setSiteAdmin] = useInputState(false);
  const body = { username, password, is_site_admin };
  const change = useChange(
    () => unwrap(api.POST("/api/v1/users/", { body })),
    [usersQuery],
    onClose,
  );
  const { error } = change.request;

  return (
    <FormDialog title="Add user" action="Add" fields={["username", "password"]} {...change}>
      <TextInput
        label="Username"
        autoComplete="off"
        data-autofocus
        value={username}
        onChange={setUsername}
        error={fieldError(error, "username")}
      />
      <PasswordInput
        label="Password"
        autoComplete="new-password"
        value={password}
        onChange={setPassword}
        error={fieldError(error, "password")}
      />
      <Checkbox {...SITE_ADMIN} checked={is_site_admin} onChange={setSiteAdmin} />
    </FormDialog>
  );
}
