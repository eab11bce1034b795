import { SegmentedControl, Select, TextInput } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { queryOptions, useQuery } from "@tanstack/react-query";
import { useState } from "react";

import { api, unwrap } from "@/shared/api/client";
import { fieldError } from "@/shared/api/errors";
import type { Member, Role } from "@/shared/api/types";
import { FormDialog } from "@/shared/ui/FormDialog";
import { useCan, useWorkspace } from "@/shared/workspace/context";
import { workspacesQuery } from "@/shared/workspace/queries";

import { Heading, List, useChange } from "../parts";
import { type DialogProps, useEditing } from "../useEditing";
import { Named } from "./cells";
import { Confirm } from "./dialogs";
import { roleNames, RolesInput } from "./roles";

const ALL = "/api/v1/workspaces/{workspace_id}/members/";
const ONE = "/api/v1/workspaces/{workspace_id}/members/{id}/";

const membersQuery = (workspace_id: number) =>
  queryOptions({
    queryKey: ["members", workspace_id],
    queryFn: () => unwrap(api.GET(ALL, { params: { path: { workspace_id } } })),
  });

const groupNamesQuery = queryOptions({
  queryKey: ["groups", "names"],
  queryFn: () => unwrap(api.GET("/api/v1/group-names/")),
});

// Admins can change their own roles, and with them what the page may offer.
const affected = (workspace: number) => [membersQuery(workspace), workspacesQuery];

const nameOf = ({ username, group }: Member) => username ?? group ?? "";

export function Members() {
  const canManage = useCan("manage");
  const query = useQuery(membersQuery(useWorkspace().id));
  const editing = useEditing(nameOf);
  return (
    <>
      <Heading title="Members" add={canManage && { label: "Add member", onClick: editing.add }}>
        Who may see this workspace, and what each may do in it.
      </Heading>
      <List
        query={query}
        columns={{
          "User or group": (member) => (
            <Named
              name={nameOf(member)}
              tag={member.group ? "Group" : !member.is_active && "Deactivated"}
            />
          ),
          Roles: roleNames,
          ...(query.data?.some(({ group }) => group) && {
            "In the group": ({ group, users }: Member) => group && (users.join(", ") || "Nobody"),
          }),
        }}
        actions={canManage && editing.buttons}
        empty="No members yet, so only site admins see this workspace."
      />
      {editing.form && <MemberDialog {...editing.form} />}
      {editing.removal && <RemovalDialog {...editing.removal} />}
    </>
  );
}

function MemberDialog({ item, onClose }: DialogProps<Member>) {
  const workspace_id = useWorkspace().id;
  const groups = useQuery({ ...groupNamesQuery, enabled: !item }).data ?? [];
  const [kind, setKind] = useState("A user");
  const [username, setUsername] = useInputState("");
  const [group, setGroup] = useState<string | null>(null);
  const [roles, setRoles] = useState<Role[]>(item?.roles ?? ["viewer"]);
  const ofUser = kind === "A user";
  const body = ofUser ? { username, roles } : { group, roles };
  const change = useChange(
    () =>
      item
        ? unwrap(
            api.PATCH(ONE, { params: { path: { workspace_id, id: item.id } }, body: { roles } }),
          )
        : unwrap(api.POST(ALL, { params: { path: { workspace_id } }, body })),
    affected(workspace_id),
    onClose,
  );
  const { error } = change.request;

  return (
    <FormDialog
      title={item ? `Roles of ${nameOf(item)}` : "Add member"}
      action="Save"
      fields={[ofUser ? "username" : "group", "roles"]}
      disabled={!ofUser && !group}
      {...change}
    >
      {!item && groups.length > 0 && (
        <SegmentedControl
          aria-label="Kind of member"
          data={["A user", "A group"]}
          value={kind}
          onChange={setKind}
        />
      )}
      {!item && ofUser && (
        <TextInput
          label="Username"
          description="Of an existing user. For someone new, see Invitations."
          data-autofocus
          value={username}
          onChange={setUsername}
          error={fieldError(error, "username")}
        />
      )}
      {!ofUser && (
        <Select
          label="Group"
          description="Everyone in it gets these roles. Site admins decide who is in it."
          searchable
          data={groups}
          value={group}
          onChange={setGroup}
          error={fieldError(error, "group")}
        />
      )}
      <RolesInput value={roles} onChange={setRoles} error={error} />
    </FormDialog>
  );
}

function RemovalDialog({ item, onClose }: Required<DialogProps<Member>>) {
  const workspace = useWorkspace();
  const path = { workspace_id: workspace.id, id: item.id };
  return (
    <Confirm
      action="Remove"
      name={nameOf(item)}
      send={() => unwrap(api.DELETE(ONE, { params: { path } }))}
      lists={affected(workspace.id)}
      onClose={onClose}
    >
      {item.group
        ? `Its users lose the roles that it gives them in ${workspace.name}. The group stays.`
        : `They lose these roles in ${workspace.name}. Their account, and any roles that they have through a group, stay.`}
    </Confirm>
  );
}
