import { NumberInput, TextInput } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";

import { api, unwrap } from "@/shared/api/client";
import { fieldError } from "@/shared/api/errors";
import type { ResourceGroup } from "@/shared/api/types";
import { FormDialog } from "@/shared/ui/FormDialog";
import { resourceGroupsQuery } from "@/shared/workspace/queries";

import { Heading, List, useChange } from "./parts";
import { type DialogProps, useEditing } from "./useEditing";

export function ResourceGroups() {
  const query = useQuery(resourceGroupsQuery);
  const { form, add, editButton } = useEditing<ResourceGroup>(({ name }) => name);
  return (
    <>
      <Heading title="Resource groups" add={{ label: "Add group", onClick: add }}>
        A group's slots limit how many of its nodes run at once, across all workspaces.
      </Heading>
      <List
        query={query}
        columns={{ Name: ({ name }) => name, Slots: ({ slots }) => slots }}
        actions={editButton}
      />
      {form && <GroupDialog {...form} />}
    </>
  );
}

function GroupDialog({ item, onClose }: DialogProps<ResourceGroup>) {
  const [name, setName] = useInputState("");
  const [typed, setTyped] = useState<string | number>(item?.slots ?? 4);
  const slots = Number(typed);
  const change = useChange(
    () =>
      item
        ? unwrap(
            api.PATCH("/api/v1/resource-groups/{id}/", {
              params: { path: { id: item.id } },
              body: { slots },
            }),
          )
        : unwrap(api.POST("/api/v1/resource-groups/", { body: { name, slots } })),
    [resourceGroupsQuery],
    onClose,
  );
  const { error } = change.request;

  return (
    <FormDialog
      title={item ? `Slots of ${item.name}` : "Add resource group"}
      action="Save"
      fields={["name", "slots"]}
      disabled={typed === ""}
      {...change}
    >
      {!item && (
        <TextInput
          label="Name"
          data-autofocus
          value={name}
          onChange={setName}
          error={fieldError(error, "name")}
        />
      )}
      <NumberInput
        label="Slots"
        allowDecimal={false}
        allowNegative={false}
        data-autofocus
        value={typed}
        onChange={setTyped}
        error={fieldError(error, "slots")}
      />
    </FormDialog>
  );
}
