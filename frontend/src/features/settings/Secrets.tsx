import { Text, TextInput } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { queryOptions, useQuery } from "@tanstack/react-query";

import { api, unwrap } from "@/shared/api/client";
import { fieldError } from "@/shared/api/errors";
import type { Secret } from "@/shared/api/types";
import { FormDialog } from "@/shared/ui/FormDialog";
import { useCan, useWorkspace } from "@/shared/workspace/context";

import { HiddenValues, useHiddenValues } from "./HiddenValues";
import { Heading, List, useChange } from "./parts";
import { type DialogProps, useEditing } from "./useEditing";

const ALL = "/api/v1/workspaces/{workspace_id}/secrets/";
const ONE = "/api/v1/workspaces/{workspace_id}/secrets/{id}/";

const secretsQuery = (workspace_id: number) =>
  queryOptions({
    queryKey: ["secrets", workspace_id],
    queryFn: () => unwrap(api.GET(ALL, { params: { path: { workspace_id } } })),
  });

export function Secrets() {
  const canManage = useCan("manage");
  const query = useQuery(secretsQuery(useWorkspace().id));
  const editing = useEditing<Secret>(({ name }) => name);
  return (
    <>
      <Heading title="Secrets" add={canManage && { label: "Add secret", onClick: editing.add }}>
        Keys and passwords for nodes' code. A value is never shown again, and is masked in logs.
        Whoever can write a node here can use it.
      </Heading>
      <List
        query={query}
        columns={{
          Name: ({ name }) => name,
          "In code": ({ name }) => <span className="mono">{`\${secret.${name}}`}</span>,
          "Development value": ({ has_development_value }) => (has_development_value ? "Set" : "–"),
        }}
        actions={canManage && editing.buttons}
        empty="No secrets yet. An admin can add one."
      />
      {editing.form && <SecretDialog {...editing.form} />}
      {editing.removal && <RemovalDialog {...editing.removal} />}
    </>
  );
}

function SecretDialog({ item, onClose }: DialogProps<Secret>) {
  const workspace_id = useWorkspace().id;
  const [name, setName] = useInputState("");
  const { production: value, development: development_value, inputs } = useHiddenValues();
  const change = useChange(
    () =>
      item
        ? unwrap(
            api.PATCH(ONE, {
              params: { path: { workspace_id, id: item.id } },
              body: { value, development_value },
            }),
          )
        : unwrap(
            api.POST(ALL, {
              params: { path: { workspace_id } },
              body: { name, value: value ?? "", development_value },
            }),
          ),
    [secretsQuery(workspace_id)],
    onClose,
  );
  const { error } = change.request;

  return (
    <FormDialog
      title={item ? `Change ${item.name}` : "Add secret"}
      action="Save"
      fields={["name", "value", "development_value"]}
      {...change}
    >
      {!item && (
        <TextInput
          label="Name"
          placeholder="API_KEY"
          data-autofocus
          value={name}
          onChange={setName}
          error={fieldError(error, "name")}
        />
      )}
      <HiddenValues
        field="value"
        label="Value"
        description="Stored exactly as typed, with any spaces and line breaks."
        stored={item}
        {...{ inputs, error }}
      />
    </FormDialog>
  );
}

function RemovalDialog({ item, onClose }: Required<DialogProps<Secret>>) {
  const path = { workspace_id: useWorkspace().id, id: item.id };
  const send = () => unwrap(api.DELETE(ONE, { params: { path } }));
  const change = useChange(send, [secretsQuery(path.workspace_id)], onClose);
  return (
    <FormDialog title={`Remove ${item.name}?`} action="Remove" danger {...change}>
      <Text>
        It can be removed only while no published node uses it, and cannot be brought back.
      </Text>
    </FormDialog>
  );
}
