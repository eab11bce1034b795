import { Code, TextInput } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { IconTrash } from "@tabler/icons-react";
import type { UseQueryResult } from "@tanstack/react-query";
import { useState } from "react";

import { fieldError } from "@/shared/api/errors";
import { FormDialog } from "@/shared/ui/FormDialog";
import { IconButton } from "@/shared/ui/IconButton";

import { List } from "../parts";
import { Named, when } from "./cells";
import { Confirm, ExpiryInput, ShownOnce } from "./dialogs";
import type { Token } from "./types";
import { useIssue } from "./useIssue";

export const TOKEN_LISTS = [{ queryKey: ["tokens"] }];

interface ListProps {
  query: UseQueryResult<Token[]>;
  ofServices?: boolean;
  revoke: (id: number) => Promise<unknown>;
  empty: string;
}

export function TokenList({ query, ofServices, revoke, empty }: ListProps) {
  const [revoking, setRevoking] = useState<Token>();
  return (
    <>
      <List<Token>
        query={query}
        columns={{
          Token: ({ name, expired }) => <Named name={name} tag={expired && "Expired"} />,
          ...(ofServices && { Service: ({ username }) => <Named name={username} /> }),
          "Last used": ({ last_used_at }) => when(last_used_at),
          Expires: ({ expires_at }) => when(expires_at),
        }}
        actions={(token) => (
          <IconButton
            label={`Revoke ${token.name}`}
            icon={IconTrash}
            onClick={() => setRevoking(token)}
          />
        )}
        empty={empty}
      />
      {revoking && (
        <Confirm
          action="Revoke"
          name={revoking.name}
          send={() => revoke(revoking.id)}
          lists={TOKEN_LISTS}
          onClose={() => setRevoking(undefined)}
        >
          Whatever uses this token loses its access at once.
        </Confirm>
      )}
    </>
  );
}

interface DialogProps {
  title: string;
  create: (body: { name: string; days: number }) => Promise<{ token: string }>;
  onClose: () => void;
}

export function TokenDialog({ title, create, onClose }: DialogProps) {
  const [name, setName] = useInputState("");
  const [days, setDays] = useState(90);
  const { token, ...form } = useIssue(() => create({ name, days }), TOKEN_LISTS);

  if (token) {
    return (
      <ShownOnce label="Token" value={token} onClose={onClose}>
        Send it with each request, as <Code>Authorization: Bearer …</Code>.
      </ShownOnce>
    );
  }
  return (
    <FormDialog title={title} action="Create" fields={["name"]} onClose={onClose} {...form}>
      <TextInput
        label="Name"
        description="What it is for. The audit shows it beside each change that the token makes."
        data-autofocus
        value={name}
        onChange={setName}
        error={fieldError(form.request.error, "name")}
      />
      <ExpiryInput choices={[1, 7, 30, 90, 365]} value={days} onChange={setDays} />
    </FormDialog>
  );
}
