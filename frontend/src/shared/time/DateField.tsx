import { DateInput, type DateInputProps } from "@mantine/dates";

import { parseDate } from "./format";

export function DateField(props: DateInputProps) {
  return (
    <DateInput
      valueFormat="YYYY-MM-DD"
      placeholder="YYYY-MM-DD"
      dateParser={parseDate}
      size="xs"
      clearButtonProps={{ "aria-label": "Clear the date" }}
      ariaLabels={{ nextMonth: "Next month", previousMonth: "Previous month" }}
      {...props}
    />
  );
}
