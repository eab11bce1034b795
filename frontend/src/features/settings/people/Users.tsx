import { Checkbox, PasswordInput, TextInput } from "@mantine/core";
import { useDisclosure, useInputState } from "@mantine/hooks";
import { queryOptions, useQuery } from "@tanstack/react-query";

import { api, unwrap } from "@/shared/api/client";
import { fieldError } from "@/shared/api/errors";
import { FormDialog } from "@/shared/ui/FormDialog";

import { Heading, List, useChange } from "../parts";

const usersQuery = queryOptions({
  queryKey: ["users"],
  queryFn: () => unwrap(api.GET("/api/v1/users/")),
});

export function Users() {
  const [adding, dialog] = useDisclosure();
  return (
    <>
      <Heading title="Users" add={{ label: "Add user", onClick: dialog.open }}>
        Who may sign in. A user sees a workspace after becoming one of its members.
      </Heading>
      <List
        query={useQuery(usersQuery)}
        columns={{
          Username: ({ username }) => username,
          "Site admin": ({ is_site_admin }) => (is_site_admin ? "Yes" : "No"),
        }}
      />
      {adding && <UserDialog onClose={dialog.close} />}
    </>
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
      <Checkbox
        label="Site admin"
        description="Manages users, workspaces and resource groups."
        checked={is_site_admin}
        onChange={setSiteAdmin}
      />
    </FormDialog>
  );
}
