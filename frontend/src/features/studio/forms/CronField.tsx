import { TextInput } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";

import { fieldError } from "@/shared/api/errors";
import { useWorkspace } from "@/shared/workspace/context";

import { patched } from "../document/edits";
import type { ScheduleChange } from "../document/schedule";
import { readCron } from "./trials";

export function CronField({ onChange }: { onChange: (change: ScheduleChange) => void }) {
  const workspace = useWorkspace();
  const [text, setText] = useState("");
  const { mutate, error, reset } = useMutation({
    mutationFn: (cron: string) => readCron(workspace.id, cron),
    onSuccess(times) {
      onChange(({ calendar, valid_from, valid_to, catch_up }) =>
        patched(times, { calendar, valid_from, valid_to, catch_up }),
      );
      setText("");
    },
  });
  return (
    <TextInput
      label="Fill in from a cron expression"
      placeholder="Paste one, or type it and press Enter"
      classNames={{ input: text && "mono" }}
      spellCheck={false}
      value={text}
      error={fieldError(error, "cron") ?? error?.message}
      onChange={({ currentTarget: { value }, nativeEvent }) => {
        setText(value);
        if ((nativeEvent as InputEvent).inputType === "insertFromPaste") mutate(value);
        else reset();
      }}
      onKeyDown={(event) => event.key === "Enter" && text.trim() && mutate(text)}
    />
  );
}
