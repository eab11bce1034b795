import { Alert, Button, Group, ScrollArea, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useNavigate } from "react-router";

import type { BackfillPreview, Instance } from "@/shared/api/types";
import { paths } from "@/shared/paths";
import { plural } from "@/shared/plural";
import { formatTime } from "@/shared/time/format";
import { notifyError } from "@/shared/ui/feedback";
import { useWorkspace } from "@/shared/workspace/context";

import { rerun } from "../api";

export function FailedInRange({ preview }: { preview: BackfillPreview }) {
  const workspace = useWorkspace().id;
  const navigate = useNavigate();
  const again = useMutation({
    mutationFn: (instance: Instance) => rerun(workspace, instance),
    onSuccess: ({ id, workflow_id, data_date }) =>
      navigate(paths.graph(workspace, { workflow: workflow_id, data_date, instance: id })),
    onError: notifyError,
  });
  if (preview.failed_count === 0) return null;

  return (
    <Alert
      color="yellow"
      p="xs"
      title={`${plural(preview.failed_count, "scheduled instance")} failed on these dates`}
    >
      <Text size="xs">A backfill leaves them failed, so what waits for them goes on waiting.</Text>
      <ScrollArea.Autosize mah={110}>
        {preview.failed.map((instance) => (
          <Group key={instance.id} justify="space-between" wrap="nowrap" mt={4}>
            <Text size="xs" truncate>
              <b>{instance.node}</b>, scheduled{" "}
              {formatTime(instance.scheduled_at, instance.timezone)}
            </Text>
            <Button
              size="compact-xs"
              variant="default"
              flex="none"
              disabled={again.isPending}
              onClick={() => again.mutate(instance)}
            >
              Rerun instead
            </Button>
          </Group>
        ))}
      </ScrollArea.Autosize>
    </Alert>
  );
}
