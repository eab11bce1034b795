import { TextInput } from "@mantine/core";
import { useDisclosure, useInputState } from "@mantine/hooks";
import { IconTrash } from "@tabler/icons-react";
import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";

import { api, unwrap } from "@/shared/api/client";
import { fieldError } from "@/shared/api/errors";
import type { Role } from "@/shared/api/types";
import { FormDialog } from "@/shared/ui/FormDialog";
import { IconButton } from "@/shared/ui/IconButton";
import { useWorkspace } from "@/shared/workspace/context";

import { Heading, List } from "../parts";
import { Named, when } from "./cells";
import { Confirm, ExpiryInput, ShownOnce } from "./dialogs";
import { roleNames, RolesInput } from "./roles";
import type { Invitation } from "./types";
import { useIssue } from "./useIssue";

const ALL = "/api/v1/workspaces/{workspace_id}/invitations/";
const ONE = "/api/v1/workspaces/{workspace_id}/invitations/{id}/";
const LISTS = [{ queryKey: ["invitations"] }];

type Invite = (body: { note: string; days: number; roles: Role[] }) => Promise<{ token: string }>;

export function Invitations() {
  const path = { workspace_id: useWorkspace().id };
  const query = useQuery({
    queryKey: ["invitations", path.workspace_id],
    queryFn: () => unwrap(api.GET(ALL, { params: { path } })),
  });
  return (
    <InvitationsPage
      query={query}
      invite={(body) => unwrap(api.POST(ALL, { params: { path }, body }))}
      revoke={(id) => unwrap(api.DELETE(ONE, { params: { path: { ...path, id } } }))}
    >
      A link lets one person into this workspace, with a new account or the one they have.
    </InvitationsPage>
  );
}

export function SiteInvitations() {
  const query = useQuery({
    queryKey: ["invitations", "site"],
    queryFn: () => unwrap(api.GET("/api/v1/site-invitations/")),
  });
  return (
    <InvitationsPage
      ofSite
      query={query}
      invite={({ note, days }) =>
        unwrap(api.POST("/api/v1/site-invitations/", { body: { note, days } }))
      }
      revoke={(id) =>
        unwrap(api.DELETE("/api/v1/site-invitations/{id}/", { params: { path: { id } } }))
      }
    >
      Every waiting invitation. One made here gives an account that is in no workspace.
    </InvitationsPage>
  );
}

interface PageProps {
  ofSite?: boolean;
  query: UseQueryResult<Invitation[]>;
  invite: Invite;
  revoke: (id: number) => Promise<unknown>;
  children: ReactNode;
}

const nameOf = ({ note, id }: Invitation) => note || `Invitation ${id}`;

function InvitationsPage({ ofSite, query, invite, revoke, children }: PageProps) {
  const [inviting, dialog] = useDisclosure();
  const [revoking, setRevoking] = useState<Invitation>();
  return (
    <>
      <Heading
        title={ofSite ? "Site invitations" : "Invitations"}
        add={{ label: "Invite someone", onClick: dialog.open }}
      >
        {children}
      </Heading>
      <List
        query={query}
        columns={{
          For: (item) => <Named name={nameOf(item)} tag={!item.usable && "Lapsed"} />,
          Gives: (item) => {
            if (!item.workspace) return "An account";
            return ofSite ? `${roleNames(item)} in ${item.workspace}` : roleNames(item);
          },
          "Invited by": ({ created_by }) => <Named name={created_by} />,
          Expires: ({ expires_at }) => when(expires_at),
        }}
        actions={(item) => (
          <IconButton
            label={`Revoke ${nameOf(item)}`}
            icon={IconTrash}
            onClick={() => setRevoking(item)}
          />
        )}
        empty="No invitation is waiting. Invite someone, and send them the link."
      />
      {inviting && <InviteDialog ofSite={ofSite} invite={invite} onClose={dialog.close} />}
      {revoking && (
        <Confirm
          action="Revoke"
          name={nameOf(revoking)}
          send={() => revoke(revoking.id)}
          lists={LISTS}
          onClose={() => setRevoking(undefined)}
        >
          Its link will no longer work.
        </Confirm>
      )}
    </>
  );
}

function InviteDialog(props: { ofSite?: boolean; invite: Invite; onClose: () => void }) {
  const { ofSite, invite, onClose } = props;
  const [note, setNote] = useInputState("");
  const [roles, setRoles] = useState<Role[]>(["viewer"]);
  const [days, setDays] = useState(7);
  const { token, ...form } = useIssue(() => invite({ note, days, roles }), LISTS);

  if (token) {
    const link = `${window.location.origin}/invitation#${token}`;
    return (
      <ShownOnce label="Invitation link" value={link} onClose={onClose}>
        Send this link yourself; no email is sent. It works once, for whoever has it.
      </ShownOnce>
    );
  }
  return (
    <FormDialog
      title="Invite someone"
      action="Create link"
      fields={["note", "roles"]}
      onClose={onClose}
      {...form}
    >
      <TextInput
        label="For"
        description="A note, to tell invitations apart."
        data-autofocus
        value={note}
        onChange={setNote}
        error={fieldError(form.request.error, "note")}
      />
      {!ofSite && <RolesInput value={roles} onChange={setRoles} error={form.request.error} />}
      <ExpiryInput choices={[1, 7, 30]} value={days} onChange={setDays} />
    </FormDialog>
  );
}
