import { Alert, Group, Text } from "@mantine/core";
import { IconChevronLeft, IconChevronRight } from "@tabler/icons-react";
import { keepPreviousData, useQuery } from "@tanstack/react-query";

import { CalendarSelect } from "@/shared/time/CalendarSelect";
import { currentDataDate, scheduledDateOf } from "@/shared/time/format";
import { Pending } from "@/shared/ui/feedback";
import { IconButton } from "@/shared/ui/IconButton";
import { useUrlState } from "@/shared/useUrlState";
import { useWorkspace } from "@/shared/workspace/context";

import { type Day, yearQuery } from "./api";
import classes from "./year.module.css";

const KINDS: Record<Day["kind"], string> = {
  working: "Working day",
  weekend: "Weekend",
  holiday: "Public holiday",
  make_up: "Make-up working day",
  day_off: "Your day off",
  extra: "Your extra working day",
};
const MONTH = new Intl.DateTimeFormat("en", { month: "short", timeZone: "UTC" });

const words = ({ kind, name }: Day) => KINDS[kind] + (name && `: ${name}`);

export function Year({ name }: { name: string | undefined }) {
  const { id, update } = useUrlState();
  const today = scheduledDateOf(currentDataDate(useWorkspace().timezone));
  const year = id("year") ?? Number(today.slice(0, 4));
  return (
    <>
      <Group gap="xs">
        <CalendarSelect
          aria-label="Calendar shown"
          placeholder="Look at a country's year"
          w={300}
          allowDeselect={false}
          value={name ?? null}
          onChange={(calendar) => update({ calendar })}
        />
        <IconButton
          label="Previous year"
          icon={IconChevronLeft}
          onClick={() => update({ year: year - 1 })}
        />
        <Text fw={600}>{year}</Text>
        <IconButton
          label="Next year"
          icon={IconChevronRight}
          onClick={() => update({ year: year + 1 })}
        />
      </Group>
      {name && <Months {...{ name, year, today }} />}
    </>
  );
}

function Months({ name, year, today }: { name: string; year: number; today: string }) {
  const query = useQuery({
    ...yearQuery(useWorkspace().id, name, year),
    placeholderData: keepPreviousData,
  });
  if (!query.data) return <Pending query={query} />;
  const { days, gap } = query.data;
  const firsts = days.filter(({ date }) => date.endsWith("-01"));
  const special = days.filter(({ kind }) => kind !== "working" && kind !== "weekend");
  return (
    <>
      {gap && (
        <Alert color="yellow" p="xs">
          {gap}
        </Alert>
      )}
      <div className={classes.year}>
        {firsts.map(({ date: first }) => {
          const month = days.filter(({ date }) => date.startsWith(first.slice(0, 7)));
          const start = new Date(first);
          return (
            <section key={first} aria-label={first.slice(0, 7)} className={classes.month}>
              <header>
                <b>{MONTH.format(start)}</b> {month.filter(({ working }) => working).length} working
              </header>
              {["M", "T", "W", "T", "F", "S", "S"].map((letter, index) => (
                <small key={index} aria-hidden>
                  {letter}
                </small>
              ))}
              {month.map((day, index) => (
                <span
                  key={day.date}
                  className={classes.day}
                  data-kind={day.kind}
                  aria-current={day.date === today ? "date" : undefined}
                  title={`${day.date} ${words(day)}`}
                  style={index ? undefined : { gridColumnStart: start.getUTCDay() || 7 }}
                >
                  {index + 1}
                </span>
              ))}
            </section>
          );
        })}
      </div>
      <Group gap={6} fz="xs">
        {Object.entries(KINDS).map(([kind, label]) => (
          <span key={kind} className={classes.day} data-kind={kind} style={{ paddingInline: 6 }}>
            {label}
          </span>
        ))}
      </Group>
      <ul aria-label="Holidays and other special days" className={classes.special}>
        {special.map((day) => (
          <li key={day.date}>
            <span className={classes.day} data-kind={day.kind}>
              {day.date}
            </span>
            {words(day)}
          </li>
        ))}
      </ul>
    </>
  );
}
