import { Stack, Text, Title } from "@mantine/core";
import type { ComponentProps, ReactNode } from "react";
import { NavLink } from "react-router";

import classes from "./layout.module.css";

type DivProps = Omit<ComponentProps<"div">, "className">;

/** Fills what is left of its parent, with its children side by side. */
export function Row(props: DivProps) {
  return <div className={classes.row} {...props} />;
}

/** Fills what is left of its parent, with its children one below the other. */
export function Column(props: DivProps) {
  return <div className={classes.column} {...props} />;
}

export function Scroll(props: DivProps) {
  return <div className={classes.scroll} {...props} />;
}

export function Toolbar(props: DivProps) {
  return <div className={classes.toolbar} {...props} />;
}

interface SideProps {
  label: string;
  side: "left" | "right";
  width: number | string;
  children: ReactNode;
}

export function SidePanel({ label, side, width, children }: SideProps) {
  return (
    <aside className={classes.side} aria-label={label} data-side={side} style={{ width }}>
      {children}
    </aside>
  );
}

/** A link in a bar or a list of links, marked while its page is open. */
export function NavItem(props: ComponentProps<typeof NavLink>) {
  return <NavLink className={classes.item} {...props} />;
}

export function Caption({ children }: { children: ReactNode }) {
  return <div className={classes.caption}>{children}</div>;
}

interface SectionProps {
  title: string;
  hint?: ReactNode;
  children: ReactNode;
}

export function Section({ title, hint, children }: SectionProps) {
  return (
    <Stack component="section" aria-label={title} gap={8}>
      <div>
        <Title order={3} fz="sm" fw={600}>
          {title}
        </Title>
        {hint && (
          <Text c="dimmed" size="xs">
            {hint}
          </Text>
        )}
      </div>
      {children}
    </Stack>
  );
}

/** Names with their values, in two columns. */
export function Facts({ items, mono }: { items: [string, ReactNode][]; mono?: boolean }) {
  return (
    <dl className={`${classes.facts} ${mono ? "mono" : ""}`}>
      {items.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
