import { Button, Group, Menu, Select, Stack, Text, Title } from "@mantine/core";
import { IconCheck, IconChevronDown, IconGitBranch } from "@tabler/icons-react";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";

import { api, unwrap } from "@/shared/api/client";
import type { Preview } from "@/shared/api/types";
import { DataDateField } from "@/shared/time/DataDateField";
import { formatTime } from "@/shared/time/format";
import { Pending } from "@/shared/ui/feedback";
import { Column, Row, Scroll, SidePanel } from "@/shared/ui/layout";

import { useEditor } from "../editor/context";
import { onlySelected } from "../editor/store";
import { useDataDate } from "../editor/useDataDate";
import { InstanceFacts } from "./InstanceFacts";
import { type Picked, Timeline } from "./Timeline";
import type { PreviewState } from "./usePreview";

export function PreviewPanel({ query, request, choices, choose }: PreviewState) {
  const selected = useEditor(onlySelected);
  const select = useEditor((state) => state.select);
  const [clicked, setClicked] = useState<Picked>();
  const preview = query.error ? undefined : query.data;

  const row = preview?.nodes.find(({ name }) => name === selected);
  const times = row?.instances.map(({ scheduled_at }) => scheduled_at) ?? [];
  // By its time of day, so that it stays picked when the date changes.
  const at =
    times.find((time) => time === clicked?.at) ??
    times.find((time) => time.slice(11, 16) === clicked?.at?.slice(11, 16)) ??
    times[0];
  const detail = useQuery({
    queryKey: [...request.key, selected, at],
    queryFn: () =>
      unwrap(
        api.POST("/api/v1/workspaces/{workspace_id}/workflows/{id}/preview/instance/", {
          ...request.options,
          body: { ...request.options.body, node: selected ?? "", scheduled_at: at ?? "" },
        }),
      ),
    enabled: at !== undefined && !query.isPlaceholderData,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });

  function pick(picked: Picked) {
    setClicked(picked);
    select([picked.node]);
  }

  return (
    <Row>
      <Column>
        <Group gap="xs" px={10} py={6} wrap="nowrap" style={{ overflowX: "auto", flex: "none" }}>
          <DataDateField {...useDataDate()} />
          {preview?.nodes
            .filter(({ branches }) => branches.length > 0)
            .map((node) => (
              <WhatIf
                key={node.name}
                node={node}
                chosen={choices.get(node.name)}
                onChange={(branches) => choose(node.name, branches)}
              />
            ))}
        </Group>
        {preview ? (
          <Timeline
            preview={preview}
            picked={row && { node: row.name, at }}
            waits={(at && detail.data?.waits_for) || []}
            onPick={pick}
          />
        ) : (
          <Pending query={query} />
        )}
      </Column>
      <SidePanel label="Previewed instance" side="right" width={416}>
        <Scroll style={{ padding: "8px 12px" }}>
          {!preview || !row ? (
            <Text c="dimmed">
              Each dot is an instance of the draft, as if it had always been published. A grey one
              is a dry run, and a dotted line leads to the earliest start of one that must wait.
              Pick one to see what it waits for, and its values.
            </Text>
          ) : (
            <Stack gap={6}>
              <Group gap="xs" wrap="nowrap">
                <Title order={3} fz={14} lineClamp={1} flex={1}>
                  {row.name}
                </Title>
                {at && (
                  <Select
                    aria-label="Scheduled time"
                    w={200}
                    searchable
                    limit={100}
                    allowDeselect={false}
                    data={times.map((value) => ({
                      value,
                      label: formatTime(value, preview.timezone),
                    }))}
                    value={at}
                    onChange={(time) => setClicked({ node: row.name, at: time ?? at })}
                  />
                )}
              </Group>
              {!at ? (
                <Text>
                  The clock makes no instance of it on this date: it is manual, or outside its
                  validity.
                </Text>
              ) : detail.data ? (
                <InstanceFacts instance={detail.data} frozen={row.frozen} zone={preview.timezone} />
              ) : (
                <Pending query={detail} />
              )}
            </Stack>
          )}
        </Scroll>
      </SidePanel>
    </Row>
  );
}

interface WhatIfProps {
  node: Preview["nodes"][number];
  chosen: string[] | undefined;
  onChange: (branches: string[] | null) => void;
}

function WhatIf({ node: { name, branches }, chosen, onChange }: WhatIfProps) {
  const toggled = (branch: string) =>
    chosen?.includes(branch)
      ? chosen.filter((other) => other !== branch)
      : [...(chosen ?? []), branch];
  return (
    <Menu position="top-start" shadow="md" closeOnItemClick={false}>
      <Menu.Target>
        <Button
          variant={chosen ? "light" : "default"}
          flex="none"
          leftSection={<IconGitBranch size={14} />}
          rightSection={<IconChevronDown size={13} />}
        >
          {chosen
            ? `If ${name} chooses ${chosen.join(" and ") || "none"}`
            : `What if ${name} chooses…`}
        </Button>
      </Menu.Target>
      <Menu.Dropdown mah={300} style={{ overflow: "auto" }}>
        {branches.map((branch) => (
          <Menu.Item
            key={branch}
            rightSection={
              chosen?.includes(branch) && <IconCheck size={14} role="img" aria-label="chosen" />
            }
            onClick={() => onChange(toggled(branch))}
          >
            {branch}
          </Menu.Item>
        ))}
        <Menu.Divider />
        <Menu.Item closeMenuOnClick disabled={!chosen} onClick={() => onChange(null)}>
          Take the what-if away
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}
