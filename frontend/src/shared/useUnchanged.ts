import { replaceEqualDeep } from "@tanstack/react-query";
import { useState } from "react";

/** `value`, but with the last render's objects wherever they are equal, so that memo() holds. */
export function useUnchanged<Value extends object>(value: Value): Value {
  const [last, setLast] = useState(value);
  const next = replaceEqualDeep(last, value);
  if (next !== last) setLast(next);
  return next;
}
