import { ScrollArea, Stack, TextInput } from "@mantine/core";

import { fieldError } from "@/shared/api/errors";
import { without } from "@/shared/names";
import { Section } from "@/shared/ui/layout";
import { ValuesEditor } from "@/shared/ui/ValuesEditor";

type Values = Record<"declared" | "others", ReadonlyMap<string, string>>;

export const NO_VALUES: Values = { declared: new Map(), others: new Map() };

interface Props {
  /** The parameters that the chosen nodes have, with their published values. */
  declared: Record<string, string>;
  values: Values;
  error: Error | null;
  onChange: (values: Values) => void;
}

export function GivenValues({ declared, values, error, onChange }: Props) {
  const errorOf = (name: string) => fieldError(error, "parameters", name);
  const set = (name: string, text: string) =>
    onChange({
      ...values,
      declared: text ? new Map(values.declared).set(name, text) : without(values.declared, name),
    });

  return (
    <Section
      title="Parameters for this run"
      hint="Optional. Each replaces the value of that name, as plain text."
    >
      <ScrollArea.Autosize mah={180} type="auto">
        <Stack gap={6}>
          {Object.entries(declared).map(([name, published]) => (
            <TextInput
              key={name}
              aria-label={name}
              classNames={{ input: "mono", section: "mono" }}
              leftSection={name}
              leftSectionWidth={Math.min(24 + 7.3 * name.length, 240)}
              leftSectionPointerEvents="none"
              placeholder={published}
              spellCheck={false}
              value={values.declared.get(name) ?? ""}
              error={errorOf(name)}
              onChange={(event) => set(name, event.currentTarget.value)}
            />
          ))}
          <ValuesEditor
            noun="parameter"
            values={values.others}
            errorOf={errorOf}
            onChange={(others) => onChange({ ...values, others })}
          />
        </Stack>
      </ScrollArea.Autosize>
    </Section>
  );
}
