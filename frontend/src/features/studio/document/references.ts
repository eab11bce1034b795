import type { Scope } from "./types";

/** Splits `[[workspace/]workflow/]node[.member]`, where the member is a branch or an output. */
export function parseReference(reference: string) {
  const [path = "", member] = reference.split(".");
  const [node = "", workflow, workspace] = path.split("/").reverse();
  return { path, node, workflow, workspace, member };
}

export function withMember(path: string, member: string | null | undefined): string {
  return member == null ? path : `${path}.${member}`;
}

/** The shortest path to the node: its bare name when it is in this document. */
export function shortPath(reference: string, scope: Scope): string {
  const { path, node, workflow, workspace } = parseReference(reference);
  if (workspace !== undefined && workspace !== scope.workspace) return path;
  return workflow === undefined || workflow === scope.workflow ? node : `${workflow}/${node}`;
}

export function isExternal(path: string): boolean {
  return path.includes("/");
}
