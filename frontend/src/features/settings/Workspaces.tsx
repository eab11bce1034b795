import { Anchor, TextInput } from "@mantine/core";
import { useDisclosure, useInputState } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Link } from "react-router";

import { api, unwrap } from "@/shared/api/client";
import { fieldError } from "@/shared/api/errors";
import { paths } from "@/shared/paths";
import { TimeZoneSelect } from "@/shared/time/TimeZoneSelect";
import { FormDialog } from "@/shared/ui/FormDialog";
import { useWorkspace } from "@/shared/workspace/context";
import { workspacesQuery } from "@/shared/workspace/queries";

import { Heading, List, useChange } from "./parts";

export function Workspaces() {
  const query = useQuery(workspacesQuery);
  const [adding, dialog] = useDisclosure();
  return (
    <>
      <Heading title="Workspaces" add={{ label: "New workspace", onClick: dialog.open }}>
        Each has its own workflows, connections and members.
      </Heading>
      <List
        query={query}
        columns={{
          Name: ({ id, name }) => (
            <Anchor component={Link} to={paths.settings(id)} inherit>
              {name}
            </Anchor>
          ),
          "Time zone": ({ timezone }) => timezone,
          "Periodic scheduling": ({ scheduling_enabled }) => (scheduling_enabled ? "On" : "Off"),
        }}
      />
      {adding && <WorkspaceDialog onClose={dialog.close} />}
    </>
  );
}

function WorkspaceDialog({ onClose }: { onClose: () => void }) {
  const [name, setName] = useInputState("");
  const [timezone, setTimezone] = useState(useWorkspace().timezone);
  const send = () =>
    unwrap(api.POST("/api/v1/workspaces/", { body: { name, timezone, scheduling_enabled: true } }));
  const change = useChange(send, [workspacesQuery], onClose);

  return (
    <FormDialog title="New workspace" action="Create" fields={["name", "timezone"]} {...change}>
      <TextInput
        label="Name"
        data-autofocus
        value={name}
        onChange={setName}
        error={fieldError(change.request.error, "name")}
      />
      <TimeZoneSelect
        allowDeselect={false}
        value={timezone}
        onChange={(zone) => zone && setTimezone(zone)}
        error={fieldError(change.request.error, "timezone")}
      />
    </FormDialog>
  );
}
