import { Checkbox, Chip, Group, Text } from "@mantine/core";

import type { TestPlan } from "@/shared/api/types";
import { without } from "@/shared/names";
import { Section } from "@/shared/ui/layout";

type Chosen = ReadonlyMap<string, string[]>;

interface Props {
  asked: TestPlan["decisions"];
  decisions: Chosen;
  onChange: (decisions: Chosen) => void;
}

/** The upstreams that do not run, but that decide whether the tested nodes are dry runs. */
export function Decisions({ asked, decisions, onChange }: Props) {
  if (asked.length === 0) return null;
  return (
    <Section title="Branches above it" hint="A node on a branch that is not chosen is a dry run.">
      {asked.map(({ node, branches, recorded }) =>
        branches.length === 0 ? (
          <Checkbox
            key={node}
            label={`Take ${node} as having run`}
            description="In production, its branch was not chosen on this date."
            checked={decisions.has(node)}
            onChange={() =>
              onChange(
                decisions.has(node) ? without(decisions, node) : new Map(decisions).set(node, []),
              )
            }
          />
        ) : (
          <Group key={node} gap={6} role="group" aria-label={`Branches of ${node}`}>
            <Text size="xs" fw={600}>
              {node} chooses
            </Text>
            <Chip.Group
              multiple
              value={decisions.get(node) ?? recorded ?? []}
              onChange={(chosen) => onChange(new Map(decisions).set(node, chosen))}
            >
              {branches.map((branch) => (
                <Chip key={branch} value={branch} size="xs">
                  {branch}
                </Chip>
              ))}
            </Chip.Group>
            <Text size="xs" c={recorded || decisions.has(node) ? "dimmed" : "var(--warn)"}>
              {recorded
                ? `Production chose ${recorded.join(" and ") || "none"}.`
                : "Nothing is on record for this date, so say which."}
            </Text>
          </Group>
        ),
      )}
    </Section>
  );
}
