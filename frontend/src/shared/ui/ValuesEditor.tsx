import { Button, Group, Stack, TextInput } from "@mantine/core";
import { IconArrowUp, IconPlus, IconX } from "@tabler/icons-react";
import { type ReactNode, useState } from "react";

import { freeName, moveUp, renameKey, without } from "@/shared/names";

import { IconButton } from "./IconButton";
import { NameInput } from "./NameInput";

type Values = ReadonlyMap<string, string>;

export interface ValueControl {
  "aria-label": string;
  value: string;
  error: string | undefined;
  onChange: (value: string) => void;
}

interface Props {
  /** What one row is, in lower case. */
  noun: string;
  values: Values | undefined;
  onChange: (values: Values) => void;
  /** Takes over renaming and deleting (`to: null`), where something else must follow. */
  onRename?: (from: string, to: string | null) => void;
  errorOf?: (name: string) => string | undefined;
  /** Shown under a row's value. */
  noteOf?: (name: string) => ReactNode;
  renderValue?: (control: ValueControl) => ReactNode;
  placeholder?: string;
  ordered?: boolean;
  readOnly?: boolean;
}

/** Rows of a name and its value: parameters, inputs and outputs. */
export function ValuesEditor({ noun, values = new Map(), onChange, readOnly, ...props }: Props) {
  const [added, setAdded] = useState<string>();
  const {
    onRename = (from, to) =>
      onChange(to === null ? without(values, from) : renameKey(values, from, to)),
    renderValue = (control) => (
      <TextInput
        {...control}
        classNames={{ input: "mono" }}
        placeholder={props.placeholder}
        spellCheck={false}
        readOnly={readOnly}
        onChange={(event) => control.onChange(event.currentTarget.value)}
      />
    ),
  } = props;

  function add() {
    const name = freeName(noun, values);
    setAdded(name);
    onChange(new Map(values).set(name, ""));
  }

  return (
    <Stack gap={6}>
      {[...values].map(([name, value], index) => (
        // Keyed by place, so that a rename does not take the focus away.
        <Group key={index} gap={4} wrap="nowrap" align="start">
          <NameInput
            aria-label={`Name of ${noun} ${index + 1}`}
            w="34%"
            classNames={{ input: "mono" }}
            value={name}
            taken={values}
            readOnly={readOnly}
            autoFocus={name === added}
            onFocus={(event) => name === added && event.currentTarget.select()}
            onRename={(to) => onRename(name, to)}
          />
          <div style={{ flex: 1, minWidth: 0 }}>
            {renderValue({
              "aria-label": `Value of ${noun} ${index + 1}`,
              value,
              error: props.errorOf?.(name),
              onChange: (text) => onChange(new Map(values).set(name, text)),
            })}
            {props.noteOf?.(name)}
          </div>
          {!readOnly && props.ordered && (
            <IconButton
              label={`Move ${name} up`}
              icon={IconArrowUp}
              style={{ visibility: index ? undefined : "hidden" }}
              onClick={() => onChange(moveUp(values, name))}
            />
          )}
          {!readOnly && (
            <IconButton
              label={`Remove ${name}`}
              icon={IconX}
              onClick={() => onRename(name, null)}
            />
          )}
        </Group>
      ))}
      {!readOnly && <AddButton onClick={add}>Add {noun}</AddButton>}
    </Stack>
  );
}

export function AddButton({ onClick, children }: { onClick: () => void; children: ReactNode }) {
  return (
    <Button
      variant="default"
      leftSection={<IconPlus size={14} />}
      style={{ alignSelf: "start" }}
      onClick={onClick}
    >
      {children}
    </Button>
  );
}
