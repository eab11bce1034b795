import { notifications } from "@mantine/notifications";
import { useReactFlow, type XYPosition } from "@xyflow/react";

import { boundsOf, freePlace } from "@/shared/graph/layout";
import type { GraphNode, Point } from "@/shared/graph/model";
import { useView } from "@/shared/graph/useView";
import { readStored, store } from "@/shared/storage";
import { useUser } from "@/shared/workspace/context";

import { type Clip, copyNodes, pasteNodes, readClip, writeClip } from "../document/clipboard";
import { moveNodes } from "../document/edits";
import { effective } from "../document/nodes";
import { useOpenWorkflow } from "../editor/context";
import { pinned } from "./useAddNode";

/** `pointer` gives the point of the screen that pasted nodes go to. */
export function useClipboard(nodes: GraphNode[], pointer: () => XYPosition) {
  const { editor } = useOpenWorkflow();
  const flow = useReactFlow();
  const view = useView();
  // A page may read the system's clipboard only during a paste event, which a menu cannot cause.
  const storageKey = `clipboard:${useUser().id}`;

  function selected(): Clip {
    const { document, scope, selection } = editor.getState();
    return copyNodes(pinned(document, nodes), scope, selection);
  }

  function insert(clip: Clip, near?: XYPosition) {
    const { document, scope, edit, select } = editor.getState();
    const pasted = pasteNodes(pinned(document, nodes), scope, clip);
    const cards = pasted.names.map((id) => {
      const { position, branches } = effective(pasted.document, id);
      const [x = 0, y = 0] = position ?? [];
      return { id, position: [x, y] as Point, branches: [...(branches?.keys() ?? [])] };
    });
    const { at, width, height } = boundsOf(cards);
    const wanted: Point = near
      ? [Math.round(near.x - width / 2), Math.round(near.y - height / 2)]
      : at;
    const [x, y] = freePlace({ at: wanted, width, height }, nodes, "right");
    const places = cards.map(({ id, position }): [string, Point] => [
      id,
      [position[0] + x - at[0], position[1] + y - at[1]],
    ]);
    edit(() => moveNodes(pasted.document, new Map(places)));
    select(pasted.names);
    view.show({ x, y, width, height });
    if (pasted.differing.length) {
      const message = `The copies take this workflow's ${pasted.differing.join(", ")}, unlike their originals.`;
      notifications.show({ color: "yellow", title: "Pasted with other settings", message });
    }
  }

  function copyInto(event: ClipboardEvent) {
    const text = writeClip(selected());
    event.preventDefault();
    event.stopPropagation();
    event.clipboardData?.setData("text/plain", text);
    // If there is no room, an older copy must not be pasted in its place.
    if (!store(storageKey, text)) store(storageKey, null);
  }

  return {
    copyInto,
    copy() {
      // Unlike navigator.clipboard, this works on plain http.
      window.addEventListener("copy", copyInto, true);
      document.execCommand("copy");
      window.removeEventListener("copy", copyInto, true);
    },
    paste(text = readStored(storageKey) ?? "") {
      const clip = readClip(text);
      if (clip) return insert(clip, flow.screenToFlowPosition(pointer()));
      const message = "The clipboard holds no nodes. Select some on a canvas and copy them first.";
      notifications.show({ color: "yellow", title: "Nothing pasted", message });
    },
    duplicate: () => insert(selected()),
  };
}

export type Clipboard = ReturnType<typeof useClipboard>;
