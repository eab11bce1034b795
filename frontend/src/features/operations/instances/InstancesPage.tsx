import { useCallback } from "react";

import { useUrlState } from "@/shared/useUrlState";

import { type ColumnName, InstanceTable } from "./InstanceTable";
import { MatchedInstances } from "./MatchedInstances";

const NARROW: ColumnName[] = ["workflow", "state", "scheduled", "dataDate"];
const WIDE: ColumnName[] = [...NARROW, "owner", "kind", "attempts", "duration"];

export function Component() {
  const { id, update } = useUrlState();
  const selected = id("instance");
  const select = useCallback((instance: number) => update({ instance }), [update]);

  return (
    <MatchedInstances>
      {(instances, key) => (
        <InstanceTable
          key={key}
          instances={instances}
          columns={selected ? NARROW : WIDE}
          selected={selected}
          onSelect={select}
        />
      )}
    </MatchedInstances>
  );
}
