import { Menu, Portal, Text } from "@mantine/core";
import { IconArrowDown, IconArrowUp, IconTrash, type TablerIcon } from "@tabler/icons-react";
import { useReactFlow, type XYPosition } from "@xyflow/react";

import { NODE_TYPE_NAMES, NODE_TYPES } from "@/shared/ui/nodeTypes";
import { useCan } from "@/shared/workspace/context";

import { useEditor } from "../editor/context";
import { onlySelected } from "../editor/store";
import { type Actions, type CommandName, COMMANDS, spell } from "./commands";
import { useAddNode } from "./useAddNode";

export interface NodeAction {
  label: string;
  icon: TablerIcon;
  onClick: () => void;
  disabled?: boolean;
}

type Item = NodeAction & { keys?: string };

/** Without an edge, the menu is for the selected nodes, or else for the canvas. */
export interface MenuPlace extends XYPosition {
  edge?: string;
}

interface Props {
  place: MenuPlace;
  actions: Actions;
  nodeActions?: (name: string) => NodeAction[];
  onGoTo: (id: string) => void;
  onClose: () => void;
}

export function CanvasMenu({ place, actions, nodeActions, onGoTo, onClose }: Props) {
  const canEdit = useCan("edit");
  const flow = useReactFlow();
  const add = useAddNode();
  const only = useEditor(onlySelected);
  const onNodes = useEditor((state) => state.selection.length > 0);
  const edge = place.edge === undefined ? undefined : flow.getEdge(place.edge);

  const offer = (...names: CommandName[]) =>
    names.flatMap((name): Item[] => {
      const [{ label, icon, keys }, onClick] = [COMMANDS[name], actions[name]];
      return onClick ? [{ label, icon, keys: spell(keys[0]), onClick }] : [];
    });

  function groups(): Item[][] {
    if (edge) {
      const remove = () => void flow.deleteElements({ edges: [edge] });
      return [
        [
          { label: `Go to ${edge.source}`, icon: IconArrowUp, onClick: () => onGoTo(edge.source) },
          {
            label: `Go to ${edge.target}`,
            icon: IconArrowDown,
            onClick: () => onGoTo(edge.target),
          },
        ],
        canEdit ? [{ label: "Delete edge", icon: IconTrash, onClick: remove }] : [],
      ];
    }
    if (onNodes) {
      return [
        (only !== null && nodeActions?.(only)) || [],
        offer("open", "rename", "upstream", "downstream"),
        offer("copy", "cut", "duplicate", "delete"),
      ];
    }
    const adders = NODE_TYPE_NAMES.map((type) => ({
      label: `Add ${NODE_TYPES[type].label} node`,
      icon: NODE_TYPES[type].icon,
      onClick: () => add(type, place),
    }));
    return [canEdit ? adders : [], offer("paste", "selectAll", "layOut", "find", "fit")];
  }

  return (
    <Portal>
      <Menu
        opened
        position="right-start"
        offset={2}
        shadow="md"
        returnFocus={false}
        onClose={onClose}
      >
        <Menu.Target>
          <div
            aria-label="Canvas menu"
            style={{ position: "fixed", left: place.x, top: place.y }}
          />
        </Menu.Target>
        <Menu.Dropdown miw={220}>
          {groups()
            .filter((items) => items.length)
            .flatMap((items, index) => [
              index > 0 && <Menu.Divider key={index} />,
              ...items.map(({ label, icon: Icon, keys, ...item }, row) => (
                <Menu.Item
                  key={`${index} ${row}`}
                  py={4}
                  leftSection={<Icon size={15} aria-hidden />}
                  rightSection={
                    <Text span size="xs" c="dimmed" pl="sm" aria-hidden>
                      {keys}
                    </Text>
                  }
                  {...item}
                >
                  {label}
                </Menu.Item>
              )),
            ])}
        </Menu.Dropdown>
      </Menu>
    </Portal>
  );
}
