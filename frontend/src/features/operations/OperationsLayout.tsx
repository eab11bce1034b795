import { Button, Group } from "@mantine/core";
import {
  IconAlarm,
  IconBell,
  IconBox,
  IconHistory,
  IconLayoutDashboard,
  IconLayoutGrid,
  IconListDetails,
  IconPlayerPlay,
  IconPlus,
  IconSitemap,
  IconTimelineEvent,
} from "@tabler/icons-react";
import { useState } from "react";
import { Outlet } from "react-router";

import { paths } from "@/shared/paths";
import { currentDataDate } from "@/shared/time/format";
import { Column, NavItem, Toolbar } from "@/shared/ui/layout";
import { useUrlState } from "@/shared/useUrlState";
import { useCan, useWorkspace } from "@/shared/workspace/context";

import { ActionDialog } from "./actions/ActionDialog";
import { type Proposal, ProposeContext } from "./actions/context";
import { BackfillDialog } from "./backfills/BackfillDialog";

export function Component() {
  const { id, timezone } = useWorkspace();
  const canOperate = useCan("operate");
  const { search, update } = useUrlState();
  const [proposal, propose] = useState<Proposal | null>(null);
  // Most pages are views of the same choice.
  const [workflow, data_date] = [search.get("workflow"), search.get("data_date")];
  const oneDay = { workflow, data_date: data_date ?? currentDataDate(timezone) };
  const pages = [
    ["Overview", IconLayoutDashboard, paths.overview(id)],
    ["Instances", IconListDetails, paths.instances(id, { workflow, data_date })],
    ["Graph", IconSitemap, paths.graph(id, { workflow, data_date })],
    ["Grid", IconLayoutGrid, paths.grid(id, { workflow })],
    ["Timeline", IconTimelineEvent, paths.timeline(id, oneDay)],
    ["Deadlines", IconAlarm, paths.deadlines(id)],
    ["Alerts", IconBell, paths.alerts(id)],
    ["Nodes", IconBox, paths.nodes(id, { workflow })],
    ["Backfills", IconHistory, paths.backfills(id)],
  ] as const;

  return (
    <Column>
      <Toolbar>
        <Group component="nav" aria-label="Operations" gap={2} flex={1} wrap="nowrap">
          {pages.map(([label, Icon, to]) => (
            <NavItem key={label} to={to} end={label === "Overview"}>
              <Icon size={15} aria-hidden /> {label}
            </NavItem>
          ))}
        </Group>
        {canOperate && (
          <>
            <Button
              variant="default"
              leftSection={<IconPlayerPlay size={14} />}
              onClick={() => update({ new: "run" })}
            >
              Run a workflow
            </Button>
            <Button leftSection={<IconPlus size={14} />} onClick={() => update({ new: 1 })}>
              New backfill
            </Button>
          </>
        )}
      </Toolbar>
      <ProposeContext value={propose}>
        <Outlet />
        {canOperate && search.has("new") && (
          <BackfillDialog
            once={search.get("new") === "run"}
            onClose={() => update({ new: null, of: null }, { replace: true })}
          />
        )}
      </ProposeContext>
      {proposal && <ActionDialog proposal={proposal} onClose={() => propose(null)} />}
    </Column>
  );
}
