import { Checkbox, Group, Pagination, Paper, Stack, Text, UnstyledButton } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";

import type { Instance, Round } from "@/shared/api/types";
import { plural } from "@/shared/plural";
import { Pending } from "@/shared/ui/feedback";
import { NodeIcon } from "@/shared/ui/nodeTypes";
import { StateBadge } from "@/shared/ui/StateBadge";
import { stateDetail } from "@/shared/ui/states";
import { useWorkspace } from "@/shared/workspace/context";

import { ROUNDS_A_PAGE, roundsQuery } from "./api";
import { Duration } from "./Duration";
import classes from "./rounds.module.css";

interface Props {
  loop: number;
  onOpen: (instance: Instance) => void;
}

/** A loop's rounds, each with the states of its body. */
export function Rounds({ loop, onOpen }: Props) {
  const [page, setPage] = useState(1);
  const [failed, setFailed] = useState(false);
  const query = useQuery(roundsQuery(useWorkspace().id, loop, page, failed ? "failed" : undefined));
  if (!query.data) return <Pending query={query} />;
  const { count, results } = query.data;
  return (
    <Stack component="section" aria-label="Rounds" gap={6}>
      <Group gap="xs">
        <Text size="xs" c="dimmed" flex={1}>
          {plural(count, failed ? "failed round" : "round")}
        </Text>
        <Checkbox
          label="Only failed"
          checked={failed}
          onChange={({ currentTarget }) => {
            setFailed(currentTarget.checked);
            setPage(1);
          }}
        />
      </Group>
      {results.map((round) => (
        <OneRound key={round.offset} round={round} onOpen={onOpen} />
      ))}
      <Pagination
        hideWithOnePage={page === 1}
        size="sm"
        total={Math.max(Math.ceil(count / ROUNDS_A_PAGE), 1)}
        value={page}
        getControlProps={(control) => ({ "aria-label": `${control} page` })}
        onChange={setPage}
      />
    </Stack>
  );
}

function OneRound({ round, onOpen }: Pick<Props, "onOpen"> & { round: Round }) {
  const name = `Round ${round.offset + 1}`;
  return (
    <Paper role="group" aria-label={name} withBorder p={6}>
      <Group gap="xs" wrap="nowrap" px={4} pb={2}>
        <Text fw={600} size="xs" flex="none">
          {name}
        </Text>
        <Text className="mono" flex={1} truncate title={round.item ?? undefined}>
          {round.item}
        </Text>
        <StateBadge state={round.state} />
      </Group>
      {round.instances.map((instance) => (
        <UnstyledButton key={instance.id} className={classes.row} onClick={() => onOpen(instance)}>
          <NodeIcon type={instance.node_type} size={18} />
          <Text span size="xs" flex={1} truncate>
            {instance.node}
          </Text>
          {round.finished_at && instance.state === "waiting" ? (
            <StateBadge state="waiting" label="Not run" />
          ) : (
            <StateBadge state={instance.state} detail={stateDetail(instance)} />
          )}
          <Text span size="xs" c="dimmed" miw={52} flex="none" ta="right">
            {instance.attempt_count > 0 && <Duration of={instance} />}
          </Text>
        </UnstyledButton>
      ))}
    </Paper>
  );
}
