import { Alert, Anchor, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";

import { api, unwrap } from "@/shared/api/client";
import { plural } from "@/shared/plural";
import { calendarsQuery } from "@/shared/time/calendars";
import { useUrlState } from "@/shared/useUrlState";
import { useCan, useWorkspace } from "@/shared/workspace/context";

import { type Calendar, inUseQuery, ONE } from "./calendars/api";
import { CalendarDialog } from "./calendars/CalendarDialog";
import { Year } from "./calendars/Year";
import { Heading, List } from "./parts";
import { Confirm } from "./people/dialogs";
import { useEditing } from "./useEditing";

export function Calendars() {
  const workspace_id = useWorkspace().id;
  const canManage = useCan("manage");
  const query = useQuery(calendarsQuery(workspace_id));
  const uses = useQuery(inUseQuery(workspace_id)).data ?? [];
  const editing = useEditing<Calendar>(({ name }) => name);
  const { search, update } = useUrlState();
  const own = query.data?.map(({ name }) => name) ?? [];
  const { form, removal } = editing;

  return (
    <>
      <Heading title="Calendars" add={canManage && { label: "Add calendar", onClick: editing.add }}>
        Working days for schedules. A country's holidays need no set-up. A calendar here adds your
        own days off and extra working days.
      </Heading>
      {uses.map(
        ({ name, nodes, gap }) =>
          gap && (
            <Alert key={name} color="yellow" p="xs">
              <b>{name}</b> is used by {plural(nodes.length, "published node")}. {gap}
            </Alert>
          ),
      )}
      <List<Calendar>
        query={query}
        columns={{
          Name: ({ name }) => (
            <Anchor
              component="button"
              inherit
              truncate
              maw="100%"
              onClick={() => update({ calendar: name })}
            >
              {name}
            </Anchor>
          ),
          "Public holidays": ({ country }) => country || "None",
          "Used by": ({ name }) => {
            const nodes = uses.find((use) => use.name === name)?.nodes ?? [];
            return (
              <Text inherit title={nodes.slice(0, 30).join("\n")}>
                {plural(nodes.length, "published node")}
              </Text>
            );
          },
        }}
        actions={canManage && editing.buttons}
        empty="No calendars of your own yet. An admin can add one."
      />
      <Year name={search.get("calendar") ?? own[0] ?? uses[0]?.name} />
      {form && <CalendarDialog {...form} onSaved={(calendar) => update({ calendar })} />}
      {removal && (
        <Confirm
          action="Remove"
          name={removal.item.name}
          send={async () => {
            await unwrap(
              api.DELETE(ONE, { params: { path: { workspace_id, id: removal.item.id } } }),
            );
            update({ calendar: null });
          }}
          lists={[calendarsQuery(workspace_id)]}
          onClose={removal.onClose}
        >
          It can be removed only while no published node uses it, and cannot be brought back.
        </Confirm>
      )}
    </>
  );
}
