import { Text, TextInput } from "@mantine/core";
import { IconChevronDown, IconChevronUp, IconSearch } from "@tabler/icons-react";

import { IconButton } from "@/shared/ui/IconButton";

interface Props {
  text: string;
  /** The place of the present row among those found, from 0. */
  at: number;
  count: number;
  onChange: (text: string) => void;
  onStep: (by: 1 | -1) => void;
}

export function LogSearch({ text, at, count, onChange, onStep }: Props) {
  return (
    <>
      <TextInput
        aria-label="Search the log"
        placeholder="Search"
        flex={1}
        miw={70}
        leftSection={<IconSearch size={14} />}
        value={text}
        onChange={(event) => onChange(event.currentTarget.value)}
        onKeyDown={(event) => event.key === "Enter" && onStep(event.shiftKey ? -1 : 1)}
      />
      {text && (
        <>
          <Text size="xs" c="dimmed" flex="none" aria-live="polite">
            {count ? `${at + 1} of ${count.toLocaleString("en")}` : "Not found"}
          </Text>
          <IconButton label="Previous match" icon={IconChevronUp} onClick={() => onStep(-1)} />
          <IconButton label="Next match" icon={IconChevronDown} onClick={() => onStep(1)} />
        </>
      )}
    </>
  );
}
