import {
  Alert,
  Group,
  MultiSelect,
  ScrollArea,
  Stack,
  Text,
  Textarea,
  TextInput,
} from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";

import { api, unwrap } from "@/shared/api/client";
import { fieldError } from "@/shared/api/errors";
import { plural } from "@/shared/plural";
import { calendarsQuery } from "@/shared/time/calendars";
import { CalendarSelect } from "@/shared/time/CalendarSelect";
import { FormDialog } from "@/shared/ui/FormDialog";
import { useWorkspace } from "@/shared/workspace/context";

import { useChange } from "../parts";
import type { DialogProps } from "../useEditing";
import { ALL, type Calendar, type Foreseen, ONE } from "./api";

type Values = Required<Omit<Calendar, "id">>;

const EMPTY: Values = { name: "", country: "", weekend: null, days_off: "", working_days: "" };
const WEEKDAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"].map((label) => ({
  value: label.toLowerCase(),
  label,
}));

export function CalendarDialog({
  item,
  onClose,
  onSaved,
}: DialogProps<Calendar> & { onSaved: (name: string) => void }) {
  const workspace_id = useWorkspace().id;
  const { id, ...stored } = { id: undefined, ...EMPTY, ...item };
  const [body, setBody] = useState<Values>(stored);
  const one = (id: number) => ({ path: { workspace_id, id } });
  const preview = useMutation({
    mutationFn: (id: number) => unwrap(api.POST(`${ONE}preview/`, { params: one(id), body })),
  });
  const change = useChange(
    async () => {
      const saved = await (id
        ? unwrap(api.PATCH(ONE, { params: one(id), body: { ...body, seen: stored } }))
        : unwrap(api.POST(ALL, { params: { path: { workspace_id } }, body })));
      onSaved(saved.name);
    },
    [calendarsQuery(workspace_id)],
    onClose,
  );
  const toReview = id && !preview.data ? id : undefined;
  const request = toReview ? preview : change.request;
  const set = (changes: Partial<Values>) => {
    setBody({ ...body, ...changes });
    preview.reset();
    change.request.reset();
  };
  const dates = (key: "days_off" | "working_days", label: string, placeholder: string) => (
    <Textarea
      label={label}
      description="A date or a range on each line. You can paste from a spreadsheet."
      placeholder={placeholder}
      size="xs"
      rows={7}
      spellCheck={false}
      classNames={{ input: "mono" }}
      value={preview.data?.[key] ?? body[key]}
      onChange={(event) => set({ [key]: event.currentTarget.value })}
      error={fieldError(request.error, key)}
    />
  );

  return (
    <FormDialog
      title={item ? `Change ${item.name}` : "Add calendar"}
      action={toReview ? "Show what changes" : "Save"}
      size={780}
      fields={Object.keys(EMPTY)}
      request={request}
      onSubmit={toReview ? () => preview.mutate(toReview) : change.onSubmit}
      onClose={onClose}
    >
      <Group grow align="start" gap="xs">
        <TextInput
          label="Name"
          placeholder="finance"
          data-autofocus={!item || undefined}
          value={body.name}
          onChange={(event) => set({ name: event.currentTarget.value })}
          error={fieldError(request.error, "name")}
        />
        <CalendarSelect
          countriesOnly
          label="Public holidays"
          placeholder="None"
          clearable
          value={body.country || null}
          onChange={(country) => set({ country: country ?? "" })}
          error={fieldError(request.error, "country")}
        />
        <MultiSelect
          label="Weekend"
          placeholder={
            body.weekend
              ? body.weekend.length
                ? undefined
                : "None"
              : body.country
                ? "The country's"
                : "Sat and Sun"
          }
          data={WEEKDAYS}
          value={body.weekend ?? []}
          onChange={(days) => set({ weekend: days.length ? (days as Values["weekend"]) : null })}
          error={fieldError(request.error, "weekend")}
        />
      </Group>
      <Group grow align="start" gap="xs">
        {dates("days_off", "Days off", "2027-06-18 Company day\n2027-12-27 to 2027-12-31 Shutdown")}
        {dates("working_days", "Extra working days", "2027-01-09 Stocktaking")}
      </Group>
      {preview.data && <Effects {...preview.data} />}
    </FormDialog>
  );
}

function listed(items: string[], most: number): string {
  const more = items.length - most;
  return items.slice(0, most).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

function Effects({ effects, overdue_count }: Foreseen) {
  return (
    <Stack component="section" aria-label="What changes" gap={6}>
      <Text fw={600}>
        {effects.length
          ? "Saving changes these scheduled dates at once"
          : "No published node changes in the coming year."}
      </Text>
      <ScrollArea.Autosize mah={170} type="auto">
        {effects.map(({ nodes, gained, lost }) => (
          <Text key={nodes[0]} size="xs" mb={6}>
            <b>{listed(nodes, 8)}</b>
            {gained.length > 0 && (
              <span style={{ display: "block", color: "var(--good)" }}>
                Will run on {listed(gained, 12)}
              </span>
            )}
            {lost.length > 0 && (
              <span style={{ display: "block", color: "var(--warn)" }}>
                Will not run on {listed(lost, 12)}
              </span>
            )}
          </Text>
        ))}
      </ScrollArea.Autosize>
      {overdue_count > 0 && (
        <Alert color="yellow" p="xs">
          {plural(overdue_count, "instance")} of today, whose time has passed, will be due at once.
        </Alert>
      )}
    </Stack>
  );
}
