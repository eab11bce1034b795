import type { Instance } from "@/shared/api/types";

export type LiveMessage =
  | { type: "ready" | "refresh" | "access" | "alerts" | "ping"; pause_ms?: number }
  | { type: "instances" | "test_instances"; instances: Instance[]; pause_ms?: number }
  | { type: "workflows"; workflows: number[] }
  | { type: "logs"; attempts: number[] };

export interface SocketEvents {
  onMessage(message: LiveMessage): void;
  onLost(): void;
}

// The server pings every 15 s. A connection can die without ever closing.
const SILENCE_MS = 40_000;
const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 10_000;

/** Keeps a websocket open until the returned function is called. */
export function keepConnected(url: string, events: SocketEvents): () => void {
  let socket: WebSocket;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let failures = 0;

  function after(milliseconds: number, action: () => void) {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  }

  function close() {
    clearTimeout(timer);
    socket.onmessage = socket.onclose = null;
    // Browsers report an error when a socket is closed during its handshake.
    const closing = socket;
    if (closing.readyState === WebSocket.CONNECTING) closing.onopen = () => closing.close();
    else closing.close();
  }

  function retry() {
    close();
    events.onLost();
    const wait = Math.min(FIRST_RETRY_MS * 2 ** failures++, LONGEST_RETRY_MS);
    // Jitter, so that open pages do not all return to a restarted server at once.
    after(wait * (0.5 + Math.random() / 2), open);
  }

  function open() {
    socket = new WebSocket(url);
    socket.onclose = retry;
    socket.onmessage = ({ data }: MessageEvent<string>) => {
      failures = 0;
      after(SILENCE_MS, retry);
      events.onMessage(JSON.parse(data) as LiveMessage);
    };
    after(SILENCE_MS, retry);
  }

  open();
  return close;
}
