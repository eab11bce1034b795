import { Combobox, Group, Highlight, Text, TextInput, ThemeIcon, useCombobox } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { IconSearch, IconSitemap, IconTable } from "@tabler/icons-react";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { useNavigate } from "react-router";

import { api, unwrap } from "@/shared/api/client";
import { otherError } from "@/shared/api/errors";
import type { SearchHit } from "@/shared/api/types";
import { paths } from "@/shared/paths";
import { NodeIcon } from "@/shared/ui/nodeTypes";
import { useWorkspace } from "@/shared/workspace/context";

import classes from "./search.module.css";

const GROUPS = { workflow: "Workflows", node: "Nodes", table: "Tables", code: "Code" };

export function SearchBox({ onDone }: { onDone: () => void }) {
  const workspace_id = useWorkspace().id;
  const navigate = useNavigate();
  const [typed, setTyped] = useState("");
  const [q] = useDebouncedValue(typed.trim(), 120);
  const { data, error, isFetching } = useQuery({
    queryKey: ["search", workspace_id, q],
    queryFn: () =>
      unwrap(
        api.GET("/api/v1/workspaces/{workspace_id}/search/", {
          params: { path: { workspace_id }, query: { q } },
        }),
      ),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const hits = data ?? [];
  const combobox = useCombobox({ opened: true });
  const { selectFirstOption } = combobox;
  useEffect(() => void selectFirstOption(), [data, selectFirstOption]);

  function open(hit: SearchHit | undefined) {
    if (!hit) return;
    const { workflow_id, node, title, found, type } = hit;
    const tab = found !== "code" ? null : type === "branch" ? "branches" : "code";
    onDone();
    if (workflow_id === null) return void navigate(paths.lineage(workspace_id, { table: title }));
    const place = node === null ? [] : ["nodes", node, ...(tab ? [tab] : [])];
    void navigate(paths.workflow(workspace_id, workflow_id, { node, tab }), { state: { place } });
  }

  let note = "Finds workflows, nodes, tables and code in this workspace's drafts.";
  if (q) note = isFetching ? "Searching…" : `Nothing matches “${q}”.`;

  return (
    <Combobox store={combobox} onOptionSubmit={(index) => open(hits[Number(index)])}>
      <Combobox.EventsTarget>
        <TextInput
          data-autofocus
          size="md"
          variant="unstyled"
          p={4}
          aria-label="Search"
          placeholder="Search workflows, nodes, tables and code"
          maxLength={200}
          leftSection={<IconSearch size={18} />}
          value={typed}
          onChange={(event) => setTyped(event.currentTarget.value)}
          onKeyDown={(event) => event.key === "Escape" && onDone()}
        />
      </Combobox.EventsTarget>
      <Combobox.Options aria-label="Results" className={classes.results} hidden={hits.length === 0}>
        {Object.entries(GROUPS).map(([kind, label]) => (
          <Combobox.Group key={kind} label={label}>
            {hits.map(
              (hit, index) =>
                hit.found === kind && (
                  <Combobox.Option key={hit.title} value={String(index)}>
                    <HitRow hit={hit} words={q.split(/\s+/)} />
                  </Combobox.Option>
                ),
            )}
          </Combobox.Group>
        ))}
      </Combobox.Options>
      {hits.length === 0 && (
        <Text role="status" className={classes.results} c="dimmed" ta="center" py="xl">
          {otherError(error) ?? note}
        </Text>
      )}
    </Combobox>
  );
}

function HitRow({ hit, words }: { hit: SearchHit; words: string[] }) {
  const Icon = hit.found === "table" ? IconTable : IconSitemap;
  const marked = {
    highlight: words,
    highlightStyles: { background: "none", color: "inherit", fontWeight: 700 },
    truncate: true,
  };
  return (
    <Group gap="xs" wrap="nowrap">
      {hit.node === null ? (
        <ThemeIcon variant="light" size={22}>
          <Icon size={14} aria-hidden />
        </ThemeIcon>
      ) : (
        <NodeIcon type={hit.type} />
      )}
      <Highlight {...marked} maw="55%">
        {hit.title}
      </Highlight>
      <Highlight
        {...marked}
        flex={1}
        fz={12}
        opacity={0.8}
        className={hit.found === "code" ? "mono" : undefined}
      >
        {hit.detail}
      </Highlight>
      {hit.line && (
        <Text size="xs" opacity={0.8}>
          line {hit.line}
        </Text>
      )}
    </Group>
  );
}
