import { Button } from "@mantine/core";
import { IconRocket } from "@tabler/icons-react";
import { Link } from "react-router";

import { paths } from "@/shared/paths";
import { Empty } from "@/shared/ui/feedback";
import { useWorkspace } from "@/shared/workspace/context";

export function NothingPublished() {
  const studio = (
    <Button component={Link} to={paths.studio(useWorkspace().id)} variant="default">
      Go to Studio
    </Button>
  );
  return (
    <Empty icon={IconRocket} title="Nothing is published yet" action={studio}>
      Publish a workflow, and its instances appear here as they run.
    </Empty>
  );
}
