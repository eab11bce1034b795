import { useWindowEvent } from "@mantine/hooks";
import type { RefObject } from "react";

import type { Point } from "@/shared/graph/model";

import { type Actions, commandOf, COMMANDS } from "./commands";
import type { Clipboard } from "./useClipboard";

const KEEPS_ITS_KEYS = "input, textarea, select, .cm-editor, [role=dialog], [role=menu]";
const ARROWS = new Map<string, Point>([
  ["ArrowLeft", [-1, 0]],
  ["ArrowRight", [1, 0]],
  ["ArrowUp", [0, -1]],
  ["ArrowDown", [0, 1]],
]);
const FIRST = { capture: true };

/** Keys are heard before React Flow hears them, since it would act on some of the same. */
export function useShortcuts(
  canvas: RefObject<HTMLElement | null>,
  actions: Actions,
  clipboard: Clipboard,
  nudge: ((by: Point) => void) | false,
) {
  function focusIsOn() {
    const focused = document.activeElement ?? document.body;
    if (focused.closest(KEEPS_ITS_KEYS) || document.querySelector("[aria-modal=true]")) return null;
    return focused === document.body || canvas.current?.contains(focused) ? "canvas" : "panel";
  }

  function actionOf(event: KeyboardEvent) {
    const place = focusIsOn();
    const arrow = ARROWS.get(event.key);
    if (arrow && nudge && place === "canvas" && !event.altKey && !event.metaKey) {
      const step = event.shiftKey ? 50 : 10;
      return () => nudge([arrow[0] * step, arrow[1] * step]);
    }
    const name = commandOf(event);
    if (!name || !place || COMMANDS[name].native) return false;
    if (place === "panel" && !COMMANDS[name].anywhere) return false;
    // There, Enter presses or selects.
    const pressable = "button, a, .react-flow__edge, .react-flow__node:not(.selected)";
    return !(name === "open" && document.activeElement?.closest(pressable)) && actions[name];
  }

  useWindowEvent(
    "keydown",
    (event) => {
      const action = actionOf(event);
      if (!action) return;
      event.preventDefault();
      event.stopPropagation();
      action();
    },
    FIRST,
  );

  function onCopy(event: ClipboardEvent) {
    const name = event.type === "cut" ? "cut" : "copy";
    if (!focusIsOn() || !actions[name] || getSelection()?.toString()) return;
    clipboard.copyInto(event);
    if (name === "cut" && actions.delete) actions.delete();
  }
  useWindowEvent("copy", onCopy);
  useWindowEvent("cut", onCopy);
  useWindowEvent("paste", (event) => {
    if (!focusIsOn() || !actions.paste) return;
    event.preventDefault();
    clipboard.paste(event.clipboardData?.getData("text/plain") ?? "");
  });
}
