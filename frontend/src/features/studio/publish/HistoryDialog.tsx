import { Badge, Button, Group, Modal, NavLink, Select, Stack, Text } from "@mantine/core";
import { IconArrowBackUp, IconDownload, IconHistory } from "@tabler/icons-react";
import { useInfiniteQuery, useMutation, useQuery } from "@tanstack/react-query";

import type { ListedVersion } from "@/shared/api/types";
import { formatTime } from "@/shared/time/format";
import { Empty, notifyError, Pending } from "@/shared/ui/feedback";
import { Column, Row, Scroll, SidePanel } from "@/shared/ui/layout";
import { useUrlState } from "@/shared/useUrlState";
import { useCan } from "@/shared/workspace/context";

import { useEditor, useOpenWorkflow } from "../editor/context";
import { useTimeZone } from "../editor/useDataDate";
import { exportUrl } from "../workflows/api";
import { compareQuery, readVersion, versionsQuery } from "./api";
import { DifferenceList, partName } from "./DifferenceList";

interface Props {
  /** The number of the published version, or zero. */
  latest: number;
  onRollBack: (version: number) => void;
}

const DRAFT = "draft";

export const CLOSED_HISTORY = { history: null, against: null };

/** Open while the URL has `history`: a version's number, or `draft`. */
export function HistoryDialog({ latest, onRollBack }: Props) {
  const { key } = useOpenWorkflow();
  const { search, update, id } = useUrlState();
  const versions = useInfiniteQuery(versionsQuery(key, latest));
  const listed = versions.data?.pages.flatMap(({ results }) => results) ?? [];
  const shown = id("history");
  const against =
    search.get("against") === "0" ? 0 : (id("against") ?? (shown ? shown - 1 : latest));
  const show = (history: number | string) => update({ history, against: null }, { replace: true });

  return (
    <Modal opened title="History" size="min(1100px, 92vw)" onClose={() => update(CLOSED_HISTORY)}>
      <Row
        style={{
          height: "68vh",
          border: "1px solid var(--line)",
          borderRadius: 8,
          overflow: "hidden",
        }}
      >
        {latest === 0 ? (
          <Empty icon={IconHistory} title="No version yet">
            Each time you publish, the version is kept here.
          </Empty>
        ) : (
          <>
            <SidePanel label="Versions" side="left" width={330}>
              <Scroll>
                <NavLink
                  component="button"
                  label="The draft"
                  active={!shown}
                  onClick={() => show(DRAFT)}
                />
                {listed.map((version) => (
                  <VersionLink
                    key={version.number}
                    version={version}
                    live={version.number === latest}
                    active={version.number === shown}
                    onClick={() => show(version.number)}
                  />
                ))}
                {!versions.data && <Pending query={versions} />}
                {versions.hasNextPage && (
                  <Button
                    variant="subtle"
                    fullWidth
                    loading={versions.isFetching}
                    onClick={() => void versions.fetchNextPage()}
                  >
                    Show earlier versions
                  </Button>
                )}
              </Scroll>
            </SidePanel>
            <Column>
              <Group gap="xs" p="sm" wrap="nowrap">
                <Text fw={600} flex="none">
                  {shown ? `Version ${shown}` : "The draft"}, against
                </Text>
                <Select
                  aria-label="Compare with"
                  w={130}
                  searchable
                  allowDeselect={false}
                  data={Array.from({ length: latest + 1 }, (_, index) => ({
                    value: String(latest - index),
                    label: index === latest ? "nothing" : `version ${latest - index}`,
                  }))}
                  value={String(against)}
                  onChange={(value) => update({ against: value }, { replace: true })}
                />
                {shown && (
                  <VersionActions
                    number={shown}
                    onRollBack={shown === latest ? undefined : onRollBack}
                  />
                )}
              </Group>
              <Scroll style={{ padding: "0 12px 12px" }}>
                <Comparison old={against} to={shown} />
              </Scroll>
            </Column>
          </>
        )}
      </Row>
    </Modal>
  );
}

const MOST_NAMED = 4;

function VersionLink({
  version,
  live,
  ...props
}: {
  version: ListedVersion;
  live: boolean;
  active: boolean;
  onClick: () => void;
}) {
  const zone = useTimeZone();
  const { number, message, published_at, published_by, approved_by, changes } = version;
  const named = changes.slice(0, MOST_NAMED).map((part) => {
    const change = part.change === "removed" ? "retired" : part.change;
    return `${partName(part)} ${change}${part.editors.length ? ` by ${part.editors.join(", ")}` : ""}`;
  });
  return (
    <NavLink
      component="button"
      label={
        <Stack gap={1}>
          <Group gap={6} fw={600}>
            Version {number}
            {live && (
              <Badge size="sm" variant="light" tt="none">
                In production
              </Badge>
            )}
          </Group>
          <Text size="xs" lineClamp={3}>
            {message}
          </Text>
          <Text size="xs" c="dimmed">
            {formatTime(published_at, zone)}
            {published_by && `, published by ${published_by}`}
            {approved_by && `, approved by ${approved_by}`}
          </Text>
          <Text size="xs" c="dimmed">
            {named.join("; ")}
            {changes.length > MOST_NAMED && `; and ${changes.length - MOST_NAMED} more`}
          </Text>
        </Stack>
      }
      {...props}
    />
  );
}

function VersionActions({
  number,
  onRollBack,
}: {
  number: number;
  onRollBack?: (version: number) => void;
}) {
  const { key, editor } = useOpenWorkflow();
  const { update } = useUrlState();
  const canEdit = useCan("edit");
  const load = useMutation({
    mutationFn: () => readVersion(key, number),
    onSuccess(document) {
      editor.getState().edit(() => document);
      update(CLOSED_HISTORY);
    },
    onError: notifyError,
  });
  return (
    <Group gap="xs" justify="end" flex={1} wrap="nowrap">
      <Button
        component="a"
        href={exportUrl(key, number)}
        variant="subtle"
        color="gray"
        leftSection={<IconDownload size={14} />}
      >
        Export
      </Button>
      {canEdit && (
        <Button
          variant="default"
          title="Production stays as it is. Undo brings the draft back."
          loading={load.isPending}
          onClick={() => load.mutate()}
        >
          Make it the draft
        </Button>
      )}
      {canEdit && onRollBack && (
        <Button leftSection={<IconArrowBackUp size={14} />} onClick={() => onRollBack(number)}>
          Roll back to this
        </Button>
      )}
    </Group>
  );
}

function Comparison({ old, to }: { old: number; to: number | undefined }) {
  const revision = useEditor((state) => state.base.revision);
  const query = useQuery(compareQuery(useOpenWorkflow().key, old, to, revision));
  return query.data ? (
    <DifferenceList key={`${old} ${to}`} differences={query.data} />
  ) : (
    <Pending query={query} />
  );
}
