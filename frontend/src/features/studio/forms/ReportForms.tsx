import {
  Group,
  Input,
  Paper,
  Select,
  Stack,
  Switch,
  TagsInput,
  Textarea,
  TextInput,
} from "@mantine/core";
import { IconX } from "@tabler/icons-react";

import { freeName, renameKey, without } from "@/shared/names";
import { IconButton } from "@/shared/ui/IconButton";
import { NameInput } from "@/shared/ui/NameInput";
import { AddButton } from "@/shared/ui/ValuesEditor";

import type { Named, ReportQuery } from "../document/types";
import { choices } from "./choices";
import { CodeField, ConnectionSelect } from "./controls";
import { type NodeFormProps, useNodeForm } from "./useForm";
import { controlsOf, useKeys, useNodeKeys } from "./useKeys";

const ATTACHMENTS = choices({ csv: "As CSV", excel: "As Excel" });
const PARTED_BY = [",", ";"];

export function QueriesForm({ name }: NodeFormProps) {
  const form = useNodeForm(name);
  const queries: Named<ReportQuery> = form.node.queries ?? new Map();
  const set = (next: Named<ReportQuery>) => form.set({ queries: next });
  return (
    <>
      <ConnectionSelect kind="database" {...useNodeKeys(name).choice("connection")} />
      {[...queries].map(([title, query], index) => {
        const own = controlsOf(query, form, ["queries", title], (next) =>
          set(new Map(queries).set(title, next)),
        );
        return (
          <Paper
            key={index}
            role="group"
            aria-label={`Query ${index + 1}`}
            withBorder
            p="xs"
            bg="var(--sunken)"
          >
            <Stack gap="xs">
              <Group gap={4} align="end" wrap="nowrap">
                <NameInput
                  label="Name"
                  title="It heads the table, and names the attachment."
                  flex={1}
                  value={title}
                  taken={queries}
                  onRename={(to) => set(renameKey(queries, title, to))}
                />
                <IconButton
                  label={`Remove ${title}`}
                  icon={IconX}
                  onClick={() => set(without(queries, title))}
                />
              </Group>
              <CodeField name={name} label="Query" language="sql" {...own.code("query")} />
              <Group gap="xs" grow align="start">
                <Select
                  label="Attach"
                  placeholder="No"
                  data={ATTACHMENTS}
                  {...own.choice("attach")}
                />
                <ConnectionSelect
                  kind="database"
                  label="Another connection"
                  placeholder="No"
                  {...own.choice("connection")}
                />
              </Group>
              <Switch label="Show its first 100 rows in the mail" {...own.flag("show", true)} />
            </Stack>
          </Paper>
        );
      })}
      <Input.Error>{form.groupError("queries")}</Input.Error>
      {!form.readOnly && (
        <AddButton onClick={() => set(new Map(queries).set(freeName("result", queries), {}))}>
          Add query
        </AddButton>
      )}
    </>
  );
}

export function MailForm({ name }: NodeFormProps) {
  const form = useKeys(name, "mail");
  return (
    <>
      <ConnectionSelect kind="mail" label="Mail server" {...form.choice("connection")} />
      <TagsInput
        label="To"
        placeholder="An address, then Enter"
        splitChars={PARTED_BY}
        {...form.list("to")}
      />
      <TagsInput label="Cc" splitChars={PARTED_BY} {...form.list("cc")} />
      <TextInput label="Subject" placeholder="Sales of ${bizdate}" {...form.text("subject")} />
      <Textarea
        label="Text"
        description="Above the tables."
        autosize
        minRows={3}
        {...form.text("text")}
      />
      <Switch
        label="Do not send it when every query is empty"
        description="A test run or a backfill shows the mail, and sends it only when asked to."
        {...form.flag("skip_if_empty", false)}
      />
    </>
  );
}
