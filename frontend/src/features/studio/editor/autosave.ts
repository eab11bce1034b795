/** Keeping an editor and the server's draft in step, one request at a time. */

import { ApiError, type Path } from "@/shared/api/errors";

import { type Editor, isDirty, type Revision } from "./store";

export interface Server {
  save: (draft: Revision) => Promise<Revision & { withheld: Path[] }>;
  load: () => Promise<Revision>;
}

const PAUSE_MS = 600;
const RETRY_MS = 3000;

/** Whether the same request may succeed later. That includes signing in again. */
export function isPassing(error: Error): boolean {
  return (
    error instanceof ApiError && (error.status === 0 || error.status === 401 || error.status >= 500)
  );
}

export function createAutosave(editor: Editor, server: Server) {
  let queue: Promise<unknown> = Promise.resolve();
  let timer: ReturnType<typeof setTimeout> | undefined;
  let running = false;

  // In turn, so that our own save is never received as someone else's.
  function inTurn(task: () => Promise<void>): Promise<void> {
    const done = queue.then(task);
    queue = done.catch(() => undefined);
    return done;
  }

  async function send(evenUnchanged: boolean) {
    for (let again = evenUnchanged; again || isDirty(editor.getState());) {
      const { document, base, sent = document } = editor.getState();
      editor.setState({ sent });
      try {
        editor
          .getState()
          .acknowledge(document, await server.save({ document, revision: base.revision }));
        return;
      } catch (error) {
        if (!(error instanceof ApiError && error.code === "conflict")) throw error;
        editor.getState().receive(await server.load());
        editor.setState({ saveError: null });
        again = evenUnchanged;
      }
    }
  }

  function later(milliseconds: number) {
    clearTimeout(timer);
    if (running) timer = setTimeout(() => void save().catch(() => undefined), milliseconds);
  }

  /** Saving an unchanged draft still brings its parsed edges up to date. */
  function save({ evenUnchanged = false } = {}): Promise<void> {
    clearTimeout(timer);
    return inTurn(() => send(evenUnchanged)).catch((error: Error) => {
      editor.setState({ saveError: error });
      if (isPassing(error)) later(RETRY_MS);
      throw error;
    });
  }

  return {
    save,
    /** Takes a draft that came by another way, such as a colleague's save. */
    receive: (draft: Revision) => inTurn(() => Promise.resolve(editor.getState().receive(draft))),
    /** Saves after each pause in editing, until the returned function is called. */
    start() {
      running = true;
      if (isDirty(editor.getState())) later(0);
      const unsubscribe = editor.subscribe((state, before) => {
        if (state.document !== before.document && isDirty(state)) later(PAUSE_MS);
      });
      return () => {
        running = false;
        unsubscribe();
        save().catch(() => undefined);
      };
    },
  };
}

export type Autosave = ReturnType<typeof createAutosave>;
