import {
  Button,
  Checkbox,
  Group,
  Pagination,
  Paper,
  Spoiler,
  Table,
  Text,
  TextInput,
} from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { IconDownload, IconSearch } from "@tabler/icons-react";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { createQuerySerializer } from "openapi-fetch";
import { useState } from "react";

import { api, unwrap } from "@/shared/api/client";
import type { AuditEntry } from "@/shared/api/types";
import { plural } from "@/shared/plural";
import { DateField } from "@/shared/time/DateField";
import { formatTime, parseDate } from "@/shared/time/format";
import { Pending } from "@/shared/ui/feedback";
import { useUrlState } from "@/shared/useUrlState";
import { useWorkspace } from "@/shared/workspace/context";

import classes from "./audit.module.css";
import { Heading } from "./parts";

const PAGE_SIZE = 50;

export function WorkspaceAudit() {
  return (
    <>
      <Heading title="Audit">Every change in this workspace. Nothing here is ever deleted.</Heading>
      <Audit workspace={useWorkspace().id} />
    </>
  );
}

export function SiteAudit() {
  return (
    <>
      <Heading title="Site audit">Every change in every workspace, and every sign-in.</Heading>
      <Audit />
    </>
  );
}

function Audit({ workspace }: { workspace?: number }) {
  const { search, id, update } = useUrlState();
  const [typed, setTyped] = useState(search.get("search") ?? "");
  const [words] = useDebouncedValue(typed.trim(), 250);
  const [since, until] = [parseDate(search.get("since")), parseDate(search.get("until"))];
  const page = id("page") ?? 1;
  const filter = {
    search: words || undefined,
    since: since ? `${since}T00:00:00Z` : undefined,
    until: until ? `${until}T23:59:59.999999Z` : undefined,
    drafts: search.has("drafts"),
  };
  const query = { ...filter, limit: PAGE_SIZE, offset: (page - 1) * PAGE_SIZE };
  const entries = useQuery({
    queryKey: ["audit", workspace, query],
    queryFn: () =>
      workspace
        ? unwrap(
            api.GET("/api/v1/workspaces/{workspace_id}/audit/", {
              params: { path: { workspace_id: workspace }, query },
            }),
          )
        : unwrap(api.GET("/api/v1/audit/", { params: { query } })),
    placeholderData: keepPreviousData,
  });
  const set: typeof update = (changes) => update({ ...changes, page: null }, { replace: true });
  const date = (key: string, label: string, value: string | null) => (
    <DateField
      aria-label={label}
      placeholder={label}
      w={130}
      clearable
      value={value}
      onChange={(day) => set({ [key]: day })}
    />
  );
  const route = `/api/v1/${workspace ? `workspaces/${workspace}/` : ""}audit/export/`;

  return (
    <>
      <Group gap="xs" role="search">
        <TextInput
          aria-label="Search the audit"
          placeholder="A person, an action, a name or a value"
          w={290}
          maxLength={200}
          leftSection={<IconSearch size={14} />}
          value={typed}
          onChange={({ currentTarget: { value } }) => {
            setTyped(value);
            set({ search: value || null });
          }}
        />
        {date("since", "From (UTC)", since)}
        {date("until", "To (UTC)", until)}
        <Checkbox
          label="With saves of drafts"
          checked={filter.drafts}
          onChange={({ target }) => set({ drafts: target.checked ? 1 : null })}
        />
        <Button
          component="a"
          href={`${route}?${createQuerySerializer()(filter)}`}
          download
          variant="default"
          ml="auto"
          leftSection={<IconDownload size={14} />}
        >
          Export CSV
        </Button>
      </Group>
      {!entries.data ? (
        <Pending query={entries} />
      ) : (
        <>
          <Paper withBorder>
            {entries.data.count === 0 ? (
              <Text c="dimmed" ta="center" p="xl">
                Nothing matches.
              </Text>
            ) : (
              <Entries entries={entries.data.results} ofSite={!workspace} />
            )}
          </Paper>
          <Group justify="space-between">
            <Text size="xs" c="dimmed">
              {plural(entries.data.count, "record")}
            </Text>
            <Pagination
              hideWithOnePage
              size="sm"
              total={Math.ceil(entries.data.count / PAGE_SIZE)}
              value={page}
              getControlProps={(control) => ({ "aria-label": `${control} page` })}
              onChange={(next) => update({ page: next })}
            />
          </Group>
        </>
      )}
    </>
  );
}

function Entries({ entries, ofSite }: { entries: AuditEntry[]; ofSite: boolean }) {
  return (
    <Table className={classes.table} aria-label="Audit" layout="fixed" horizontalSpacing="sm">
      <Table.Thead>
        <Table.Tr>
          <Table.Th w={206}>When</Table.Th>
          <Table.Th w={160}>Who</Table.Th>
          <Table.Th w={250}>What</Table.Th>
          <Table.Th>Before and after</Table.Th>
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {entries.map((entry) => (
          <Table.Tr key={entry.id}>
            <Table.Td>
              <time>{formatTime(entry.at, "UTC", { seconds: true })}</time>
            </Table.Td>
            <Table.Td>
              {entry.username || (entry.address ? "Nobody signed in" : "The server")}
              <small>
                {[entry.token && `token ${entry.token}`, entry.address].filter(Boolean).join(", ")}
              </small>
            </Table.Td>
            <Table.Td>
              <b>{entry.action.replaceAll(/[._]/g, " ")}</b> {entry.target}
              {ofSite && entry.workspace && <small>in {entry.workspace}</small>}
            </Table.Td>
            <Table.Td>
              <Values entry={entry} />
            </Table.Td>
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}

const isBlank = (value: unknown) =>
  value === undefined ||
  value === null ||
  (JSON.stringify(value).length <= 2 && typeof value !== "number");
function shown(value: unknown): string {
  if (Array.isArray(value)) return value.map(shown).join(", ");
  return typeof value === "string" ? value : JSON.stringify(value);
}

function Values({ entry: { before, after } }: { entry: AuditEntry }) {
  const keys = Object.keys({ ...before, ...after }).filter(
    (key) => !isBlank(before?.[key]) || !isBlank(after?.[key]),
  );
  return (
    <Spoiler maxHeight={112} showLabel="Show all" hideLabel="Show less" fz={12}>
      <dl className={classes.values}>
        {keys.map((key) => (
          <div key={key}>
            <dt>{key}</dt>{" "}
            <dd>
              {!isBlank(before?.[key]) && <del>{shown(before?.[key])}</del>}{" "}
              {!isBlank(after?.[key]) && <ins>{shown(after?.[key])}</ins>}
            </dd>
          </div>
        ))}
      </dl>
    </Spoiler>
  );
}
