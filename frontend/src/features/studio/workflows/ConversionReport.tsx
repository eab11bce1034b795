import { Accordion, Alert, Badge, Group, List, Stack, Table, Text } from "@mantine/core";
import { useState } from "react";

import type { Conversion } from "./api";

type Converted = Conversion["workflows"][number];
type Note = Converted["approximated"][number];

const NAMES_SHOWN = 6;

const sections = (workflow: Converted): [string, Note[]][] => [
  ["Needs a person", workflow.needs_person],
  ["Approximated", workflow.approximated],
];

const becomes = ({ type, mode }: Converted["converted"][number]) =>
  mode === "normal" ? type : `${type}, ${mode.replace("_", " ")}`;

export function reportText({ workflows, left_out }: Conversion): string {
  const list = (heading: string, lines: string[]) =>
    lines.length ? [heading, ...lines.map((line) => `- ${line}`), ""] : [];
  const line = ({ nodes, message }: Note) =>
    nodes.length ? `${nodes.join(", ")}: ${message}` : message;
  return [
    ...workflows.flatMap((workflow) => [
      `# ${workflow.name}, from ${workflow.source}\n`,
      ...sections(workflow).flatMap(([heading, notes]) => list(heading, notes.map(line))),
      ...list(
        "Converted",
        workflow.converted.map((node) => `${node.name}: ${node.was} to ${becomes(node)}`),
      ),
    ]),
    ...list(
      "# Left out",
      left_out.map(({ file, message }) => `${file}: ${message}`),
    ),
  ].join("\n");
}

export function ConversionReport({ report: { workflows, left_out } }: { report: Conversion }) {
  const [open, setOpen] = useState(workflows[0]?.name ?? null);
  return (
    <Stack gap="xs" style={{ overflowWrap: "anywhere" }}>
      {left_out.length > 0 && (
        <Alert color="yellow" p="xs">
          <Text fw={600}>Left out</Text>
          <Notes notes={left_out.map(({ file, message }) => ({ nodes: [file], message }))} />
        </Alert>
      )}
      <Accordion variant="contained" value={open} onChange={setOpen}>
        {workflows.map((workflow) => (
          <Accordion.Item key={workflow.name} value={workflow.name}>
            <Accordion.Control>
              <Group gap="xs" pr="xs">
                <Text fw={600} mr="auto">
                  {workflow.name}
                </Text>
                <Text c="dimmed">
                  {workflow.converted.length} converted, {workflow.approximated.length} approximated
                </Text>
                {workflow.needs_person.length > 0 && (
                  <Badge color="yellow.4" variant="filled" c="black" tt="none">
                    {workflow.needs_person.length} for a person
                  </Badge>
                )}
              </Group>
            </Accordion.Control>
            <Accordion.Panel>
              {workflow.name === open && <Details workflow={workflow} />}
            </Accordion.Panel>
          </Accordion.Item>
        ))}
      </Accordion>
    </Stack>
  );
}

function Details({ workflow }: { workflow: Converted }) {
  return (
    <Stack gap="sm">
      {sections(workflow)
        .filter(([, notes]) => notes.length)
        .map(([heading, notes]) => (
          <div key={heading}>
            <Text fw={600}>{heading}</Text>
            <Notes notes={notes} />
          </div>
        ))}
      <div>
        <Text fw={600}>Converted from {workflow.source}</Text>
        <Table
          data={{
            head: ["Node", "In DataWorks", "Here"],
            body: workflow.converted.map((node) => [node.name, node.was, becomes(node)]),
          }}
        />
      </div>
    </Stack>
  );
}

function Notes({ notes }: { notes: Note[] }) {
  return (
    <List size="sm" spacing={2}>
      {notes.map(({ nodes, message }, index) => (
        <List.Item key={index}>
          {nodes.length > 0 && (
            <Text span inherit c="dimmed">
              {nodes.slice(0, NAMES_SHOWN).join(", ")}
              {nodes.length > NAMES_SHOWN && ` and ${nodes.length - NAMES_SHOWN} more`}:{" "}
            </Text>
          )}
          {message}
        </List.Item>
      ))}
    </List>
  );
}
