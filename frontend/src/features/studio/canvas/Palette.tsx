import { isLoop, NODE_TYPE_NAMES, NODE_TYPES, NodeIcon } from "@/shared/ui/nodeTypes";
import { Caption } from "@/shared/ui/layout";

import { useEditor } from "../editor/context";
import classes from "./canvas.module.css";
import { useAddNode } from "./useAddNode";

export const DRAGGED_NODE_TYPE = "application/x-tidewheel-node-type";

export function Palette() {
  const add = useAddNode();
  const isBody = useEditor((state) => state.isBody);
  const types = NODE_TYPE_NAMES.filter((type) => !(isBody && isLoop(type)));
  return (
    <section className={classes.palette} aria-label="Palette">
      <Caption>Drag to add a node</Caption>
      {types.map((type) => (
        // Not a <button>, which Firefox will not drag.
        <div
          key={type}
          role="button"
          tabIndex={0}
          draggable
          aria-label={`Add ${NODE_TYPES[type].label} node`}
          title={NODE_TYPES[type].hint}
          onDragStart={(event) => event.dataTransfer.setData(DRAGGED_NODE_TYPE, type)}
          onClick={() => add(type)}
          onKeyDown={(event) => {
            if (event.key === "Enter" || event.key === " ") add(type);
          }}
        >
          <NodeIcon type={type} size={18} />
          <span>{NODE_TYPES[type].label}</span>
        </div>
      ))}
    </section>
  );
}
