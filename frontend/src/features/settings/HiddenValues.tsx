import { Checkbox, Textarea } from "@mantine/core";
import { useInputState } from "@mantine/hooks";

import { fieldError } from "@/shared/api/errors";

/** The two values of a connection or a secret, as a request has them. Empty ones stay as they are. */
export function useHiddenValues() {
  const [production, setProduction] = useInputState("");
  const [development, setDevelopment] = useInputState("");
  const [dropped, setDropped] = useInputState(false);
  return {
    production: production || undefined,
    development: dropped ? null : development || undefined,
    inputs: { production, setProduction, development, setDevelopment, dropped, setDropped },
  };
}

interface Props {
  /** The field's name in the request, and its label. */
  field: "url" | "value";
  label: string;
  description: string;
  placeholder?: string;
  stored?: { has_development_value: boolean };
  inputs: ReturnType<typeof useHiddenValues>["inputs"];
  error: Error | null;
}

export function HiddenValues({ field, label, stored, inputs, error, ...words }: Props) {
  const shared = {
    size: "xs",
    autosize: true,
    maxRows: 6,
    autoComplete: "off",
    spellCheck: false,
    classNames: { input: "mono" },
  };
  return (
    <>
      <Textarea
        {...shared}
        label={label}
        description={words.description}
        placeholder={stored ? "Unchanged" : words.placeholder}
        data-autofocus={stored && true}
        value={inputs.production}
        onChange={inputs.setProduction}
        error={fieldError(error, field)}
      />
      <Textarea
        {...shared}
        label={`Development ${field === "url" ? label : label.toLowerCase()}`}
        description="Optional. Test runs use it in place of production's."
        placeholder={stored?.has_development_value && !inputs.dropped ? "Unchanged" : "None"}
        disabled={inputs.dropped}
        value={inputs.development}
        onChange={inputs.setDevelopment}
        error={fieldError(error, `development_${field}`)}
      />
      {stored?.has_development_value && (
        <Checkbox
          label="Remove the development value"
          checked={inputs.dropped}
          onChange={inputs.setDropped}
        />
      )}
    </>
  );
}
