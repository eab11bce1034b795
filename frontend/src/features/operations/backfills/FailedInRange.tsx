import { Alert, Button, Group, Text } from "@mantine/core";
import { useNavigate } from "react-router";

import type { BackfillPreview, Instance } from "@/shared/api/types";
import { paths } from "@/shared/paths";
import { plural } from "@/shared/plural";
import { formatTime } from "@/shared/time/format";
import { useWorkspace } from "@/shared/workspace/context";

import { usePropose } from "../actions/context";

export function FailedInRange({ preview }: { preview: BackfillPreview }) {
  const workspace = useWorkspace().id;
  const navigate = useNavigate();
  const propose = usePropose();
  function rerun({ id, workflow_id, data_date }: Instance) {
    void navigate(paths.graph(workspace, { workflow: workflow_id, data_date, instance: id }));
    propose({ request: { action: "rerun", instances: [id] } });
  }
  if (preview.failed_count === 0) return null;

  return (
    <Alert
      color="yellow"
      p="xs"
      styles={{ body: { minWidth: 0 } }}
      title={`${plural(preview.failed_count, "scheduled instance")} failed on these dates`}
    >
      <Text size="xs">A backfill leaves them failed, so what waits for them goes on waiting.</Text>
      <div style={{ maxHeight: 110, overflowY: "auto" }}>
        {preview.failed.map((instance) => (
          <Group key={instance.id} justify="space-between" wrap="nowrap" mt={4}>
            <Text size="xs" truncate>
              <b>{instance.node}</b>, scheduled{" "}
              {formatTime(instance.scheduled_at, instance.timezone)}
            </Text>
            <Button size="compact-xs" variant="default" flex="none" onClick={() => rerun(instance)}>
              Rerun instead
            </Button>
          </Group>
        ))}
      </div>
    </Alert>
  );
}
