import { TextInput, type TextInputProps } from "@mantine/core";
import { useState } from "react";

import { nameError } from "@/shared/names";

interface Props extends TextInputProps {
  value: string;
  taken: { has(name: string): boolean };
  onRename: (name: string) => void;
}

/** Renames when typing ends, since the names passed on the way may belong to others. */
export function NameInput({ value, taken, onRename, error, ...props }: Props) {
  const [typed, setTyped] = useState<string | null>(null);
  const name = typed?.trim().normalize("NFC") ?? value;
  const refusal = name === value ? null : nameError(name, taken);

  function commit() {
    if (refusal) return;
    setTyped(null);
    if (name !== value) onRename(name);
  }

  return (
    <TextInput
      value={typed ?? value}
      error={refusal ?? error}
      spellCheck={false}
      autoComplete="off"
      onChange={(event) => setTyped(event.currentTarget.value)}
      onBlur={commit}
      onKeyDown={(event) => {
        const saving = event.key === "s" && (event.ctrlKey || event.metaKey);
        if (event.key === "Enter" && typed !== null) event.preventDefault();
        if (event.key === "Enter" || saving) commit();
        if (event.key === "Escape") setTyped(null);
      }}
      {...props}
    />
  );
}
