import { heirsOf } from "../document/nodes";
import { useEditor } from "../editor/context";
import { DEFAULTS, SEVERAL } from "./useForm";

/** The nodes that get what the form for `name` writes under `key`. */
export function useReceivers(name: string, key: "after" | "inputs"): readonly string[] {
  const document = useEditor((state) => state.document);
  const selection = useEditor((state) => state.selection);
  if (name === DEFAULTS) return heirsOf(document, key);
  return name === SEVERAL ? selection : [name];
}
