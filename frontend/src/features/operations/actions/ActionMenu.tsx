import { Menu } from "@mantine/core";
import { IconSubtask } from "@tabler/icons-react";
import type { ReactNode } from "react";

import type { ActionRequest, Verb } from "@/shared/api/types";

import { usePropose } from "./context";
import { VERBS } from "./verbs";

interface Props {
  verbs: Verb[];
  target: Pick<ActionRequest, "instances" | "filter">;
  /** The button that opens it. */
  children: ReactNode;
}

export function ActionMenu({ verbs, target, children }: Props) {
  const propose = usePropose();
  const items = verbs.flatMap((action) => [
    { ...VERBS[action], request: { action } },
    ...(action === "rerun"
      ? [
          {
            label: "Rerun with downstream",
            icon: IconSubtask,
            request: { action, downstream: true },
          },
        ]
      : []),
  ]);
  return (
    <Menu position="bottom-end" shadow="md">
      <Menu.Target>{children}</Menu.Target>
      <Menu.Dropdown>
        {items.map(({ label, icon: Icon, request }) => (
          <Menu.Item
            key={label}
            fz="sm"
            leftSection={<Icon size={15} />}
            onClick={() => propose({ request: { ...request, ...target } })}
          >
            {label}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}
