import { MultiSelect, Text, TextInput } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { queryOptions, useQuery } from "@tanstack/react-query";
import { useState } from "react";

import { api, unwrap } from "@/shared/api/client";
import { fieldError } from "@/shared/api/errors";
import { FormDialog } from "@/shared/ui/FormDialog";

import { Heading, List, useChange } from "../parts";
import { type DialogProps, useEditing } from "../useEditing";
import { Named } from "./cells";
import { Confirm } from "./dialogs";
import type { Group } from "./types";
import { usersQuery } from "./Users";

const ONE = "/api/v1/groups/{id}/";

const groupsQuery = queryOptions({
  queryKey: ["groups"],
  queryFn: () => unwrap(api.GET("/api/v1/groups/")),
});

export function Groups() {
  const { removal, ...editing } = useEditing<Group>(({ name }) => name);
  return (
    <>
      <Heading title="Groups" add={{ label: "Add group", onClick: editing.add }}>
        A workspace can make a group a member, which gives its roles to everyone in it.
      </Heading>
      <List
        query={useQuery(groupsQuery)}
        columns={{
          Group: ({ name }) => <Named name={name} />,
          Users: ({ users }) => <Text lineClamp={2}>{users?.join(", ") || "Nobody"}</Text>,
        }}
        actions={editing.buttons}
        empty="No groups yet. Add one, then give it roles under a workspace's Members."
      />
      {editing.form && <GroupDialog {...editing.form} />}
      {removal && (
        <Confirm
          action="Remove"
          name={removal.item.name}
          send={() => unwrap(api.DELETE(ONE, { params: { path: { id: removal.item.id } } }))}
          lists={[groupsQuery]}
          onClose={removal.onClose}
        >
          Its users lose the roles that it gives them, in every workspace.
        </Confirm>
      )}
    </>
  );
}

function GroupDialog({ item, onClose }: DialogProps<Group>) {
  const everyone = useQuery(usersQuery).data?.map(({ username }) => username);
  const [name, setName] = useInputState(item?.name ?? "");
  const [users, setUsers] = useState(item?.users ?? []);
  const body = { name, users };
  const change = useChange(
    () =>
      item
        ? unwrap(
            api.PATCH(ONE, {
              params: { path: { id: item.id } },
              body: { ...body, seen: { users: item.users } },
            }),
          )
        : unwrap(api.POST("/api/v1/groups/", { body })),
    [groupsQuery],
    onClose,
  );
  const { error } = change.request;
  return (
    <FormDialog
      title={item ? `Edit ${item.name}` : "Add group"}
      action="Save"
      fields={["name", "users"]}
      {...change}
    >
      <TextInput
        label="Name"
        data-autofocus
        value={name}
        onChange={setName}
        error={fieldError(error, "name")}
      />
      <MultiSelect
        label="Users"
        size="xs"
        searchable
        hidePickedOptions
        limit={50}
        data={everyone ?? users}
        value={users}
        onChange={setUsers}
        error={fieldError(error, "users")}
      />
    </FormDialog>
  );
}
