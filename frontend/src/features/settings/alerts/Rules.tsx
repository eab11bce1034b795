import { Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";

import { type AlertEvent, rulesQuery, type WorkspaceRule } from "@/shared/alerts/api";
import { eventWords, recipientWords } from "@/shared/alerts/events";
import { EventsSelect, RecipientsSelect } from "@/shared/alerts/RuleFields";
import { api, unwrap } from "@/shared/api/client";
import { fieldError } from "@/shared/api/errors";
import { FormDialog } from "@/shared/ui/FormDialog";
import { useCan, useWorkspace } from "@/shared/workspace/context";

import { Heading, List, useChange } from "../parts";
import { type DialogProps, useEditing } from "../useEditing";

const ALL = "/api/v1/workspaces/{workspace_id}/alert-rules/";

export function Rules() {
  const canManage = useCan("manage");
  const query = useQuery(rulesQuery(useWorkspace().id));
  const editing = useEditing<WorkspaceRule>(({ to }) => `the rule to ${to.join(", ")}`);
  return (
    <>
      <Heading title="Alert rules" add={canManage && { label: "Add rule", onClick: editing.add }}>
        These cover every node of the workspace. A workflow or a node adds its own in Studio.
      </Heading>
      <List
        query={query}
        columns={{ When: ({ when }) => eventWords(when), Tell: ({ to }) => recipientWords(to) }}
        actions={canManage && editing.buttons}
        empty="No rules yet. An admin can add them."
      />
      {editing.form && <RuleDialog {...editing.form} />}
      {editing.removal && <RemovalDialog {...editing.removal} />}
    </>
  );
}

function RuleDialog({ item, onClose }: DialogProps<WorkspaceRule>) {
  const workspace_id = useWorkspace().id;
  const [when, setWhen] = useState<string[]>(item?.when ?? []);
  const [to, setTo] = useState(item?.to ?? []);
  const body = { when: when as AlertEvent[], to };
  const change = useChange(
    () =>
      item
        ? unwrap(
            api.PATCH(`${ALL}{id}/`, { params: { path: { workspace_id, id: item.id } }, body }),
          )
        : unwrap(api.POST(ALL, { params: { path: { workspace_id } }, body })),
    [rulesQuery(workspace_id)],
    onClose,
  );
  return (
    <FormDialog title={item ? "Change rule" : "Add rule"} action="Save" fields={["to"]} {...change}>
      <EventsSelect description="Failure includes timeouts." value={when} onChange={setWhen} />
      <RecipientsSelect
        value={to}
        onChange={setTo}
        error={fieldError(change.request.error, "to")}
      />
    </FormDialog>
  );
}

function RemovalDialog({ item, onClose }: Required<DialogProps<WorkspaceRule>>) {
  const workspace_id = useWorkspace().id;
  const change = useChange(
    () => unwrap(api.DELETE(`${ALL}{id}/`, { params: { path: { workspace_id, id: item.id } } })),
    [rulesQuery(workspace_id)],
    onClose,
  );
  return (
    <FormDialog title="Remove this rule?" action="Remove" danger {...change}>
      <Text>
        {eventWords(item.when)} → {recipientWords(item.to)}
      </Text>
    </FormDialog>
  );
}
