import { Anchor, Checkbox, Group, MultiSelect, NumberInput, Select } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { IconX } from "@tabler/icons-react";
import { useQueries, useQuery } from "@tanstack/react-query";
import { useState } from "react";

import { fieldError } from "@/shared/api/errors";
import type { BackfillPreview, BackfillRequest } from "@/shared/api/types";
import { DateField } from "@/shared/time/DateField";
import { addDays, scheduledDateOf } from "@/shared/time/format";
import { IconButton } from "@/shared/ui/IconButton";
import { useWorkspace } from "@/shared/workspace/context";

import { usePublishedWorkflows } from "../controls";
import { nodeQuery, nodesQuery } from "../nodes/api";

interface Props {
  form: BackfillRequest;
  preview: BackfillPreview | undefined;
  error: Error | null;
  onChange: (changes: Partial<BackfillRequest>) => void;
}

type Range = Pick<BackfillRequest, "data_date_from" | "data_date_to">;

export function ScopeFields({ form, error, onChange }: Props) {
  const workspace = useWorkspace().id;
  const { workflows } = usePublishedWorkflows();
  const [typed, setTyped] = useState("");
  const [search] = useDebouncedValue(typed, 200);
  const found = useQuery(nodesQuery(workspace, { search })).data?.results ?? [];
  const chosen = useQueries({ queries: (form.nodes ?? []).map((id) => nodeQuery(workspace, id)) });
  const labels = new Map(
    [...found, ...chosen.flatMap(({ data }) => data ?? [])].map((node) => [
      node.id,
      node.reference,
    ]),
  );

  return (
    <>
      <MultiSelect
        size="xs"
        label="Whole workflows"
        searchable
        hidePickedOptions
        nothingFoundMessage="No such published workflow"
        data={workflows.map(({ id, name }) => ({ value: String(id), label: name }))}
        value={form.workflows?.map(String)}
        error={fieldError(error, "workflows")}
        onChange={(ids) => onChange({ workflows: ids.map(Number) })}
      />
      <MultiSelect
        size="xs"
        label="Single nodes"
        searchable
        hidePickedOptions
        nothingFoundMessage="No such published node"
        data={[...labels].map(([id, label]) => ({ value: String(id), label }))}
        value={form.nodes?.map(String)}
        error={fieldError(error, "nodes")}
        searchValue={typed}
        onSearchChange={setTyped}
        onChange={(ids) => onChange({ nodes: ids.map(Number) })}
      />
    </>
  );
}

function DataDate(props: {
  label: string;
  value: string;
  error?: string;
  onChange: (date: string) => void;
}) {
  return (
    <DateField
      {...props}
      flex={1}
      description={`Scheduled date ${scheduledDateOf(props.value)}`}
      inputWrapperOrder={["label", "input", "description", "error"]}
      onChange={(date) => date && props.onChange(date)}
    />
  );
}

export function DateFields({ form, preview, error, once, onChange }: Props & { once: boolean }) {
  const more = form.more_ranges ?? [];
  const setMore = (at: number, range: Range | null) =>
    onChange({ more_ranges: more.flatMap((old, index) => (index === at ? (range ?? []) : old)) });
  const next = addDays((more.at(-1) ?? form).data_date_to, 2);

  const pair = (
    range: Range,
    suffix: string,
    set: (changes: Partial<Range>) => void,
    wrong?: string,
  ) => (
    <>
      <DataDate
        label={`From data date${suffix}`}
        value={range.data_date_from}
        error={suffix ? undefined : fieldError(error, "data_date_from")}
        onChange={(data_date_from) => set({ data_date_from })}
      />
      <DataDate
        label={`To data date${suffix}`}
        value={range.data_date_to}
        error={wrong}
        onChange={(data_date_to) => set({ data_date_to })}
      />
    </>
  );
  const hour = (key: "hour_from" | "hour_to", label: string, minute: string, usual: number) => (
    <Select
      label={label}
      flex={1}
      allowDeselect={false}
      data={Array.from({ length: 24 }, (_, value) => ({
        value: String(value),
        label: `${String(value).padStart(2, "0")}:${minute}`,
      }))}
      value={String(form[key] ?? usual)}
      error={fieldError(error, key)}
      onChange={(value) => onChange({ [key]: Number(value) })}
    />
  );

  return (
    <>
      {once ? (
        <DataDate
          label="Data date"
          value={form.data_date_from}
          error={fieldError(error, "data_date_to")}
          onChange={(date) => onChange({ data_date_from: date, data_date_to: date })}
        />
      ) : (
        <>
          <Group align="start" gap="xs">
            {pair(form, "", onChange, fieldError(error, "data_date_to"))}
          </Group>
          {more.map((range, at) => (
            <Group key={at} align="start" gap="xs">
              {pair(
                range,
                ` ${at + 2}`,
                (changes) => setMore(at, { ...range, ...changes }),
                range.data_date_to < range.data_date_from || at === more.length - 1
                  ? fieldError(error, "more_ranges")
                  : undefined,
              )}
              <IconButton
                label={`Remove range ${at + 2}`}
                icon={IconX}
                mt={24}
                onClick={() => setMore(at, null)}
              />
            </Group>
          ))}
          <Anchor
            component="button"
            type="button"
            size="xs"
            w="fit-content"
            mt={-6}
            onClick={() =>
              onChange({ more_ranges: [...more, { data_date_from: next, data_date_to: next }] })
            }
          >
            Add another range
          </Anchor>
        </>
      )}
      {(preview?.nodes.some((node) => node.sub_daily) ||
        "hour_from" in form ||
        "hour_to" in form) && (
        <Group align="start" gap="xs">
          {hour("hour_from", "Minute and hour nodes from", "00", 0)}
          {hour("hour_to", "Up to", "59", 23)}
        </Group>
      )}
    </>
  );
}

const ORDERS = [
  { value: "oldest", label: "Oldest first" },
  { value: "newest", label: "Newest first" },
];

export function PaceFields({ form, error, onChange }: Props) {
  return (
    <>
      <Group align="start" gap="xs" grow>
        <Select
          label="Order"
          allowDeselect={false}
          data={ORDERS}
          value={form.newest_first ? "newest" : "oldest"}
          error={fieldError(error, "newest_first")}
          onChange={(order) => onChange({ newest_first: order === "newest" })}
        />
        <NumberInput
          size="xs"
          label="Dates at a time"
          placeholder={form.stop_on_failure ? "1" : "As many as have slots"}
          min={1}
          allowDecimal={false}
          allowNegative={false}
          value={form.parallel_dates ?? ""}
          error={fieldError(error, "parallel_dates")}
          onChange={(count) => onChange({ parallel_dates: count === "" ? null : Number(count) })}
        />
      </Group>
      <Checkbox
        label="Stop at the first failed date"
        checked={form.stop_on_failure ?? false}
        onChange={({ target }) => onChange({ stop_on_failure: target.checked })}
      />
    </>
  );
}
