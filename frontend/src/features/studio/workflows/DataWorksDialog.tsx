/** Imports DataWorks exports. The report comes first, and nothing is made until it is accepted. */

import { Anchor, FileInput, Group, Loader, Text } from "@mantine/core";
import { IconFileUpload } from "@tabler/icons-react";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useState } from "react";

import { ApiError } from "@/shared/api/errors";
import { FormDialog } from "@/shared/ui/FormDialog";
import { useWorkspace } from "@/shared/workspace/context";
import { workflowsQuery } from "@/shared/workspace/queries";

import { convertExports, previewConversion } from "./api";
import { ConversionReport, reportText } from "./ConversionReport";
import { FolderField } from "./dialogs";

export function DataWorksDialog({ onClose }: { onClose: () => void }) {
  const workspace = useWorkspace().id;
  const client = useQueryClient();
  const [files, setFiles] = useState<File[]>([]);
  const [folder, setFolder] = useState("");
  const preview = useMutation({
    mutationFn: (chosen: File[]) => previewConversion(workspace, chosen),
  });
  const create = useMutation({
    mutationFn: () => convertExports(workspace, files, folder),
    async onSuccess() {
      await client.invalidateQueries(workflowsQuery(workspace));
      onClose();
    },
  });

  function choose(chosen: File[]) {
    setFiles(chosen);
    create.reset();
    if (chosen.length) preview.mutate(chosen);
    else preview.reset();
  }

  const report = preview.data;
  const error = create.error ?? preview.error;
  const faults =
    error instanceof ApiError ? error.errors.filter(({ path }) => path[0] === "files") : [];
  const count = report?.workflows.length ?? 0;
  return (
    <FormDialog
      title="Import from DataWorks"
      action={count > 1 ? `Make ${count} drafts` : "Make the draft"}
      size={820}
      disabled={!report}
      request={{ isPending: create.isPending, error }}
      fields={["files", "folder"]}
      onSubmit={create.mutate}
      onClose={onClose}
    >
      <Group grow align="start">
        <FileInput
          label="FlowSpec exports"
          placeholder="Choose JSON, YAML or zip files"
          accept=".json,.yaml,.yml,.flow,.zip"
          multiple
          leftSection={preview.isPending ? <Loader size={14} /> : <IconFileUpload size={14} />}
          size="xs"
          value={files}
          onChange={choose}
          error={faults.length > 0 && faults.map(({ message }) => message).join("\n")}
          styles={{ error: { whiteSpace: "pre-wrap", maxHeight: 160, overflow: "auto" } }}
        />
        <FolderField folder={folder} onChange={setFolder} error={error} />
      </Group>
      {report ? (
        <>
          <Text role="status">
            Nothing is made yet, and a draft runs only once it is published.{" "}
            <Anchor
              inherit
              underline="always"
              download="dataworks-report.txt"
              href={`data:text/plain;charset=utf-8,${encodeURIComponent(reportText(report))}`}
            >
              Save this report
            </Anchor>{" "}
            to work through it later.
          </Text>
          <ConversionReport report={report} />
        </>
      ) : (
        <Text c="dimmed">
          Choose workflows that depend on each other together, so that their edges are kept. You see
          a report before anything is made.
        </Text>
      )}
    </FormDialog>
  );
}
