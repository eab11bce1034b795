import { Text } from "@mantine/core";

import { DateField } from "./DateField";
import { scheduledDateOf } from "./format";

interface DataDateProps {
  value: string | undefined;
  clearable?: boolean;
  onChange: (date: string | null) => void;
}

/** Mistaking the one date for the other is common, so the scheduled date always stands beside. */
export function DataDateField({ value, ...props }: DataDateProps) {
  return (
    <>
      <DateField
        aria-label="Data date"
        placeholder="Any"
        w={props.clearable ? 188 : 170}
        leftSectionWidth={74}
        leftSectionPointerEvents="none"
        leftSection={<Text size="xs">Data date</Text>}
        value={value ?? null}
        {...props}
      />
      {value && (
        <Text size="xs" c="dimmed" style={{ whiteSpace: "nowrap" }}>
          scheduled {scheduledDateOf(value)}
        </Text>
      )}
    </>
  );
}
