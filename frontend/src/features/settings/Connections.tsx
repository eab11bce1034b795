import { Text, TextInput } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";

import { api, unwrap } from "@/shared/api/client";
import { fieldError } from "@/shared/api/errors";
import type { Connection } from "@/shared/api/types";
import { FormDialog } from "@/shared/ui/FormDialog";
import { useCan, useWorkspace } from "@/shared/workspace/context";
import { connectionsQuery } from "@/shared/workspace/queries";

import { Heading, List, useChange } from "./parts";
import { type DialogProps, useEditing } from "./useEditing";

const ALL = "/api/v1/workspaces/{workspace_id}/connections/";
const ONE = "/api/v1/workspaces/{workspace_id}/connections/{id}/";

export function Connections() {
  const canManage = useCan("manage");
  const query = useQuery(connectionsQuery(useWorkspace().id));
  const editing = useEditing<Connection>(({ name }) => name);
  return (
    <>
      <Heading
        title="Connections"
        add={canManage && { label: "Add connection", onClick: editing.add }}
      >
        The databases that SQL nodes run on. A URL is never shown again once it is saved.
      </Heading>
      <List
        query={query}
        columns={{ Name: ({ name }) => name, Database: ({ dialect }) => dialect }}
        actions={canManage && editing.buttons}
        empty="No connections yet. SQL nodes need one, which an admin can add."
      />
      {editing.form && <ConnectionDialog {...editing.form} />}
      {editing.removal && <RemovalDialog {...editing.removal} />}
    </>
  );
}

function ConnectionDialog({ item, onClose }: DialogProps<Connection>) {
  const workspace_id = useWorkspace().id;
  const [name, setName] = useInputState(item?.name ?? "");
  const [url, setUrl] = useInputState("");
  const change = useChange(
    () =>
      item
        ? unwrap(api.PATCH(ONE, { params: { path: { workspace_id, id: item.id } }, body: { url } }))
        : unwrap(api.POST(ALL, { params: { path: { workspace_id } }, body: { name, url } })),
    [connectionsQuery(workspace_id)],
    onClose,
  );
  const { error } = change.request;

  return (
    <FormDialog
      title={item ? `Change the URL of ${item.name}` : "Add connection"}
      action="Save"
      fields={["name", "url"]}
      {...change}
    >
      {!item && (
        <TextInput
          label="Name"
          placeholder="warehouse"
          data-autofocus
          value={name}
          onChange={setName}
          error={fieldError(error, "name")}
        />
      )}
      <TextInput
        label="URL"
        description="A SQLAlchemy URL for PostgreSQL, MySQL, SQLite or DuckDB."
        placeholder="postgresql://user:password@host/database"
        autoComplete="off"
        spellCheck={false}
        data-autofocus
        value={url}
        onChange={setUrl}
        error={fieldError(error, "url")}
      />
    </FormDialog>
  );
}

function RemovalDialog({ item, onClose }: Required<DialogProps<Connection>>) {
  const path = { workspace_id: useWorkspace().id, id: item.id };
  const send = () => unwrap(api.DELETE(ONE, { params: { path } }));
  const change = useChange(send, [connectionsQuery(path.workspace_id)], onClose);
  return (
    <FormDialog title={`Remove ${item.name}?`} action="Remove" danger {...change}>
      <Text>
        It can be removed only while no published node uses it. The database itself is not touched.
      </Text>
    </FormDialog>
  );
}
