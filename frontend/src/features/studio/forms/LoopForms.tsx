import { Autocomplete, Button, Input, NumberInput, Select, SimpleGrid, Text } from "@mantine/core";
import { IconLogin2 } from "@tabler/icons-react";

import { startsWith } from "@/shared/api/errors";
import { plural } from "@/shared/plural";
import { Facts, Section } from "@/shared/ui/layout";

import { bodyOf } from "../document/body";
import { effective, nodeNames, outputNames } from "../document/nodes";
import { useCheck, useEditor, useOpenWorkflow, useProblems } from "../editor/context";
import { MonoInput } from "./controls";
import { roundVariables } from "./roundVariables";
import type { NodeFormProps } from "./useForm";
import { useNodeKeys } from "./useKeys";

export function LoopForm({ name }: NodeFormProps) {
  const { editor } = useOpenWorkflow();
  const form = useNodeKeys(name);
  const { type, inputs, items, collect } = form.keys;
  const body = bodyOf(
    useEditor((state) => state.document),
    name,
  );
  const names = nodeNames(body);
  const outputs = names.flatMap((inner) =>
    outputNames(effective(body, inner)).map((output) => `${inner}.${output}`),
  );
  const errors = useProblems().filter(
    ({ path, severity }) => severity === "error" && startsWith(path, ["nodes", name, "body"]),
  );
  return (
    <>
      <Section title="Body" hint={names.join(", ") || "The nodes that run in each round."}>
        {/* Not a button, which a viewer's form would disable. */}
        <Button
          component="a"
          href="#body"
          role="button"
          variant="light"
          leftSection={<IconLogin2 size={14} />}
          onClick={(event) => {
            event.preventDefault();
            editor.setState({ openLoop: name });
          }}
        >
          Open the body
        </Button>
        {errors.length > 0 && (
          <Input.Error>
            {names.length ? `It has ${plural(errors.length, "error")}.` : errors[0]?.message}
          </Input.Error>
        )}
      </Section>
      {type === "for_each" ? (
        <Autocomplete
          label="Items"
          description="An input (see Inputs & outputs): rows, lines, a JSON array, or words with commas."
          placeholder="${files}"
          classNames={{ input: "mono" }}
          data={[...(inputs?.keys() ?? [])].map((input) => `\${${input}}`)}
          value={items ?? ""}
          onChange={(text) => form.set({ items: text })}
          {...form.field("items")}
        />
      ) : (
        <MonoInput
          label="Repeat while"
          description="Asked after each round. It can read the body's outputs."
          placeholder={outputs[0] ? `\${${outputs[0]}} > 0` : "${dag.loopTimes} < 5"}
          {...form.text("repeat_while")}
        />
      )}
      <SimpleGrid cols={2} spacing="xs">
        {type === "for_each" && (
          <NumberInput label="At a time" placeholder="1" {...form.number("parallel")} />
        )}
        <NumberInput label="Most rounds" placeholder="1000" {...form.number("max_rounds")} />
      </SimpleGrid>
      <Select
        label="Collect"
        description={`Its value in each round becomes a row of ${name}.outputs.`}
        placeholder="Nothing"
        data={[...new Set([...outputs, collect ?? []].flat())]}
        {...form.choice("collect")}
      />
    </>
  );
}

/** In a body, while none of its nodes is selected. */
export function BodyHints() {
  const known = new Set(useCheck()?.variables.map(({ name }) => name));
  const variables = roundVariables().filter(([name]) => known.has(name));
  return (
    <>
      <Text size="xs">
        Each round runs these nodes in their order, with states and logs of its own. They can read
        the loop's parameters and inputs, and:
      </Text>
      <Facts mono items={variables.map(([name, meaning]) => [`\${${name}}`, meaning])} />
    </>
  );
}
