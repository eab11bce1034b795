import { Text } from "@mantine/core";
import type { CSSProperties } from "react";

import { plural } from "@/shared/plural";
import { formatTime } from "@/shared/time/format";
import { STATES } from "@/shared/ui/states";

import { InstanceLink } from "../drawer/InstanceLink";
import type { Deadline } from "./api";
import classes from "./deadlines.module.css";
import { roughly } from "./words";

type Step = Deadline["critical_path"][number];

const HIDDEN = "Nodes that you cannot see";
const hasBegun = ({ state }: Step) => ["succeeded", "dry_run", "running"].includes(state);

/** From the first start to the deadline, or to the finish if that is later. */
function scaleOf({ critical_path: steps, due_at, margin_seconds }: Deadline) {
  const due = Date.parse(due_at);
  const from = Math.min(due - 1, ...steps.map(({ start }) => Date.parse(start)));
  const to = Math.max(due, ...steps.map(({ finish }) => Date.parse(finish)));
  const at = (moment: number) => `${(100 * Math.max(moment - from, 0)) / (to - from)}%`;
  const marks = { "--due": at(due), "--margin": at(due - margin_seconds * 1000) } as CSSProperties;
  const place = ({ start, finish }: Step) => ({
    left: at(Date.parse(start)),
    width: at(from + Date.parse(finish) - Date.parse(start)),
  });
  return { from, to, marks, place };
}

function Track({ deadline, steps }: { deadline: Deadline; steps: Step[] }) {
  const { marks, place } = scaleOf(deadline);
  const time = (at: string) => formatTime(at, deadline.instance.timezone, { date: false });
  return (
    <div className={classes.track} style={marks}>
      {steps.map((step, index) => (
        <span
          key={index}
          style={place(step)}
          data-state={step.state === "waiting" ? "dry_run" : step.state}
          data-predicted={hasBegun(step) ? undefined : ""}
          title={`${step.name ?? HIDDEN}: ${STATES[step.state].label}, ${time(step.start)} to ${time(step.finish)}`}
        />
      ))}
    </div>
  );
}

/** The whole path in one line. */
export function PathLine({ deadline }: { deadline: Deadline }) {
  const names = deadline.critical_path.map(({ name }) => name ?? HIDDEN);
  return (
    <div role="img" aria-label={`Critical path: ${names.join(", ")}`}>
      <Track deadline={deadline} steps={deadline.critical_path} />
    </div>
  );
}

function lengthOf(step: Step): string {
  if (!hasBegun(step) && step.name && step.usual_seconds === null) return "No history";
  return roughly((Date.parse(step.finish) - Date.parse(step.start)) / 1000);
}

/** A line for each step. */
export function CriticalPath({ deadline }: { deadline: Deadline }) {
  const { critical_path: steps, omitted_steps: omitted, instance, cause } = deadline;
  const { from, to } = scaleOf(deadline);
  return (
    <>
      <ol className={classes.steps} aria-label="Steps">
        {steps.map((step, index) => {
          const { name, instance_id: id, workspace_id, usual_seconds: usual } = step;
          return (
            <li
              key={index}
              data-cause={
                id && id === cause?.instance_id && cause.kind !== "tight" ? "" : undefined
              }
            >
              <span title={name ?? HIDDEN}>
                {id && workspace_id ? (
                  <InstanceLink to={{ id, workspace_id }}>{name}</InstanceLink>
                ) : (
                  HIDDEN
                )}
              </span>
              <Track deadline={deadline} steps={[step]} />
              <span title={usual === null ? undefined : `Usually ${roughly(usual)}`}>
                {lengthOf(step)}
              </span>
            </li>
          );
        })}
        <li className={classes.axis} aria-hidden>
          <span />
          <div>
            {[from, to].map((at) => (
              <span key={at}>{formatTime(at, instance.timezone, { date: false })}</span>
            ))}
          </div>
        </li>
      </ol>
      {omitted > 0 && (
        <Text size="xs" c="dimmed">
          Not shown: {plural(omitted, "step")} in the middle.
        </Text>
      )}
    </>
  );
}
