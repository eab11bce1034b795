import {
  IconAlertCircleFilled,
  IconAlertTriangleFilled,
  IconExternalLink,
  IconPlus,
} from "@tabler/icons-react";
import { Handle, type Node, type NodeProps, Position } from "@xyflow/react";
import { type CSSProperties, memo, use } from "react";
import { Link } from "react-router";

import { plural } from "@/shared/plural";
import { DEADLINE_STATUSES, DeadlineBadge } from "@/shared/ui/DeadlineBadge";
import { NodeIcon } from "@/shared/ui/nodeTypes";
import { CountBadges, StateBadge } from "@/shared/ui/StateBadge";

import { type DeadlineMark, DeadlineMarks } from "./deadlineMarks";
import classes from "./graph.module.css";
import { cardSize, type GraphNode, HANDLES, outlets, SIDE, type Status } from "./model";

export type CardNode = Node<GraphNode, "card">;

export const NodeCard = memo(function NodeCard({ data, isConnectable }: NodeProps<CardNode>) {
  const { name, branches, external, status } = data;
  const { width, height } = cardSize(data);
  const mark = use(DeadlineMarks).get(data.id);
  const chosen = status && status.kind !== "problems" ? status.chosen : [];

  const source = (handle: string, title: string) => (
    <Handle
      type="source"
      id={handle}
      position={Position.Bottom}
      isConnectable={isConnectable}
      title={isConnectable ? title : undefined}
    />
  );

  return (
    <div
      className={classes.card}
      style={{ "--width": `${width}px`, "--height": `${height}px` } as CSSProperties}
      data-faded={data.faded ? "" : undefined}
      data-external={external && ""}
      data-state={status?.kind === "instance" ? status.state : undefined}
    >
      <Handle
        type="target"
        id={HANDLES.in}
        position={Position.Top}
        isConnectable={isConnectable && !external}
        isConnectableStart={false}
      />
      {mark && <Deadline {...mark} />}
      {data.caption && (
        <div className={classes.caption}>
          {data.caption.map((text, side) => (
            <span key={side} title={text}>
              {text}
            </span>
          ))}
        </div>
      )}
      {Object.entries(data.more ?? {}).map(
        ([way, href]) =>
          href && (
            <Link
              key={way}
              to={href}
              className={`${classes.more} nodrag`}
              data-way={way}
              aria-label={`More ${way} of ${name}`}
              title={`Show more ${way}`}
              onClick={(event) => event.stopPropagation()}
            >
              <IconPlus size={12} stroke={2.5} />
            </Link>
          ),
      )}
      <div className={classes.body}>
        <NodeIcon type={data.type} size={28} />
        <div className={classes.text}>
          <div className={classes.name} title={`${name}\n${data.subtitle}`}>
            {name}
          </div>
          <div className={classes.subtitle}>
            {status?.kind === "instance" ? (
              <StateBadge state={status.state} detail={status.detail} />
            ) : status?.kind === "instances" ? (
              <CountBadges counts={status.counts} compact />
            ) : (
              data.subtitle
            )}
          </div>
        </div>
        {status?.kind === "problems" && <ProblemMark {...status} />}
        {external?.href && (
          <Link
            to={external.href}
            className={`${classes.link} nodrag`}
            aria-label={`Open ${name}`}
            // Selecting the card changes the URL too, which would cancel the way there.
            onClick={(event) => event.stopPropagation()}
          >
            <IconExternalLink size={15} />
          </Link>
        )}
      </div>
      {branches.length === 0 ? (
        source(HANDLES.out, "Drag to the node that runs after this one")
      ) : (
        <div className={classes.branches}>
          {outlets(data).map(({ branch, width }) =>
            branch === null ? (
              <div key="" style={{ width }} data-whole>
                <span>any</span>
                {source(HANDLES.out, "Drag to a node that runs whichever branch is chosen")}
              </div>
            ) : (
              <div
                key={branch}
                style={{ width }}
                data-chosen={chosen.includes(branch) ? "" : undefined}
              >
                <span title={branch}>{branch}</span>
                {source(HANDLES.branch(branch), `Drag to a node that runs when ${branch} holds`)}
              </div>
            ),
          )}
        </div>
      )}
      <SideHandle type="target" id={HANDLES.previousIn} top={SIDE.in} />
      <SideHandle type="source" id={HANDLES.previousOut} top={SIDE.out} />
    </div>
  );
});

/** Where previous-cycle edges attach, clear of the others. */
function SideHandle({ type, id, top }: { type: "source" | "target"; id: string; top: number }) {
  return (
    <Handle
      type={type}
      id={id}
      position={Position.Right}
      isConnectable={false}
      style={{ top, visibility: "hidden" }}
    />
  );
}

function Deadline({ own, critical }: DeadlineMark) {
  return (
    <>
      {critical && (
        <div
          className={classes.critical}
          data-state={DEADLINE_STATUSES[critical].like}
          role="img"
          aria-label="On the critical path"
        >
          {!own && <span>Critical path</span>}
        </div>
      )}
      {own && (
        <div className={classes.deadline} title={`Deadline ${own.time}. ${own.explanation}`}>
          <DeadlineBadge
            status={own.status}
            detail={own.status === "unknown" ? undefined : own.time}
          />
        </div>
      )}
    </>
  );
}

function ProblemMark({ errors, warnings }: Extract<Status, { kind: "problems" }>) {
  const Icon = errors ? IconAlertCircleFilled : IconAlertTriangleFilled;
  const text = errors ? plural(errors, "error") : plural(warnings, "warning");
  return <Icon size={16} color={errors ? "var(--bad)" : "var(--warn)"} role="img" title={text} />;
}
