import { Button, Text } from "@mantine/core";
import { IconChevronDown, IconChevronRight } from "@tabler/icons-react";
import { type ReactNode, useState } from "react";

import type { Difference } from "@/shared/api/types";

import classes from "./differences.module.css";

const CHANGES = { added: "Added", changed: "Changed", removed: "Retired" };
const TAGS = { added: "ins", removed: "del", same: "div", skipped: "div" } as const;
const PAGE = 100;
const MOST_OPEN = 6;

export function partName({ name }: Pick<Difference, "name">): string {
  return name || "Workflow settings";
}

interface Props {
  differences: Difference[];
  /** Stands at the start of a row. */
  control?: (difference: Difference) => ReactNode;
  note?: (difference: Difference) => string | undefined;
}

export function DifferenceList({ differences, control, note }: Props) {
  const [shown, setShown] = useState(PAGE);
  const few = differences.filter(({ change }) => change === "changed").length <= MOST_OPEN;
  if (differences.length === 0) return <Text c="dimmed">No node or setting differs.</Text>;
  return (
    <ul className={classes.list} aria-label="Differences">
      {differences.slice(0, shown).map((difference) => (
        <Item
          key={difference.id}
          difference={difference}
          note={note?.(difference)}
          openAtFirst={few && difference.change === "changed"}
        >
          {control?.(difference)}
        </Item>
      ))}
      {differences.length > shown && (
        <li>
          <Button variant="subtle" fullWidth onClick={() => setShown(shown + PAGE)}>
            Show more of the {differences.length - shown} others
          </Button>
        </li>
      )}
    </ul>
  );
}

function Item(props: {
  difference: Difference;
  note?: string;
  openAtFirst: boolean;
  children: ReactNode;
}) {
  const { change, keys, editors, lines } = props.difference;
  const [open, setOpen] = useState(props.openAtFirst);
  const Chevron = open ? IconChevronDown : IconChevronRight;
  const about = [
    change === "changed" && keys.join(", "),
    editors.length > 0 && `by ${editors.join(", ")}`,
  ];
  return (
    <li>
      <div className={classes.heading}>
        {props.children}
        <button type="button" aria-expanded={open} onClick={() => setOpen(!open)}>
          <span className={classes.change} data-change={change}>
            {CHANGES[change]}
          </span>
          <Text span fw={600} truncate>
            {partName(props.difference)}
          </Text>
          <Text span size="xs" c="dimmed" flex={1} truncate>
            {about.filter(Boolean).join(" · ")}
          </Text>
          <Text span size="xs" c="var(--accent)">
            {props.note}
          </Text>
          <Chevron size={14} aria-hidden />
        </button>
      </div>
      {open && (
        <div className={`${classes.lines} mono`} tabIndex={0}>
          {lines.map(({ change, text }, index) => {
            const Tag = TAGS[change];
            return (
              <Tag key={index} data-change={change}>
                {text}
              </Tag>
            );
          })}
        </div>
      )}
    </li>
  );
}
