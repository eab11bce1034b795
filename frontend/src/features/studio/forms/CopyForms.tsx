import { NumberInput, Select, SimpleGrid, Switch, TagsInput, TextInput } from "@mantine/core";

import { Section } from "@/shared/ui/layout";
import { ValuesEditor } from "@/shared/ui/ValuesEditor";

import type { Source, Target } from "../document/types";
import { choices } from "./choices";
import { CodeField, ConnectionSelect, MonoInput } from "./controls";
import { FilePreview } from "./FilePreview";
import type { NodeFormProps } from "./useForm";
import { type Controls, useKeys } from "./useKeys";
import { useWay } from "./useWay";
import { Ways } from "./Ways";

const FILE_KEYS = ["path", "connection", "format", "delimiter", "encoding", "sheet"] as const;
const FORMATS = choices({ csv: "CSV", excel: "Excel", parquet: "Parquet" });
const DECIMALS = choices({ ".": "Point: 1,234.5", ",": "Comma: 1.234,5" });
const ORDERS = choices({ dmy: "Day first", mdy: "Month first", ymd: "Year first" });
const WRITES = choices({
  append: "Append",
  replace: "Replace all rows",
  delete_insert: "Delete by a condition, then insert",
});
const TYPES = ["text", "integer", "decimal", "float", "boolean", "date", "timestamp"];
const FROM_THE_FILE = "From the file";

function FileOptions({ form, usual }: { form: Controls<Source | Target>; usual: string }) {
  const { format, path = "", delimiter = "", encoding, sheet } = form.keys;
  const named = /\.xls[xm]$/i.test(path)
    ? "excel"
    : /\.(parquet|pq)$/i.test(path)
      ? "parquet"
      : "csv";
  const kind = format ?? named;
  return (
    <>
      <Select
        label="Format"
        placeholder="From the name"
        data={FORMATS}
        {...form.choice("format")}
      />
      {(kind === "excel" || sheet) && (
        <TextInput label="Sheet" placeholder="The first" {...form.text("sheet")} />
      )}
      {(kind === "csv" || delimiter || encoding) && (
        <>
          <TextInput
            label="Delimiter"
            placeholder={usual}
            {...form.text("delimiter")}
            value={delimiter.replace("\t", "tab")}
          />
          <TextInput label="Encoding" placeholder="UTF-8" {...form.text("encoding")} />
        </>
      )}
    </>
  );
}

export function SourceForm({ name }: NodeFormProps) {
  const form = useKeys(name, "source");
  const way = useWay(form, { file: [...FILE_KEYS, "header_row"], query: ["query", "connection"] });
  const isFile = way.value === "file";
  return (
    <>
      <Ways label="Copy from" ways={{ file: "A file", query: "A query" }} {...way} />
      <ConnectionSelect kind={isFile ? "files" : "database"} {...form.choice("connection")} />
      {isFile ? (
        <>
          <MonoInput label="Path" placeholder="orders/${bizdate}.csv" {...form.text("path")} />
          <FilePreview name={name} />
          <SimpleGrid cols={2} spacing="xs">
            <FileOptions form={form} usual={FROM_THE_FILE} />
            <NumberInput
              label="Header row"
              placeholder={FROM_THE_FILE}
              title="0 if there is none"
              {...form.number("header_row")}
            />
            <Select
              label="Decimal mark"
              placeholder={FROM_THE_FILE}
              data={DECIMALS}
              {...form.choice("decimal")}
            />
            <Select
              label="Order of dates"
              placeholder={FROM_THE_FILE}
              data={ORDERS}
              {...form.choice("date_order")}
            />
          </SimpleGrid>
          <TagsInput label="Words for no value" placeholder="Such as NA" {...form.list("nulls")} />
          <Switch label="Trim spaces around cells" {...form.flag("trim", true)} />
        </>
      ) : (
        <CodeField name={name} label="Query" language="sql" height={260} {...form.code("query")} />
      )}
    </>
  );
}

export function TargetForm({ name }: NodeFormProps) {
  const form = useKeys(name, "target");
  const way = useWay(form, {
    table: ["table", "connection", "write", "where"],
    file: [...FILE_KEYS],
  });
  const isFile = way.value === "file";
  const { write, where } = form.keys;
  const typeRows = form.rows("types");
  return (
    <>
      <Ways label="Copy to" ways={{ table: "A table", file: "A file" }} {...way} />
      <ConnectionSelect kind={isFile ? "files" : "database"} {...form.choice("connection")} />
      {isFile ? (
        <>
          <MonoInput
            label="Path"
            description="A file that is there is replaced, once the new one is whole."
            placeholder="exports/${bizdate}.xlsx"
            {...form.text("path")}
          />
          <SimpleGrid cols={2} spacing="xs">
            <FileOptions form={form} usual="," />
          </SimpleGrid>
        </>
      ) : (
        <>
          <MonoInput label="Table" placeholder="staging.orders" {...form.text("table")} />
          <Select
            label="How to write"
            placeholder="Choose a way"
            description="It is one transaction: a failure leaves the table as it was."
            data={WRITES}
            {...form.choice("write", "")}
          />
          {(write === "delete_insert" || where) && (
            <MonoInput
              label="Delete where"
              placeholder="day = '${bizdate}'"
              {...form.text("where")}
            />
          )}
        </>
      )}
      <Section title="Constants" hint="Further columns, each with one value in all rows.">
        <ValuesEditor noun="constant" placeholder="${bizdate}" {...form.rows("values")} />
      </Section>
      <Section
        title="Chosen columns"
        hint="The target's, each with the source's name for it. With none, all go by their names."
      >
        <ValuesEditor noun="column" placeholder="The same name" {...form.rows("columns")} />
      </Section>
      <Section
        title="Types"
        hint="For a file, or a table that this makes. A CSV file's other columns are text."
      >
        <ValuesEditor
          noun="type"
          {...typeRows}
          renderValue={(control) => (
            <Select
              {...control}
              data={TYPES}
              allowDeselect={false}
              onChange={(type) => control.onChange(type ?? "text")}
            />
          )}
          onChange={(rows) =>
            typeRows.onChange(new Map([...rows].map(([column, type]) => [column, type || "text"])))
          }
        />
      </Section>
    </>
  );
}
