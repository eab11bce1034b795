import { Alert, Button, Group, Modal, Stack, Text } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { IconEye } from "@tabler/icons-react";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";

import { api, unwrap } from "@/shared/api/client";
import { otherError } from "@/shared/api/errors";
import { instanceQuery } from "@/shared/instances/api";
import { RowsTable } from "@/shared/instances/RowsTable";
import { DataDateField } from "@/shared/time/DataDateField";
import { Loading } from "@/shared/ui/feedback";

import { stringifyOrdered } from "../document/json";
import { useOpenWorkflow } from "../editor/context";
import { useDataDate } from "../editor/useDataDate";
import { MonoInput } from "./controls";
import { type NodeFormProps, useNodeForm } from "./useForm";

/** A worker reads the file's first rows, with the options that the form has now. */
export function FilePreview({ name }: NodeFormProps) {
  const { key } = useOpenWorkflow();
  const { document, node } = useNodeForm(name);
  const date = useDataDate();
  const [opened, setOpened] = useState(false);
  const [path, setPath] = useInputState("");
  const peek = useMutation({
    mutationFn: (file: string) =>
      unwrap(
        api.POST("/api/v1/workspaces/{workspace_id}/test-runs/peek/", {
          params: { path: { workspace_id: key.workspace_id } },
          body: {} as never,
          bodySerializer: () =>
            stringifyOrdered({
              workflow: key.id,
              data_date: date.value,
              source: { ...node.source, path: file },
              parameters: new Map([...(document.parameters ?? []), ...(node.parameters ?? [])]),
              resource_group: node.resource_group,
            }),
        }),
      ),
  });

  function open() {
    // What only a run would know is left to a pattern.
    const isLater = (variable: string) => variable.startsWith("dag.") || node.inputs?.has(variable);
    const written = node.source?.path ?? "";
    const file = written.replace(/\$\{([^[}]+)[^}]*\}/g, (whole, variable: string) =>
      isLater(variable) ? "**/*" : whole,
    );
    setPath(file);
    setOpened(true);
    peek.mutate(file);
  }

  const [instance] = peek.data?.instances ?? [];
  return (
    <>
      <Button
        variant="default"
        leftSection={<IconEye size={14} />}
        disabled={!node.source?.connection || !node.source.path}
        onClick={open}
      >
        Preview the first rows
      </Button>
      <Modal opened={opened} title="First rows" size={900} onClose={() => setOpened(false)}>
        <Stack gap="xs">
          <Group gap="xs" align="end">
            <MonoInput
              label="File"
              description="With *, the first that matches."
              flex={1}
              value={path}
              onChange={setPath}
              onKeyDown={(event) => event.key === "Enter" && peek.mutate(path)}
            />
            <DataDateField {...date} />
            <Button loading={peek.isPending} onClick={() => peek.mutate(path)}>
              Read
            </Button>
          </Group>
          {peek.error && <Alert color="red">{otherError(peek.error)}</Alert>}
          {instance && <Rows workspace={key.workspace_id} id={instance.id} />}
        </Stack>
      </Modal>
    </>
  );
}

function Rows({ workspace, id }: { workspace: number; id: number }) {
  const instance = useQuery(instanceQuery(workspace, id)).data;
  const sample = instance?.attempts.at(-1)?.sample;
  if (instance?.state === "failed") return <Alert color="red">{instance.why[0]?.message}</Alert>;
  return (
    <Stack gap="xs" mah="60vh">
      <Text size="xs" c="dimmed">
        {sample ? instance.progress : instance?.why[0]?.message}
      </Text>
      {sample ? <RowsTable label="First rows" sample={sample} /> : <Loading />}
    </Stack>
  );
}
