import { Button, Group, NavLink, Select, Text } from "@mantine/core";
import { IconPlayerPlay, IconPlayerStop } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";

import type { TestRun } from "@/shared/api/types";
import { countStates } from "@/shared/instances/status";
import { receiveInstances } from "@/shared/live/instances";
import { formatTime } from "@/shared/time/format";
import { Empty, notifyError, Pending } from "@/shared/ui/feedback";
import { Row, Scroll, SidePanel } from "@/shared/ui/layout";
import { CountBadges, StateBadge } from "@/shared/ui/StateBadge";
import { stateDetail } from "@/shared/ui/states";
import { useUrlState } from "@/shared/useUrlState";
import { useVisibleRows } from "@/shared/useVisibleRows";
import { useCan, useWorkspace } from "@/shared/workspace/context";

import { useEditor } from "../editor/context";
import { onlySelected } from "../editor/store";
import { useTimeZone } from "../editor/useDataDate";
import { stopTestRun } from "./api";
import { TestedInstance } from "./TestedInstance";
import type { TestRunState } from "./useTestRun";

const ROW_HEIGHT = 28;

export function TestPanel({ onTest, ...state }: TestRunState & { onTest: () => void }) {
  const canEdit = useCan("edit");
  const { runs, run } = state;
  if (run) return <Run key={run.id} {...state} run={run} />;
  if (runs.data?.length !== 0) return <Pending query={runs} />;
  const start = canEdit && <Button onClick={onTest}>Start one</Button>;
  return (
    <Empty icon={IconPlayerPlay} title="No test run yet" action={start}>
      A test run runs the draft for one data date. To run a single node, right-click it.
    </Empty>
  );
}

function Run({ runs, run, rows }: TestRunState & { run: TestRun }) {
  const zone = useTimeZone();
  const { update } = useUrlState();
  const selected = useEditor(onlySelected);
  const select = useEditor((state) => state.select);
  const [clicked, setClicked] = useState<number>();
  const { scroller, visible, above, below } = useVisibleRows(rows, ROW_HEIGHT);

  const own = rows.filter(({ name }) => name === selected);
  const among = own.length ? own : rows;
  const shown =
    among.find(({ instance }) => instance.id === clicked) ??
    among.find(({ instance }) => instance.state === "failed") ??
    among[0];

  return (
    <Row>
      <SidePanel label="Tested instances" side="left" width={400}>
        <Group gap="xs" px={10} py={6}>
          <Select
            aria-label="Test run"
            flex={1}
            miw={230}
            allowDeselect={false}
            comboboxProps={{ width: 380, position: "top-start" }}
            data={runs.data?.map(({ id, data_date, created_at, created_by }) => ({
              value: String(id),
              label: `Data date ${data_date} · ${created_by ?? ""} ${formatTime(created_at, zone)}`,
            }))}
            value={String(run.id)}
            onChange={(id) => update({ run: id }, { replace: true })}
          />
          <CountBadges counts={countStates(rows.map(({ instance }) => instance))} compact />
          {rows.some(
            ({ instance: { state, wait } }) => state === "running" || (wait && wait !== "upstream"),
          ) && <Stop id={run.id} />}
        </Group>
        <Scroll ref={scroller}>
          <div style={{ paddingTop: above, paddingBottom: below }}>
            {visible.map(({ name, instance }) => (
              <NavLink
                key={instance.id}
                component="button"
                h={ROW_HEIGHT}
                py={0}
                noWrap
                active={instance === shown?.instance}
                label={
                  <>
                    {name}{" "}
                    <Text span size="xs" c="dimmed">
                      {formatTime(instance.scheduled_at, instance.timezone, { date: false })}
                    </Text>
                  </>
                }
                rightSection={<StateBadge state={instance.state} detail={stateDetail(instance)} />}
                onClick={() => {
                  setClicked(instance.id);
                  select([name]);
                }}
              />
            ))}
          </div>
        </Scroll>
      </SidePanel>
      {shown && <TestedInstance key={shown.instance.id} id={shown.instance.id} name={shown.name} />}
    </Row>
  );
}

function Stop({ id }: { id: number }) {
  const workspace = useWorkspace();
  const stop = useMutation({
    mutationFn: () => stopTestRun(workspace.id, id),
    onSuccess: ({ instances }) => receiveInstances(instances),
    onError: notifyError,
  });
  return (
    useCan("edit") && (
      <Button
        variant="default"
        flex="none"
        px={8}
        leftSection={<IconPlayerStop size={14} />}
        loading={stop.isPending}
        onClick={() => stop.mutate()}
      >
        Stop
      </Button>
    )
  );
}
