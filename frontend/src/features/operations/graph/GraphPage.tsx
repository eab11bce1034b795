import { Button } from "@mantine/core";
import { IconChevronLeft, IconChevronRight, IconPencil, IconSitemap } from "@tabler/icons-react";
import { Link } from "react-router";

import { paths } from "@/shared/paths";
import { addDays, currentDataDate, parseDate } from "@/shared/time/format";
import { Empty, Pending } from "@/shared/ui/feedback";
import { IconButton } from "@/shared/ui/IconButton";
import { Toolbar } from "@/shared/ui/layout";
import { DataDateField } from "@/shared/time/DataDateField";
import { useUrlState } from "@/shared/useUrlState";
import { useWorkspace } from "@/shared/workspace/context";

import { usePublishedWorkflows, WorkflowSelect } from "../controls";
import { NothingPublished } from "../NothingPublished";
import { LiveGraph } from "./LiveGraph";

export function Component() {
  const workspace = useWorkspace();
  const { search, id, update } = useUrlState();
  const { query, workflows } = usePublishedWorkflows();
  if (!query.data) return <Pending query={query} />;
  const workflow = workflows.find((other) => other.id === id("workflow")) ?? workflows[0];
  if (!workflow) return <NothingPublished />;
  if (id("workflow") && id("workflow") !== workflow.id) {
    const action = (
      <Button variant="default" onClick={() => update({ workflow: null })}>
        Show another
      </Button>
    );
    return (
      <Empty icon={IconSitemap} title="That workflow is not published here" action={action}>
        It may have been deleted, or not yet published.
      </Empty>
    );
  }

  const date = parseDate(search.get("data_date")) ?? currentDataDate(workflow.timezone);
  const setDate = (data_date: string | null) => update({ data_date, instance: null });

  return (
    <>
      <Toolbar>
        <WorkflowSelect
          value={workflow.id}
          onChange={(chosen) => update({ workflow: chosen, node: null, instance: null })}
        />
        <IconButton
          label="The day before"
          icon={IconChevronLeft}
          onClick={() => setDate(addDays(date, -1))}
        />
        <IconButton
          label="The day after"
          icon={IconChevronRight}
          onClick={() => setDate(addDays(date, 1))}
        />
        <DataDateField value={date} onChange={setDate} />
        <Button
          component={Link}
          to={paths.workflow(workspace.id, workflow.id)}
          variant="subtle"
          color="gray"
          ml="auto"
          leftSection={<IconPencil size={14} />}
        >
          Open in Studio
        </Button>
      </Toolbar>
      <LiveGraph key={workflow.id} filter={{ workflow: workflow.id, data_date: date }} />
    </>
  );
}
