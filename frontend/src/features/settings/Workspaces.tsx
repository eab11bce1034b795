import { Anchor, Text, TextInput } from "@mantine/core";
import { useDisclosure, useInputState } from "@mantine/hooks";
import { IconArchive, IconArchiveOff } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Link } from "react-router";

import { api, unwrap } from "@/shared/api/client";
import { fieldError } from "@/shared/api/errors";
import type { Workspace } from "@/shared/api/types";
import { paths } from "@/shared/paths";
import { TimeZoneSelect } from "@/shared/time/TimeZoneSelect";
import { FormDialog } from "@/shared/ui/FormDialog";
import { IconButton } from "@/shared/ui/IconButton";
import { useWorkspace } from "@/shared/workspace/context";
import { workspacesQuery } from "@/shared/workspace/queries";

import { Heading, List, useChange } from "./parts";

export function Workspaces() {
  const query = useQuery(workspacesQuery);
  const [adding, dialog] = useDisclosure();
  const [archiving, setArchiving] = useState<Workspace>();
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
          Status: ({ archived }) => (archived ? "Archived" : "In use"),
        }}
        actions={(workspace) => (
          <IconButton
            label={`${workspace.archived ? "Bring back" : "Archive"} ${workspace.name}`}
            icon={workspace.archived ? IconArchiveOff : IconArchive}
            onClick={() => setArchiving(workspace)}
          />
        )}
      />
      {archiving && <ArchiveDialog workspace={archiving} onClose={() => setArchiving(undefined)} />}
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

function ArchiveDialog({
  workspace: { id, name, archived },
  onClose,
}: {
  workspace: Workspace;
  onClose: () => void;
}) {
  const send = () =>
    unwrap(
      api.PATCH("/api/v1/workspaces/{id}/", {
        params: { path: { id } },
        body: { archived: !archived },
      }),
    );
  const action = archived ? "Bring back" : "Archive";
  return (
    <FormDialog
      title={`${action} ${name}?`}
      action={action}
      danger={!archived}
      {...useChange(send, [workspacesQuery], onClose)}
    >
      <Text>
        {archived
          ? "Its members can work in it again. Periodic scheduling stays off until one of its admins turns it on."
          : "Its scheduling is turned off, and all that is running or waiting is stopped. Its members can still read everything, but edit and run nothing. Its admins still manage its people, connections and secrets."}
      </Text>
    </FormDialog>
  );
}
