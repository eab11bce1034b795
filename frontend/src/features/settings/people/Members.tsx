import { Checkbox, Stack, Text, TextInput } from "@mantine/core";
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

const ALL = "/api/v1/workspaces/{workspace_id}/members/";
const ONE = "/api/v1/workspaces/{workspace_id}/members/{id}/";

const ROLES: Record<Role, { label: string; description: string }> = {
  viewer: { label: "Viewer", description: "Sees workflows, instances and logs." },
  analyst: { label: "Analyst", description: "Also edits and publishes workflows." },
  operator: { label: "Operator", description: "Also reruns, stops, releases and backfills." },
  admin: { label: "Admin", description: "Does all that, and manages the workspace." },
};

const membersQuery = (workspace_id: number) =>
  queryOptions({
    queryKey: ["members", workspace_id],
    queryFn: () => unwrap(api.GET(ALL, { params: { path: { workspace_id } } })),
  });

// Admins can change their own roles, and with them what the page may offer.
const affected = (workspace: number) => [membersQuery(workspace), workspacesQuery];

export function Members() {
  const canManage = useCan("manage");
  const query = useQuery(membersQuery(useWorkspace().id));
  const editing = useEditing<Member>(({ username }) => username);
  return (
    <>
      <Heading title="Members" add={canManage && { label: "Add member", onClick: editing.add }}>
        Who may see this workspace, and what each may do in it.
      </Heading>
      <List
        query={query}
        columns={{
          User: ({ username }) => username,
          Roles: ({ roles }) => roles.map((role) => ROLES[role].label).join(", "),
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
  const [username, setUsername] = useInputState("");
  const [roles, setRoles] = useState<Role[]>(item?.roles ?? ["viewer"]);
  const change = useChange(
    () =>
      item
        ? unwrap(
            api.PATCH(ONE, { params: { path: { workspace_id, id: item.id } }, body: { roles } }),
          )
        : unwrap(api.POST(ALL, { params: { path: { workspace_id } }, body: { username, roles } })),
    affected(workspace_id),
    onClose,
  );

  return (
    <FormDialog
      title={item ? `Roles of ${item.username}` : "Add member"}
      action="Save"
      fields={["username", "roles"]}
      {...change}
    >
      {!item && (
        <TextInput
          label="Username"
          description="Of an existing user. A site admin creates users."
          data-autofocus
          value={username}
          onChange={setUsername}
          error={fieldError(change.request.error, "username")}
        />
      )}
      <Checkbox.Group
        label="Roles"
        size="xs"
        value={roles}
        onChange={(chosen) => setRoles(chosen as Role[])}
        error={fieldError(change.request.error, "roles")}
      >
        <Stack gap="xs" my={6}>
          {Object.entries(ROLES).map(([role, words]) => (
            <Checkbox key={role} value={role} {...words} />
          ))}
        </Stack>
      </Checkbox.Group>
    </FormDialog>
  );
}

function RemovalDialog({ item: { id, username }, onClose }: Required<DialogProps<Member>>) {
  const workspace = useWorkspace();
  const change = useChange(
    () => unwrap(api.DELETE(ONE, { params: { path: { workspace_id: workspace.id, id } } })),
    affected(workspace.id),
    onClose,
  );
  return (
    <FormDialog title={`Remove ${username}?`} action="Remove" danger {...change}>
      <Text>They will no longer be a member of {workspace.name}. Their account stays.</Text>
    </FormDialog>
  );
}
