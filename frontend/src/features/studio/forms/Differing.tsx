import { Text } from "@mantine/core";

import type { Named } from "../document/types";
import { MIXED } from "./useForm";

/** Under a row whose value differs between the selected nodes: each node's own. */
export function Differing({ values }: { values: Named<string> | undefined }) {
  if (!values) return null;
  const each = [...values].map(([node, value]) => `${node}: ${value || "empty"}`);
  return (
    <Text size="xs" c="dimmed" pl={10} pt={2} lineClamp={3} title={each.join("\n")}>
      {MIXED}. {each.join(" · ")}
    </Text>
  );
}
