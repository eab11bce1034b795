import { Button, TextInput } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";

import { api, unwrap } from "@/shared/api/client";
import { fieldError } from "@/shared/api/errors";
import type { Role } from "@/shared/api/types";
import { FormDialog } from "@/shared/ui/FormDialog";
import { useWorkspace } from "@/shared/workspace/context";

import { Heading, List, useChange } from "../parts";
import { type DialogProps, useEditing } from "../useEditing";
import { Named } from "./cells";
import { Confirm } from "./dialogs";
import { roleNames, RolesInput } from "./roles";
import { TOKEN_LISTS, TokenDialog, TokenList } from "./tokenParts";
import type { Service } from "./types";

const ALL = "/api/v1/workspaces/{workspace_id}/services/";
const ONE = "/api/v1/workspaces/{workspace_id}/services/{id}/";
const TOKENS = "/api/v1/workspaces/{workspace_id}/service-tokens/";
const TOKEN = "/api/v1/workspaces/{workspace_id}/service-tokens/{id}/";
const LISTS = [{ queryKey: ["services"] }, ...TOKEN_LISTS];

export function Services() {
  const workspace_id = useWorkspace().id;
  const params = { path: { workspace_id } };
  const one = (id: number) => ({ params: { path: { workspace_id, id } } });
  const services = useQuery({
    queryKey: ["services", workspace_id],
    queryFn: () => unwrap(api.GET(ALL, { params })),
  });
  const tokens = useQuery({
    queryKey: ["tokens", workspace_id],
    queryFn: () => unwrap(api.GET(TOKENS, { params })),
  });
  const { removal, ...editing } = useEditing<Service>(({ username }) => username);
  const [holder, setHolder] = useState<Service>();

  return (
    <>
      <Heading title="Services" add={{ label: "Add service", onClick: editing.add }}>
        Accounts for programs. A service acts through API tokens, in this workspace alone.
      </Heading>
      <List
        query={services}
        columns={{
          Service: ({ username }) => <Named name={username} />,
          Roles: roleNames,
          Tokens: (service) => (
            <Button
              variant="default"
              size="compact-xs"
              aria-label={`New token for ${service.username}`}
              onClick={() => setHolder(service)}
            >
              New token
            </Button>
          ),
        }}
        actions={editing.buttons}
        empty="No services yet. Add one for a program that should not depend on a person's account."
      />
      {!!services.data?.length && (
        <TokenList
          ofServices
          query={tokens}
          revoke={(id) => unwrap(api.DELETE(TOKEN, one(id)))}
          empty="No tokens yet. A service needs one to do anything."
        />
      )}
      {editing.form && <ServiceDialog {...editing.form} />}
      {removal && (
        <Confirm
          action="Remove"
          name={removal.item.username}
          send={() => unwrap(api.DELETE(ONE, one(removal.item.id)))}
          lists={LISTS}
          onClose={removal.onClose}
        >
          Its tokens are revoked. Its name stays on what it did.
        </Confirm>
      )}
      {holder && (
        <TokenDialog
          title={`New token for ${holder.username}`}
          create={(body) =>
            unwrap(api.POST(TOKENS, { params, body: { ...body, service: holder.id } }))
          }
          onClose={() => setHolder(undefined)}
        />
      )}
    </>
  );
}

function ServiceDialog({ item, onClose }: DialogProps<Service>) {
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
    LISTS,
    onClose,
  );
  const { error } = change.request;
  return (
    <FormDialog
      title={item ? `Roles of ${item.username}` : "Add service"}
      action="Save"
      fields={["username", "roles"]}
      {...change}
    >
      {!item && (
        <TextInput
          label="Name"
          data-autofocus
          value={username}
          onChange={setUsername}
          error={fieldError(error, "username")}
        />
      )}
      <RolesInput value={roles} onChange={setRoles} error={error} />
    </FormDialog>
  );
}
