import { Anchor, Checkbox, Table, Text } from "@mantine/core";

import type { BackfillPreview as Preview } from "@/shared/api/types";
import { plural } from "@/shared/plural";
import { formatRange } from "@/shared/time/format";
import { Section } from "@/shared/ui/layout";

import { FailedInRange } from "./FailedInRange";

interface Props {
  preview: Preview;
  /** The nodes chosen by name, each with its checkbox's label: the preview no longer lists them. */
  included: Map<number, string>;
  onInclude: (included: Map<number, string>) => void;
  onUseDate: (dataDate: string) => void;
}

const CAUSES = { rerun_never: "which is marked never to be rerun", manual: "a manual node" };

export function BackfillPreview({ preview, included, onInclude, onUseDate }: Props) {
  const offers = new Map([
    ...preview.left_out.map(
      ({ id, node, cause }) => [id, `Include ${node}, ${CAUSES[cause]}`] as const,
    ),
    ...included,
  ]);

  function toggle(id: number, label: string) {
    const next = new Map(included);
    if (!next.delete(id)) next.set(id, label);
    onInclude(next);
  }

  return (
    <Section
      title={`${plural(preview.instance_count, "instance")} on ${plural(preview.date_count, "data date")}`}
      hint={`Scheduled ${formatRange(preview.scheduled_date_from, preview.scheduled_date_to)}. They do not wait for the clock.`}
    >
      {preview.nodes.length > 0 && (
        <Table.ScrollContainer minWidth={0} maxHeight={210} type="native">
          <Table verticalSpacing={4} withTableBorder>
            <Table.Tbody>
              {preview.nodes.map((node) => (
                <Table.Tr key={node.id}>
                  <Table.Td fw={500}>{node.node}</Table.Td>
                  <Table.Td w={110}>{plural(node.instance_count, "instance")}</Table.Td>
                  <Table.Td>
                    <WhyNotRun node={node} onUseDate={onUseDate} />
                  </Table.Td>
                </Table.Tr>
              ))}
            </Table.Tbody>
          </Table>
        </Table.ScrollContainer>
      )}
      <FailedInRange preview={preview} />
      {[...offers]
        .toSorted(([a], [b]) => a - b)
        .map(([id, label]) => (
          <Checkbox
            key={id}
            label={label}
            checked={included.has(id)}
            onChange={() => toggle(id, label)}
          />
        ))}
    </Section>
  );
}

function WhyNotRun({
  node,
  onUseDate,
}: { node: Preview["nodes"][number] } & Pick<Props, "onUseDate">) {
  if (node.mode === "frozen") {
    return (
      <Text inherit c="var(--warn)">
        Frozen: it will not run, and what is below it will wait.
      </Text>
    );
  }
  if (node.mode === "dry_run") return "Published as a dry run";
  const better = node.next_real_data_date;
  if (!better)
    return node.off_day_count > 0 && `${plural(node.off_day_count, "dry run")} on off days`;
  return (
    <Text inherit c="var(--warn)">
      Only off days, so it will not run.{" "}
      <Anchor component="button" type="button" inherit onClick={() => onUseDate(better)}>
        Use data date {better}
      </Anchor>
    </Text>
  );
}
