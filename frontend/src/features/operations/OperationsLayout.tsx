import { Button, Group } from "@mantine/core";
import { IconHistory, IconListDetails, IconPlus, IconSitemap } from "@tabler/icons-react";
import { Outlet } from "react-router";

import { paths } from "@/shared/paths";
import { Column, NavItem, Toolbar } from "@/shared/ui/layout";
import { useUrlState } from "@/shared/useUrlState";
import { useCan, useWorkspace } from "@/shared/workspace/context";

import { BackfillDialog } from "./backfills/BackfillDialog";

export function Component() {
  const { id } = useWorkspace();
  const canOperate = useCan("operate");
  const { search, update } = useUrlState();
  // The table and the graph are two views of the same choice.
  const choice = { workflow: search.get("workflow"), data_date: search.get("data_date") };

  return (
    <Column>
      <Toolbar>
        <Group component="nav" aria-label="Operations" gap={2} flex={1}>
          <NavItem to={paths.instances(id, choice)} end>
            <IconListDetails size={15} aria-hidden /> Instances
          </NavItem>
          <NavItem to={paths.graph(id, choice)}>
            <IconSitemap size={15} aria-hidden /> Graph
          </NavItem>
          <NavItem to={paths.backfills(id)}>
            <IconHistory size={15} aria-hidden /> Backfills
          </NavItem>
        </Group>
        {canOperate && (
          <Button leftSection={<IconPlus size={14} />} onClick={() => update({ new: 1 })}>
            New backfill
          </Button>
        )}
      </Toolbar>
      <Outlet />
      {canOperate && search.has("new") && (
        <BackfillDialog onClose={() => update({ new: null }, { replace: true })} />
      )}
    </Column>
  );
}
