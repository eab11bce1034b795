import { Input, SegmentedControl } from "@mantine/core";

import { choices } from "./choices";

interface Props<Way extends string> {
  label: string;
  ways: Record<Way, string>;
  value: Way;
  error?: string;
  onChange: (way: Way) => void;
}

/** Chooses between sets of keys that rule each other out, such as a file's and a table's. */
export function Ways<Way extends string>({ label, ways, value, error, onChange }: Props<Way>) {
  return (
    <div>
      <SegmentedControl
        size="xs"
        fullWidth
        aria-label={label}
        data={choices(ways)}
        value={value}
        onChange={(way) => onChange(way as Way)}
      />
      {error && <Input.Error mt={4}>{error}</Input.Error>}
    </div>
  );
}
