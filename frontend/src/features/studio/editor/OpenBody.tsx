/** While a loop is open, the canvas, the palette and the forms work on its body. */

import { createContext, type ReactNode, use, useEffect, useMemo } from "react";

import type { Check, Problem } from "@/shared/api/types";
import { notifyError } from "@/shared/ui/feedback";
import { isLoop } from "@/shared/ui/nodeTypes";

import { bodyOf, withBody } from "../document/body";
import { effective } from "../document/nodes";
import type { WorkflowDocument } from "../document/types";
import { roundVariables } from "../forms/roundVariables";
import { CheckContext, EditorContext, useEditor, useOpenWorkflow } from "./context";
import { inBody } from "./places";
import { createEditor, type Editor, type EditorState, showing } from "./store";

const BodyContext = createContext<{ loop: string; editor: Editor } | null>(null);

function loopsIn({ nodes }: WorkflowDocument): number {
  return [...(nodes?.values() ?? [])].filter(({ type }) => isLoop(type)).length;
}

/** Edits and undo go to the workflow's own editor. Only the selection is the body's. */
function createBodyEditor(outer: Editor, loop: string): Editor {
  const { document, scope, edit, undo, redo } = outer.getState();
  const inner = createEditor(scope.workspace, { document: bodyOf(document, loop), revision: 0 });
  inner.setState({
    isBody: true,
    undo,
    redo,
    edit: (change, group) =>
      edit(
        (whole) => {
          const body = bodyOf(whole, loop);
          const changed = change(body, scope);
          if (loopsIn(changed) > loopsIn(body)) {
            notifyError(new Error("A loop cannot hold another loop."));
            return whole;
          }
          return changed === body ? whole : withBody(whole, loop, changed);
        },
        group && `${loop} ${group}`,
      ),
  });
  return inner;
}

function follow(inner: Editor, loop: string, now: EditorState, before?: EditorState) {
  if (now.document !== before?.document) {
    const { past, future } = now;
    inner.setState({ ...showing(inner.getState(), bodyOf(now.document, loop)), past, future });
  }
  const path = now.revealed !== before?.revealed && now.revealed && inBody(now.revealed.path, loop);
  if (path) inner.getState().reveal(path);
}

export function BodyProvider({ children }: { children: ReactNode }) {
  const outer = useOpenWorkflow().editor;
  const loop = useEditor(({ openLoop, document }) =>
    openLoop !== null && document.nodes?.has(openLoop) && isLoop(effective(document, openLoop).type)
      ? openLoop
      : null,
  );
  const body = useMemo(
    () => (loop === null ? null : { loop, editor: createBodyEditor(outer, loop) }),
    [outer, loop],
  );
  useEffect(() => {
    if (!body) return;
    follow(body.editor, body.loop, outer.getState());
    return outer.subscribe((now, before) => follow(body.editor, body.loop, now, before));
  }, [outer, body]);
  return <BodyContext value={body}>{children}</BodyContext>;
}

function problemsInBody(problems: Problem[], loop: string): Problem[] {
  return problems.flatMap((problem) => {
    const path = inBody(problem.path, loop);
    const changes = problem.fix?.changes.map((each) => ({
      ...each,
      path: [...(inBody(each.path, loop) ?? [])],
    }));
    const fix = problem.fix && changes ? { ...problem.fix, changes } : null;
    return path ? { ...problem, path: [...path], fix } : [];
  });
}

/** `children` is told which loop is open, if any. */
export function InOpenBody({ children }: { children: (loop: string | null) => ReactNode }) {
  const body = use(BodyContext);
  const open = useOpenWorkflow();
  const verdict = use(CheckContext);
  const type = useEditor(({ document }) => body && effective(document, body.loop).type);
  const inner = useMemo(() => body && { ...open, editor: body.editor }, [open, body]);
  const innerVerdict = useMemo(() => {
    if (!body || !verdict.check) return verdict;
    const { problems, variables } = verdict.check;
    const check: Check = {
      ...verdict.check,
      problems: problemsInBody(problems, body.loop),
      nodes: [],
      parsing: null,
      variables: [
        ...variables.filter(({ node }) => node === null || node === body.loop),
        ...roundVariables(type).map(([name, value]) => ({
          name,
          value,
          origin: "built-in" as const,
        })),
      ].map((variable) => ({ ...variable, node: null })),
    };
    return { ...verdict, check };
  }, [body, verdict, type]);
  return (
    <EditorContext value={inner ?? open}>
      <CheckContext value={innerVerdict}>{children(body?.loop ?? null)}</CheckContext>
    </EditorContext>
  );
}
