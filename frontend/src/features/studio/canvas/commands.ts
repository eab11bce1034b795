/** All that the canvas does on request. Keys, menus, buttons and the list of shortcuts read it. */

import {
  IconArrowBackUp,
  IconArrowBarToDown,
  IconArrowBarToUp,
  IconArrowForwardUp,
  IconClipboard,
  IconCode,
  IconCopy,
  IconCopyPlus,
  IconCursorText,
  IconCut,
  IconKeyboard,
  IconMaximize,
  IconMenu2,
  IconSearch,
  IconSelectAll,
  IconSitemap,
  IconTrash,
  IconX,
  type TablerIcon,
} from "@tabler/icons-react";

export interface Command {
  label: string;
  icon: TablerIcon;
  /** The first is the one that is shown. Ctrl stands for ⌘ too. */
  keys: [string, ...string[]];
  /** Not for viewers. */
  edits?: true;
  /** Its keys are heard while a panel has the focus too. */
  anywhere?: true;
  /** Its keys are left to the browser, which answers with a clipboard event. */
  native?: true;
}

const TABLE = {
  undo: { label: "Undo", icon: IconArrowBackUp, keys: ["Ctrl+Z"], edits: true, anywhere: true },
  redo: {
    label: "Redo",
    icon: IconArrowForwardUp,
    keys: ["Ctrl+Shift+Z", "Ctrl+Y"],
    edits: true,
    anywhere: true,
  },
  copy: { label: "Copy", icon: IconCopy, keys: ["Ctrl+C"], native: true },
  cut: { label: "Cut", icon: IconCut, keys: ["Ctrl+X"], edits: true, native: true },
  paste: { label: "Paste", icon: IconClipboard, keys: ["Ctrl+V"], edits: true, native: true },
  duplicate: { label: "Duplicate", icon: IconCopyPlus, keys: ["Ctrl+D"], edits: true },
  rename: { label: "Rename", icon: IconCursorText, keys: ["F2"], edits: true, anywhere: true },
  delete: { label: "Delete", icon: IconTrash, keys: ["Delete", "Backspace"], edits: true },
  layOut: { label: "Lay out automatically", icon: IconSitemap, keys: ["Shift+L"], edits: true },
  open: { label: "Open", icon: IconCode, keys: ["Enter"] },
  selectAll: { label: "Select all", icon: IconSelectAll, keys: ["Ctrl+A"] },
  find: { label: "Find a node", icon: IconSearch, keys: ["Ctrl+F"], anywhere: true },
  fit: { label: "Fit to view", icon: IconMaximize, keys: ["F"] },
  upstream: { label: "Highlight upstream", icon: IconArrowBarToUp, keys: ["U"] },
  downstream: { label: "Highlight downstream", icon: IconArrowBarToDown, keys: ["D"] },
  clear: { label: "End highlight, or deselect", icon: IconX, keys: ["Escape"] },
  menu: { label: "Context menu", icon: IconMenu2, keys: ["Shift+F10", "ContextMenu"] },
  help: { label: "Keyboard shortcuts", icon: IconKeyboard, keys: ["?"], anywhere: true },
} satisfies Record<string, Command>;

export type CommandName = keyof typeof TABLE;
export const COMMANDS: Record<CommandName, Command> = TABLE;
export const COMMAND_NAMES = Object.keys(COMMANDS) as CommandName[];

/** What each command does now, or false while it does not apply. */
export type Actions = Record<CommandName, (() => void) | false>;

export function spell(keys: string): string {
  return navigator.userAgent.includes("Mac") ? keys.replace("Ctrl", "⌘") : keys;
}

export function commandOf({ key, code, ctrlKey, metaKey, shiftKey, altKey }: KeyboardEvent) {
  // A keyboard of another script has the letters' shortcuts in their usual places.
  const latin = /^[^ -~]$/.test(key) && code.startsWith("Key") ? code.slice(3) : key;
  const held = [
    altKey && "Alt",
    (ctrlKey || metaKey) && "Ctrl",
    shiftKey && key !== "?" && "Shift",
  ];
  const pressed = [...held.filter(Boolean), latin.length === 1 ? latin.toUpperCase() : latin].join(
    "+",
  );
  return COMMAND_NAMES.find((name) => COMMANDS[name].keys.includes(pressed));
}
