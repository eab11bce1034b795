import { useMemo } from "react";

import type { GraphEditing } from "@/shared/graph/GraphView";
import { boundsOf, layOut } from "@/shared/graph/layout";
import type { Point } from "@/shared/graph/model";
import { useView } from "@/shared/graph/useView";

import { circleRefusal, connect, disconnect, edgeId } from "../document/edges";
import { deleteNodes, moveNodes } from "../document/edits";
import { isExternal } from "../document/references";
import { useOpenWorkflow } from "../editor/context";
import type { EditorState } from "../editor/store";
import { pinned } from "./useAddNode";
import type { useDrawing } from "./useDrawing";

/** Changes to the graph's shape, each of which is one step to undo. */
export function useEditing({ nodes, edges, documentEdges }: ReturnType<typeof useDrawing>) {
  const { editor } = useOpenWorkflow();
  const view = useView();

  return useMemo(() => {
    const edit: EditorState["edit"] = (change, group) =>
      editor.getState().edit((document, scope) => change(pinned(document, nodes), scope), group);

    const graph: GraphEditing = {
      refusal({ source, target }) {
        if (isExternal(target)) return "That node is in another workflow. Add the edge there.";
        if (source === target) {
          return "A node cannot wait for itself in the same cycle. See Dependencies, Previous cycle.";
        }
        return circleRefusal(documentEdges, source, target);
      },
      onConnect: (link) => edit((document, scope) => connect(document, scope, link)),
      onMove: (positions) => edit((document) => moveNodes(document, positions)),
      onDeleteEdge(id) {
        const edge = documentEdges.find((other) => edgeId(other) === id);
        if (edge) edit((document, scope) => disconnect(document, scope, edge));
      },
    };

    return {
      ...graph,
      deleteSelected: () =>
        edit((document, scope) => deleteNodes(document, scope, editor.getState().selection)),
      nudge: ([right, down]: Point) => {
        const { selection } = editor.getState();
        edit((document) => {
          const places = selection.map((name): [string, Point] => {
            const [x, y] = document.nodes?.get(name)?.position ?? [0, 0];
            return [name, [x + right, y + down]];
          });
          return moveNodes(document, new Map(places));
        }, `nudge ${selection.join()}`);
      },
      layOut: () => {
        const placed = layOut(
          nodes.map((node) => ({ ...node, position: null })),
          edges,
        );
        edit((document) => pinned(document, placed));
        const { at, width, height } = boundsOf(placed);
        view.fitRect({ x: at[0], y: at[1], width, height });
      },
    };
  }, [editor, view, nodes, edges, documentEdges]);
}
