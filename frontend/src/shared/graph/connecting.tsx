/** Drawing an edge, and saying why one is refused. */

import { Alert } from "@mantine/core";
import { notifications } from "@mantine/notifications";
import {
  type ConnectionState,
  type FinalConnectionState,
  Panel,
  type ReactFlowProps,
  useConnection,
} from "@xyflow/react";

import { HANDLES, type Link } from "./model";

export interface Connecting {
  /** Why this link may not be drawn, or null if it may. */
  refusal: (link: Link) => string | null;
  onConnect: (link: Link) => void;
}

function toLink(connection: { source: string; target: string; sourceHandle?: string | null }) {
  const { source, target, sourceHandle } = connection;
  return { source, target, branch: HANDLES.branchOf(sourceHandle) };
}

function refusalOf(connection: ConnectionState | FinalConnectionState, { refusal }: Connecting) {
  const { fromHandle, toHandle } = connection;
  if (!fromHandle || toHandle?.id !== HANDLES.in) return null;
  const { nodeId: source, id: sourceHandle } = fromHandle;
  return refusal(toLink({ source, sourceHandle, target: toHandle.nodeId }));
}

export function connectionProps(connecting: Connecting) {
  return {
    isValidConnection: (connection) => !connecting.refusal(toLink(connection)),
    onConnect: (connection) => connecting.onConnect(toLink(connection)),
    onConnectEnd(_, connection) {
      // The reason stays for a moment, in case it went by unread.
      const message = refusalOf(connection, connecting);
      if (message) notifications.show({ color: "red", title: "Edge not drawn", message });
    },
  } satisfies ReactFlowProps;
}

/** Says, while an edge is being drawn, why it cannot end where it is. */
export function Refusal({ connecting }: { connecting: Connecting }) {
  const refusal = useConnection((connection) => refusalOf(connection, connecting));
  return (
    refusal && (
      <Panel position="top-center" style={{ pointerEvents: "none", zIndex: 6 }}>
        <Alert color="red" variant="filled">
          {refusal}
        </Alert>
      </Panel>
    )
  );
}
