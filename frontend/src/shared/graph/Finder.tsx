import { Combobox, Group, Text, TextInput, useCombobox } from "@mantine/core";
import { IconSearch } from "@tabler/icons-react";
import { Panel } from "@xyflow/react";
import { useEffect, useState } from "react";

import { NodeIcon } from "@/shared/ui/nodeTypes";

import type { GraphNode } from "./model";

const LISTED = 10;

interface Props {
  nodes: GraphNode[];
  /** What is searched and shown. Without it, the id. */
  labelOf?: (node: GraphNode) => string;
  onFound: (id: string) => void;
  onClose: () => void;
}

export function Finder({ nodes, labelOf = ({ id }) => id, onFound, onClose }: Props) {
  const [typed, setTyped] = useState("");
  const combobox = useCombobox({ opened: true });
  const { selectFirstOption } = combobox;
  useEffect(() => void selectFirstOption(), [selectFirstOption, typed]);

  const wanted = typed.trim().toLowerCase();
  const found = nodes
    .map((node) => ({ id: node.id, type: node.type, label: labelOf(node) }))
    .filter(({ label }) => label.toLowerCase().includes(wanted));
  if (wanted) found.sort((a, b) => a.label.length - b.label.length);

  return (
    <Panel position="top-center">
      <Combobox
        store={combobox}
        size="xs"
        shadow="md"
        onOptionSubmit={(id) => {
          onFound(id);
          onClose();
        }}
      >
        <Combobox.Target>
          <TextInput
            autoFocus
            w={300}
            aria-label="Find a node"
            placeholder="Find a node by its name"
            leftSection={<IconSearch size={14} />}
            value={typed}
            onChange={(event) => setTyped(event.currentTarget.value)}
            onBlur={onClose}
            onKeyDown={(event) => event.key === "Escape" && onClose()}
          />
        </Combobox.Target>
        <Combobox.Dropdown>
          <Combobox.Options aria-label="Nodes found">
            {found.slice(0, LISTED).map(({ id, type, label }) => (
              <Combobox.Option key={id} value={id} aria-label={label}>
                <Group gap={8} wrap="nowrap">
                  <NodeIcon type={type} size={20} />
                  <Text span inherit truncate>
                    {label}
                  </Text>
                </Group>
              </Combobox.Option>
            ))}
            {found.length === 0 && <Combobox.Empty>No node's name holds that.</Combobox.Empty>}
            {found.length > LISTED && (
              <Combobox.Empty>{found.length - LISTED} more. Keep typing.</Combobox.Empty>
            )}
          </Combobox.Options>
        </Combobox.Dropdown>
      </Combobox>
    </Panel>
  );
}
