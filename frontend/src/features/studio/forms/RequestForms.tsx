import { NumberInput, Select, SimpleGrid, TextInput } from "@mantine/core";

import { Section } from "@/shared/ui/layout";
import { ValuesEditor } from "@/shared/ui/ValuesEditor";

import type { Call } from "../document/types";
import { choices } from "./choices";
import { CodeField, ConnectionSelect, MonoInput } from "./controls";
import type { NodeFormProps } from "./useForm";
import { type Controls, useKeys, useNodeKeys } from "./useKeys";
import { useWay } from "./useWay";
import { Ways } from "./Ways";

const METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD"];
const TIMEOUTS = choices({ fail: "Fail", dry_run: "Be a dry run, with all below it" });

function CallFields({ form }: { form: Controls<Call> }) {
  const { connection, status = "" } = form.keys;
  return (
    <>
      <ConnectionSelect
        kind="http"
        description="Optional. It holds the start of the URL, and a password."
        placeholder="None"
        {...form.choice("connection")}
      />
      <MonoInput
        label="URL"
        placeholder={connection ? "/orders?day=${bizdate}" : "https://example.com/orders"}
        {...form.text("url")}
      />
      <TextInput
        label="Expected statuses"
        placeholder="Any from 200 to 299"
        value={typeof status === "string" ? status : status.join(", ")}
        onChange={(event) => form.set({ status: event.currentTarget.value || undefined })}
        {...form.field("status")}
      />
      <Section title="Headers" hint="Keep a token in a secret, and write ${secret.NAME}.">
        <ValuesEditor noun="header" {...form.rows("headers")} />
      </Section>
    </>
  );
}

export function RequestForm({ name }: NodeFormProps) {
  const form = useKeys(name, "request");
  return (
    <>
      <Select label="Method" data={METHODS} {...form.choice("method", "GET")} />
      <CallFields form={form} />
      <CodeField
        name={name}
        label="Body"
        description="One that starts with { or [ is sent as JSON, with values escaped."
        {...form.code("body")}
      />
    </>
  );
}

export function SensorForm({ name }: NodeFormProps) {
  const form = useKeys(name, "wait_for");
  const way = useWay(form, {
    files: ["files", "connection", "at_least", "unchanged_for"],
    query: ["query", "connection"],
    url: ["url", "connection", "headers", "status"],
  });
  return (
    <>
      <Ways label="Wait for" ways={{ files: "Files", query: "A query", url: "A URL" }} {...way} />
      {way.value === "files" && (
        <>
          <ConnectionSelect kind="files" {...form.choice("connection")} />
          <MonoInput
            label="Pattern"
            description={`The paths that match become ${name}.outputs.`}
            placeholder="orders/${bizdate}/*.csv"
            {...form.text("files")}
          />
          <SimpleGrid cols={2} spacing="xs">
            <NumberInput label="At least" placeholder="1" {...form.number("at_least")} />
            <TextInput label="Unchanged for" placeholder="0s" {...form.text("unchanged_for")} />
          </SimpleGrid>
        </>
      )}
      {way.value === "query" && (
        <>
          <ConnectionSelect kind="database" {...form.choice("connection")} />
          <CodeField
            name={name}
            label="Query"
            description="It waits until the first cell is neither missing, 0 nor false."
            language="sql"
            {...form.code("query")}
          />
        </>
      )}
      {way.value === "url" && <CallFields form={form} />}
      <SimpleGrid cols={2} spacing="xs">
        <TextInput label="Look every" placeholder="1m" {...form.text("every")} />
        <TextInput label="Give up after" placeholder="24h" {...useNodeKeys(name).text("timeout")} />
      </SimpleGrid>
      <Select label="Then" data={TIMEOUTS} {...form.choice("on_timeout", "fail")} />
    </>
  );
}
