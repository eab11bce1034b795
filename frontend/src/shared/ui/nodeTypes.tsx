import { ThemeIcon } from "@mantine/core";
import {
  IconArrowsJoin2,
  IconArrowsSplit2,
  IconBrandPython,
  IconChecklist,
  IconCircleDot,
  IconDatabase,
  IconListNumbers,
  IconMail,
  IconQuestionMark,
  IconRadar2,
  IconRepeat,
  IconTerminal2,
  IconTransfer,
  IconVariable,
  IconWorld,
  type TablerIcon,
} from "@tabler/icons-react";

import type { NodeType } from "@/shared/api/types";

interface Look {
  label: string;
  hint: string;
  icon: TablerIcon;
  color: string;
}

export const NODE_TYPES: Record<NodeType, Look> = {
  shell: { label: "Shell", hint: "Runs a bash script", icon: IconTerminal2, color: "cyan" },
  python: { label: "Python", hint: "Runs a Python script", icon: IconBrandPython, color: "blue" },
  sql: {
    label: "SQL",
    hint: "Runs statements on a connection",
    icon: IconDatabase,
    color: "violet",
  },
  assignment: {
    label: "Assignment",
    hint: "Runs code and passes its result on",
    icon: IconVariable,
    color: "pink",
  },
  branch: {
    label: "Branch",
    hint: "Chooses which paths run",
    icon: IconArrowsSplit2,
    color: "orange",
  },
  merge: { label: "Merge", hint: "Joins branches again", icon: IconArrowsJoin2, color: "teal" },
  virtual: {
    label: "Virtual",
    hint: "Runs nothing and succeeds",
    icon: IconCircleDot,
    color: "gray",
  },
  copy: {
    label: "Copy",
    hint: "Copies rows between files and databases",
    icon: IconTransfer,
    color: "indigo",
  },
  report: { label: "Report", hint: "Mails the results of queries", icon: IconMail, color: "grape" },
  sensor: {
    label: "Sensor",
    hint: "Waits for files, a query or a URL",
    icon: IconRadar2,
    color: "green",
  },
  http: { label: "HTTP", hint: "Makes one request", icon: IconWorld, color: "blue" },
  check: {
    label: "Check",
    hint: "Tests a table against rules",
    icon: IconChecklist,
    color: "teal",
  },
  for_each: {
    label: "For each",
    hint: "Runs its body once for each item",
    icon: IconListNumbers,
    color: "lime",
  },
  do_while: {
    label: "Do while",
    hint: "Repeats its body while a condition holds",
    icon: IconRepeat,
    color: "lime",
  },
};

export const isLoop = (type?: NodeType | null) => type === "for_each" || type === "do_while";

export const NODE_TYPE_NAMES = Object.keys(NODE_TYPES) as NodeType[];

const UNKNOWN = { label: "Unknown type", icon: IconQuestionMark, color: "gray" };

export function NodeIcon({ type, size = 22 }: { type?: NodeType | null; size?: number }) {
  const { label, icon: Icon, color } = type ? NODE_TYPES[type] : UNKNOWN;
  return (
    <ThemeIcon variant="light" color={color} size={size} radius={6} title={label}>
      <Icon size={Math.round(size * 0.64)} aria-hidden />
    </ThemeIcon>
  );
}
