import { IconX } from "@tabler/icons-react";
import {
  BaseEdge,
  type Edge,
  EdgeLabelRenderer,
  type EdgeProps,
  getBezierPath,
  useReactFlow,
} from "@xyflow/react";
import { memo } from "react";

import classes from "./graph.module.css";
import type { GraphEdge } from "./model";

export type LineEdge = Edge<Pick<GraphEdge, "previousCycle" | "label" | "tone" | "faded">, "line">;

/** Leaves and enters on the right, which also makes the loop of a node that waits for itself. */
function sidePath({ sourceX, sourceY, targetX, targetY }: EdgeProps): [string, number, number] {
  const bend = Math.max(sourceX, targetX) + 34 + Math.min(Math.abs(sourceY - targetY) / 6, 50);
  return [
    `M${sourceX - 4},${sourceY} C${bend},${sourceY + 6} ${bend},${targetY - 6} ${targetX},${targetY}`,
    (sourceX + targetX + 6 * bend) / 8,
    (sourceY + targetY) / 2,
  ];
}

export const GraphLine = memo(function GraphLine(props: EdgeProps<LineEdge>) {
  const { id, data, selected, markerEnd } = props;
  const flow = useReactFlow();
  const [path, x, y] = data?.previousCycle ? sidePath(props) : getBezierPath(props);
  const style = { transform: `translate(-50%, -50%) translate(${x}px, ${y}px)` };

  return (
    <>
      <BaseEdge
        path={path}
        markerEnd={markerEnd}
        className={classes.line}
        data-previous-cycle={data?.previousCycle ? "" : undefined}
        data-faded={data?.faded ? "" : undefined}
        data-tone={selected ? "selected" : data?.tone}
      />
      {(selected || data?.label) && (
        <EdgeLabelRenderer>
          {selected ? (
            <button
              className={`${classes.remove} nopan`}
              style={style}
              aria-label="Delete edge"
              onClick={() => void flow.deleteElements({ edges: [{ id }] })}
            >
              <IconX size={12} stroke={2.5} />
            </button>
          ) : (
            <div className={classes.label} style={style} data-faded={data?.faded ? "" : undefined}>
              {data?.label}
            </div>
          )}
        </EdgeLabelRenderer>
      )}
    </>
  );
});
