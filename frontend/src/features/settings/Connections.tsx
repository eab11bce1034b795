import { Button, Group, Text, TextInput } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { useMutation, useQuery } from "@tanstack/react-query";

import { api, unwrap } from "@/shared/api/client";
import { fieldError } from "@/shared/api/errors";
import type { Connection } from "@/shared/api/types";
import { FormDialog } from "@/shared/ui/FormDialog";
import { Facts } from "@/shared/ui/layout";
import { useCan, useWorkspace } from "@/shared/workspace/context";
import { connectionsQuery } from "@/shared/workspace/queries";

import { HiddenValues, useHiddenValues } from "./HiddenValues";
import { Heading, List, useChange } from "./parts";
import { type DialogProps, useEditing } from "./useEditing";

const ALL = "/api/v1/workspaces/{workspace_id}/connections/";
const ONE = "/api/v1/workspaces/{workspace_id}/connections/{id}/";

const FORMS: [string, string][] = [
  ["Database", "postgresql://, mysql://, sqlite:///, duckdb:///"],
  ["Folder", "file:///srv/partners"],
  ["SFTP", "sftp://user:password@host/folder?host_key=SHA256:…"],
  ["S3", "s3://key:secret@bucket/folder?region=eu-west-1"],
  ["Mail", "smtp://user:password@host:587?from=me@example.com"],
  ["Web", "https://user:password@host/api"],
  ["Git", "git+https://user:token@host/team/etl.git"],
];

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
        The databases, files, mail servers, web services and repositories that nodes use. A URL is
        never shown again once it is saved.
      </Heading>
      <List
        query={query}
        columns={{
          Name: ({ name }) => name,
          Kind: ({ dialect }) => dialect,
          Production: (connection) => (canManage ? <Test connection={connection} /> : "Set"),
          Development: (connection) =>
            !connection.has_development_value ? (
              "–"
            ) : canManage ? (
              <Test connection={connection} development />
            ) : (
              "Set"
            ),
        }}
        actions={canManage && editing.buttons}
        empty="No connections yet. An admin can add them."
      />
      {editing.form && <ConnectionDialog {...editing.form} />}
      {editing.removal && <RemovalDialog {...editing.removal} />}
    </>
  );
}

function Test({
  connection,
  development = false,
}: {
  connection: Connection;
  development?: boolean;
}) {
  const path = { workspace_id: useWorkspace().id, id: connection.id };
  const test = useMutation({
    mutationFn: () => unwrap(api.POST(`${ONE}test/`, { params: { path }, body: { development } })),
  });
  const problem = test.error?.message ?? test.data?.error;
  return (
    <Group gap={6}>
      <Button
        variant="default"
        size="compact-xs"
        aria-label={`Test ${connection.name}${development ? " for development" : ""}`}
        loading={test.isPending}
        onClick={() => test.mutate()}
      >
        Test
      </Button>
      <Text
        size="xs"
        role="status"
        c={problem ? "var(--bad)" : "var(--good)"}
        style={{ overflowWrap: "anywhere" }}
      >
        {problem ?? (test.isSuccess && "It works")}
      </Text>
    </Group>
  );
}

function ConnectionDialog({ item, onClose }: DialogProps<Connection>) {
  const workspace_id = useWorkspace().id;
  const [name, setName] = useInputState(item?.name ?? "");
  const { production: url, development: development_url, inputs } = useHiddenValues();
  const change = useChange(
    () =>
      item
        ? unwrap(
            api.PATCH(ONE, {
              params: { path: { workspace_id, id: item.id } },
              body: { url, development_url },
            }),
          )
        : unwrap(
            api.POST(ALL, {
              params: { path: { workspace_id } },
              body: { name, url: url ?? "", development_url },
            }),
          ),
    [connectionsQuery(workspace_id)],
    onClose,
  );
  const { error } = change.request;

  return (
    <FormDialog
      title={item ? `Change ${item.name}` : "Add connection"}
      action="Save"
      size={560}
      fields={["name", "url", "development_url"]}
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
      <HiddenValues
        field="url"
        label="URL"
        description="Its start says what it is. In a password, write @ as %40 and / as %2F."
        placeholder="postgresql://user:password@host/database"
        stored={item}
        {...{ inputs, error }}
      />
      <Facts items={FORMS} mono />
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
        It can be removed only while no published node uses it. What it leads to is not touched.
      </Text>
    </FormDialog>
  );
}
