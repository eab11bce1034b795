import { Group, Input, NumberInput, Paper, Select, Stack, Switch, TagsInput } from "@mantine/core";
import { IconX } from "@tabler/icons-react";
import { useState } from "react";

import { freeName, renameKey, without } from "@/shared/names";
import { IconButton } from "@/shared/ui/IconButton";
import { NameInput } from "@/shared/ui/NameInput";
import { AddButton } from "@/shared/ui/ValuesEditor";

import {
  asType,
  type CheckRule,
  LOOKS_BACK,
  readAgainst,
  type RuleType,
  writeAgainst,
} from "../document/checkRules";
import type { Named } from "../document/types";
import { choices } from "./choices";
import { CodeField, ConnectionSelect, MonoInput } from "./controls";
import { asNumber, type NodeFormProps, useNodeForm } from "./useForm";
import { type Controls, controlsOf, useNodeKeys } from "./useKeys";

const TYPES = choices({
  row_count: "Row count",
  not_null: "Not null",
  unique: "Unique",
  range: "Range",
  change: "Change",
  sql: "Custom SQL",
});
const MEASURES = choices({
  row_count: "The row count",
  sum: "A column's sum",
  average: "A column's average",
  distinct: "A column's different values",
  query: "A query's value",
});

interface RuleProps extends NodeFormProps {
  rule: Controls<CheckRule>;
}

export function CheckForm({ name }: NodeFormProps) {
  const form = useNodeForm(name);
  const keys = useNodeKeys(name);
  const rules: Named<CheckRule> = form.node.rules ?? new Map();
  const set = (next: Named<CheckRule>) => form.set({ rules: next });
  const add = () => set(new Map(rules).set(freeName("rule", rules), { type: "row_count" }));
  return (
    <>
      <ConnectionSelect kind="database" {...keys.choice("connection")} />
      <MonoInput label="Table" placeholder="schema.table" {...keys.text("table")} />
      <CodeField
        name={name}
        label="Where"
        description="The partition to check, such as day = '${bizdate}'. Empty for all rows."
        language="sql"
        height={52}
        {...keys.code("where")}
      />
      {[...rules].map(([title, own], index) => {
        const write = (next: CheckRule) => set(new Map(rules).set(title, next));
        const rule = controlsOf(own, form, ["rules", title], write);
        return (
          <Paper
            key={index}
            role="group"
            aria-label={`Rule ${index + 1}`}
            withBorder
            p="xs"
            bg="var(--sunken)"
          >
            <Stack gap="xs">
              <Group gap={4} align="start" wrap="nowrap">
                <NameInput
                  label="Name"
                  flex={1}
                  value={title}
                  taken={rules}
                  onRename={(to) => set(renameKey(rules, title, to))}
                />
                <Select
                  label="Type"
                  w={124}
                  data={TYPES}
                  {...rule.choice("type")}
                  clearable={false}
                  onChange={(type) => write(asType(own, type as RuleType))}
                />
                <IconButton
                  label={`Remove ${title}`}
                  icon={IconX}
                  mt={25}
                  onClick={() => set(without(rules, title))}
                />
              </Group>
              <RuleFields name={name} rule={rule} />
              <Switch
                label="Blocking"
                description={own.blocking === false ? "It only alerts." : "It fails the node."}
                {...rule.flag("blocking", true)}
              />
            </Stack>
          </Paper>
        );
      })}
      <Input.Error>{form.groupError("rules")}</Input.Error>
      {!form.readOnly && <AddButton onClick={add}>Add rule</AddButton>}
    </>
  );
}

function RuleFields({ name, rule }: RuleProps) {
  const { type, min, max } = rule.keys;
  const bounds = (
    <Group gap="xs" grow align="start">
      <MonoInput
        label="At least"
        placeholder={type === "row_count" && !min && !max ? "1" : "Any"}
        {...rule.text("min")}
      />
      <MonoInput label="At most" placeholder="Any" {...rule.text("max")} />
    </Group>
  );
  const allowed = (
    <MonoInput
      label="Rows that may break it"
      placeholder="None. Or such as 10, or 0.5%"
      {...rule.text("allow")}
    />
  );
  switch (type) {
    case undefined:
      return null;
    case "row_count":
      return bounds;
    case "not_null":
    case "unique":
      return (
        <>
          <TagsInput
            label={type === "unique" ? "Columns of the key" : "Columns"}
            placeholder="A name, then Enter"
            {...rule.list("column")}
          />
          {allowed}
        </>
      );
    case "range":
      return (
        <>
          <OneColumn rule={rule} />
          {bounds}
          {allowed}
        </>
      );
    case "sql":
      return (
        <>
          <Query name={name} rule={rule} />
          {bounds}
        </>
      );
    case "change":
      return <ChangeFields name={name} rule={rule} />;
  }
}

function OneColumn({ rule }: Pick<RuleProps, "rule">) {
  return (
    <MonoInput
      label="Column"
      spellCheck={false}
      value={rule.keys.column?.join(", ") ?? ""}
      onChange={({ currentTarget: { value } }) =>
        rule.set({ column: value.trim() ? [value] : undefined })
      }
      {...rule.field("column")}
    />
  );
}

function Query({ name, rule }: RuleProps) {
  return (
    <CodeField
      name={name}
      label="Query"
      description="It gives one number. The node's table and partition do not apply."
      language="sql"
      height={90}
      {...rule.code("query")}
    />
  );
}

function ChangeFields({ name, rule }: RuleProps) {
  const { of, query, column, against } = rule.keys;
  // An empty query is not written, so the document cannot say that this was chosen.
  const [wantsQuery, setWantsQuery] = useState(Boolean(query));
  const measure = query || (wantsQuery && !of) ? "query" : (of ?? "row_count");
  const { form, count } = readAgainst(against);

  function choose(chosen: string | null) {
    setWantsQuery(chosen === "query");
    const ofColumn = chosen && chosen !== "query" && chosen !== "row_count";
    rule.set({
      of: ofColumn ? chosen : undefined,
      column: ofColumn ? column : undefined,
      query: undefined,
    });
  }

  return (
    <>
      <Select
        label="Of"
        data={MEASURES}
        allowDeselect={false}
        value={measure}
        onChange={choose}
        {...rule.field("of")}
      />
      {measure === "query" && <Query name={name} rule={rule} />}
      {measure !== "query" && measure !== "row_count" && <OneColumn rule={rule} />}
      <Group gap="xs" align="start" wrap="nowrap">
        <Select
          label="Against"
          flex={1}
          data={choices(LOOKS_BACK)}
          allowDeselect={false}
          value={form}
          onChange={(chosen) => rule.set({ against: writeAgainst(chosen ?? form, count) })}
          {...rule.field("against")}
        />
        {form !== "previous_cycle" && (
          <NumberInput
            label={form.endsWith("cycles") ? "Cycles" : "Days"}
            w={72}
            min={1}
            max={366}
            allowDecimal={false}
            allowNegative={false}
            value={count}
            onChange={(typed) => {
              const number = asNumber(typed);
              if (number) rule.set({ against: writeAgainst(form, number) });
            }}
          />
        )}
      </Group>
      <Group gap="xs" grow align="start">
        <Percentage rule={rule} way="down" label="Down at most" />
        <Percentage rule={rule} way="up" label="Up at most" />
      </Group>
    </>
  );
}

function Percentage(props: Pick<RuleProps, "rule"> & { way: "up" | "down"; label: string }) {
  const { rule, way, label } = props;
  return (
    <NumberInput
      label={label}
      placeholder="Any"
      rightSection="%"
      allowNegative={false}
      decimalScale={4}
      value={rule.keys[way]?.replace("%", "") ?? ""}
      onChange={(typed) => {
        const number = asNumber(typed);
        rule.set({ [way]: number === undefined ? undefined : `${number}%` });
      }}
      {...rule.field(way)}
    />
  );
}
