import { Stack, Text } from "@mantine/core";

import type { Report } from "@/shared/api/types";
import { plural } from "@/shared/plural";
import { Facts, Section } from "@/shared/ui/layout";

import { RowsTable } from "./RowsTable";

const FATES = {
  sent: "It was sent.",
  empty: "It was not sent, because every query is empty.",
  held: "It was not sent. A test run or a backfill sends it only when asked to.",
};

export function MailView({ report }: { report: Report }) {
  const { to, cc, subject, text, tables, fate } = report;
  const head: [string, string][] = [
    ["To", to.join(", ")],
    ["Cc", cc.join(", ")],
    ["Subject", subject],
  ];
  return (
    <Stack component="section" aria-label="Mail" gap="xs">
      <Text size="xs" c={fate === "sent" ? "var(--good)" : "var(--warn)"}>
        {FATES[fate]}
      </Text>
      <Facts items={head.filter(([, value]) => value)} />
      {text && <Text style={{ whiteSpace: "pre-wrap" }}>{text}</Text>}
      {tables.map((table) => (
        <Section
          key={table.name}
          title={table.name}
          hint={[
            table.rows.length < table.row_count && `The first ${table.rows.length} of `,
            plural(table.row_count, "row"),
            table.attachment && `, ${table.shown ? "" : "only "}attached as ${table.attachment}`,
          ]
            .filter(Boolean)
            .join("")}
        >
          <RowsTable label={table.name} sample={table} />
        </Section>
      ))}
    </Stack>
  );
}
