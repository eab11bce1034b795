import { Select, TagsInput, Text } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { queryOptions, useQuery } from "@tanstack/react-query";
import { useState } from "react";

import { api, unwrap } from "@/shared/api/client";
import { fieldError } from "@/shared/api/errors";
import type { Share } from "@/shared/api/types";
import { FormDialog } from "@/shared/ui/FormDialog";
import { Section } from "@/shared/ui/layout";
import { useCan, useWorkspace } from "@/shared/workspace/context";
import { nodeChoicesQuery, workspacesQuery } from "@/shared/workspace/queries";

import { Heading, List, useChange } from "./parts";
import { type DialogProps, useEditing } from "./useEditing";

const sharesQuery = (workspace_id: number) =>
  queryOptions({
    queryKey: ["shares", workspace_id],
    queryFn: () =>
      unwrap(
        api.GET("/api/v1/workspaces/{workspace_id}/shares/", {
          params: { path: { workspace_id } },
        }),
      ),
  });

function useSharing(id: number, workspaces: string[], seen: string[], onClose: () => void) {
  const workspace_id = useWorkspace().id;
  const send = () =>
    unwrap(
      api.PUT("/api/v1/workspaces/{workspace_id}/shares/{id}/", {
        params: { path: { workspace_id, id } },
        body: { workspaces, seen: { workspaces: seen } },
      }),
    );
  return useChange(send, [sharesQuery(workspace_id)], onClose);
}

export function Sharing() {
  const { id } = useWorkspace();
  const canManage = useCan("manage");
  const editing = useEditing<Share>(({ node }) => node);
  const incoming = useQuery({ ...nodeChoicesQuery(id, "", true), staleTime: 0 });
  return (
    <>
      <Heading
        title="Shared nodes"
        add={canManage && { label: "Share a node", onClick: editing.add }}
      >
        Another workspace can depend on a shared node, see its state and read its outputs. It never
        sees the code or the logs.
      </Heading>
      <List
        query={useQuery(sharesQuery(id))}
        columns={{
          Node: ({ node }) => node,
          "Shared with": ({ workspaces }) => workspaces.join(", "),
        }}
        actions={canManage && editing.buttons}
        empty="This workspace shares nothing."
      />
      {Boolean(incoming.data?.length) && (
        <Section title="Shared with this workspace">
          <List
            query={incoming}
            columns={{
              Node: ({ reference }) => reference,
              Schedule: ({ schedule_summary }) => schedule_summary,
              Owner: ({ owner }) => owner,
            }}
          />
        </Section>
      )}
      {editing.form && <ShareDialog {...editing.form} />}
      {editing.removal && <RemovalDialog {...editing.removal} />}
    </>
  );
}

function ShareDialog({ item, onClose }: DialogProps<Share>) {
  const workspace = useWorkspace();
  const [node, setNode] = useState(item?.id);
  const [names, setNames] = useState(item?.workspaces ?? []);
  const [typed, setTyped] = useState("");
  const [search] = useDebouncedValue(typed, 200);
  const nodes = useQuery(nodeChoicesQuery(workspace.id, search)).data ?? [];
  const shares = useQuery(sharesQuery(workspace.id)).data ?? [];
  const others = useQuery(workspacesQuery).data?.filter(({ id }) => id !== workspace.id) ?? [];
  const change = useSharing(
    node ?? 0,
    names,
    (item ?? shares.find(({ id }) => id === node))?.workspaces ?? [],
    onClose,
  );

  return (
    <FormDialog
      title={item ? `Share ${item.node}` : "Share a node"}
      action="Save"
      fields={["workspaces"]}
      disabled={!node}
      {...change}
    >
      {!item && (
        <Select
          label="Node"
          searchable
          nothingFoundMessage="No such published node"
          data={nodes.map(({ id, reference }) => ({ value: String(id), label: reference }))}
          onSearchChange={setTyped}
          onChange={(id) => {
            setNode(Number(id) || undefined);
            setNames(shares.find((share) => share.id === Number(id))?.workspaces ?? names);
          }}
        />
      )}
      <TagsInput
        size="xs"
        label="Workspaces"
        description="By name. You need not be a member of them."
        data={others.map(({ name }) => name)}
        value={names}
        onChange={setNames}
        error={fieldError(change.request.error, "workspaces")}
      />
    </FormDialog>
  );
}

function RemovalDialog({ item, onClose }: Required<DialogProps<Share>>) {
  return (
    <FormDialog
      title={`Stop sharing ${item.node}?`}
      action="Stop sharing"
      danger
      {...useSharing(item.id, [], item.workspaces, onClose)}
    >
      <Text>That is possible once no published node of another workspace depends on it.</Text>
    </FormDialog>
  );
}
