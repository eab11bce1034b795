import { DateInput, type DateInputProps } from "@mantine/dates";
import { useEffect, useRef, useState } from "react";

import { parseDate } from "./format";

const NOT_A_DATE = "Give a date, as 2026-03-01.";

export function DateField({ error, ...props }: DateInputProps) {
  const input = useRef<HTMLInputElement>(null);
  // Text that is no date leaves the value as it was, so a form must not be sent with it.
  const [wrong, setWrong] = useState<{ over: unknown; typing: boolean } | null>(null);
  if (wrong && wrong.over !== props.value) setWrong(null);
  useEffect(() => input.current?.setCustomValidity(wrong ? NOT_A_DATE : ""), [wrong]);

  return (
    <DateInput
      ref={input}
      valueFormat="YYYY-MM-DD"
      placeholder="YYYY-MM-DD"
      dateParser={parseDate}
      size="xs"
      fixOnBlur={!wrong}
      error={wrong && !wrong.typing ? NOT_A_DATE : error}
      clearButtonProps={{ "aria-label": "Clear the date" }}
      ariaLabels={{ nextMonth: "Next month", previousMonth: "Previous month" }}
      onInput={({ currentTarget: { value: text } }) => {
        const fine = parseDate(text) !== null || (props.clearable && !text.trim());
        setWrong(fine ? null : { over: props.value, typing: true });
      }}
      onBlur={() => setWrong(wrong && { ...wrong, typing: false })}
      {...props}
      onChange={(date) => {
        setWrong(null);
        props.onChange?.(date);
      }}
    />
  );
}
