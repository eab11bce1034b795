import { lazy, Suspense } from "react";

import { Loading } from "@/shared/ui/feedback";

import type { CodeEditorProps } from "./CodeMirror";

const CodeMirror = lazy(() => import("./CodeMirror"));

/** CodeMirror is large, so it is fetched when code is first shown. */
export function CodeEditor({ height, ...props }: CodeEditorProps & { height: number | string }) {
  return (
    <div style={{ height }}>
      <Suspense fallback={<Loading />}>
        <CodeMirror {...props} />
      </Suspense>
    </div>
  );
}
