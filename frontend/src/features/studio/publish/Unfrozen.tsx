import { Group, Radio } from "@mantine/core";

import type { InstanceSpan } from "@/shared/api/types";

import { Instances } from "./Consequences";

interface Props {
  spans: InstanceSpan[];
  value: "run" | "expire" | undefined;
  onChange: (value: "run" | "expire") => void;
}

export function Unfrozen({ spans, value, onChange }: Props) {
  return (
    <Instances
      spans={spans}
      what="of the past will be unfrozen"
      hint="If they expire, so does whatever has nothing else from their node to wait for."
    >
      <Radio.Group
        aria-label="What becomes of the unfrozen instances"
        value={value ?? null}
        onChange={(chosen) => onChange(chosen as "run" | "expire")}
      >
        <Group>
          <Radio value="run" label="Run them" />
          <Radio value="expire" label="Let them expire" />
        </Group>
      </Radio.Group>
    </Instances>
  );
}
