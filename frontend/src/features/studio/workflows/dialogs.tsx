/** The dialogs that make, move and delete whole workflows. */

import { Autocomplete, Checkbox, FileInput, Text, TextInput } from "@mantine/core";
import { useInputState, useSetState } from "@mantine/hooks";
import { IconFileUpload } from "@tabler/icons-react";
import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useState } from "react";
import { useNavigate } from "react-router";

import { ApiError, fieldError } from "@/shared/api/errors";
import type { Workflow } from "@/shared/api/types";
import { paths } from "@/shared/paths";
import { FormDialog } from "@/shared/ui/FormDialog";
import { useWorkspace } from "@/shared/workspace/context";
import { workflowsQuery } from "@/shared/workspace/queries";

import { draftQuery } from "../api";
import {
  cloneWorkflow,
  createWorkflow,
  deleteWorkflow,
  importWorkflow,
  moveWorkflow,
  type Place,
} from "./api";

interface Props {
  onClose: () => void;
}

export interface OneProps extends Props {
  workflow: Pick<Workflow, "id" | "name" | "folder" | "published_version">;
}

/** The props of a FormDialog whose request gives a workflow, which is then opened if `open`. */
function useRequest(
  send: (workspace: number) => Promise<{ id: number }>,
  { onClose }: Props,
  open = true,
) {
  const workspace_id = useWorkspace().id;
  const client = useQueryClient();
  const navigate = useNavigate();
  const request = useMutation({
    mutationFn: () => send(workspace_id),
    async onSuccess({ id }) {
      void client.invalidateQueries(draftQuery({ workspace_id, id }));
      void client.invalidateQueries(workflowsQuery(workspace_id));
      if (open) await navigate(paths.workflow(workspace_id, id));
      onClose();
    },
  });
  return { request, onSubmit: () => request.mutate(), onClose, fields: ["name", "folder", "file"] };
}

interface FolderProps {
  folder: string;
  onChange: (folder: string) => void;
  error: Error | null;
}

export function FolderField({ folder, onChange, error }: FolderProps) {
  const workflows = useQuery(workflowsQuery(useWorkspace().id)).data ?? [];
  return (
    <Autocomplete
      label="Folder"
      placeholder="None, or such as Finance/Reports"
      data={[...new Set(workflows.map((each) => each.folder))].filter(Boolean).sort()}
      value={folder}
      onChange={onChange}
      error={fieldError(error, "folder")}
    />
  );
}

interface PlaceProps {
  place: Place;
  onChange: (changes: Partial<Place>) => void;
  error: Error | null;
  hint: string;
  placeholder?: string;
}

function PlaceFields({ place, onChange, error, hint, placeholder }: PlaceProps) {
  return (
    <>
      <TextInput
        label="Name"
        description={hint}
        placeholder={placeholder}
        data-autofocus
        value={place.name}
        onChange={(event) => onChange({ name: event.currentTarget.value })}
        error={fieldError(error, "name")}
      />
      <FolderField
        folder={place.folder}
        onChange={(folder) => onChange({ folder })}
        error={error}
      />
    </>
  );
}

export function NewWorkflowDialog(props: Props) {
  const [place, setPlace] = useSetState({ name: "", folder: "" });
  const form = useRequest((workspace) => createWorkflow(workspace, place), props);
  const hint = "Letters, digits, _ and -. Other workflows refer to it by this name.";
  return (
    <FormDialog title="New workflow" action="Create" {...form}>
      <PlaceFields
        place={place}
        onChange={setPlace}
        error={form.request.error}
        hint={hint}
        placeholder="month_end"
      />
    </FormDialog>
  );
}

export function MoveDialog({ workflow: { id, name, folder }, ...props }: OneProps) {
  const [place, setPlace] = useSetState({ name, folder });
  const form = useRequest(
    (workspace_id) => moveWorkflow({ workspace_id, id }, place),
    props,
    false,
  );
  const hint = "A new name takes effect at once, and references in other workflows follow it.";
  return (
    <FormDialog title={`Rename or move ${name}`} action="Save" {...form}>
      <PlaceFields place={place} onChange={setPlace} error={form.request.error} hint={hint} />
    </FormDialog>
  );
}

export function CloneDialog({ workflow: { id, name, folder }, ...props }: OneProps) {
  const [place, setPlace] = useSetState({ name: `${name}_copy`, folder });
  const form = useRequest((workspace_id) => cloneWorkflow({ workspace_id, id }, place), props);
  const hint = "The copy is a draft. Nothing of it runs until you publish it.";
  return (
    <FormDialog title={`Clone ${name}`} action="Clone" {...form}>
      <PlaceFields place={place} onChange={setPlace} error={form.request.error} hint={hint} />
    </FormDialog>
  );
}

export function ImportDialog(props: Props) {
  const [file, setFile] = useState<File | null>(null);
  const [place, setPlace] = useSetState({ name: "", folder: "" });
  const [replace, setReplace] = useInputState(false);
  const form = useRequest(
    (workspace) => importWorkflow(workspace, file as File, { ...place, replace }),
    props,
  );
  const { error } = form.request;
  const faults =
    error instanceof ApiError ? error.errors.filter(({ path }) => path[0] === "file") : [];
  return (
    <FormDialog
      title="Import a workflow file"
      action="Import"
      size={560}
      disabled={!file}
      {...form}
    >
      <FileInput
        label="File"
        placeholder="Choose a YAML or JSON file"
        accept=".yaml,.yml,.json"
        leftSection={<IconFileUpload size={14} />}
        size="xs"
        value={file}
        onChange={setFile}
        error={faults.length > 0 && faults.map(({ message }) => message).join("\n")}
        styles={{ error: { whiteSpace: "pre-wrap", maxHeight: 160, overflow: "auto" } }}
      />
      <PlaceFields
        place={place}
        onChange={setPlace}
        error={error}
        hint="Under another name, it is a copy."
        placeholder="As in the file"
      />
      <Checkbox
        label="If that name is taken, replace its draft"
        description="Production and history stay as they are. Unpublished changes are lost."
        checked={replace}
        onChange={setReplace}
      />
    </FormDialog>
  );
}

export function DeleteDialog({ workflow: { id, name, published_version }, onClose }: OneProps) {
  const workspace_id = useWorkspace().id;
  const client = useQueryClient();
  const navigate = useNavigate();
  const request = useMutation({
    mutationFn: () => deleteWorkflow({ workspace_id, id }),
    async onSuccess() {
      await navigate(paths.studio(workspace_id));
      await client.invalidateQueries(workflowsQuery(workspace_id));
      onClose();
    },
  });
  return (
    <FormDialog
      title={`Delete ${name}?`}
      action="Delete"
      danger
      request={request}
      onSubmit={request.mutate}
      onClose={onClose}
    >
      <Text>
        {published_version &&
          "Its nodes are retired at once, and their instances that have not started are deleted. "}
        Its draft and history are kept under Deleted, from where it can be restored.
      </Text>
    </FormDialog>
  );
}
