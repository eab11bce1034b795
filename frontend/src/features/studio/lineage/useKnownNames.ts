import { useQuery } from "@tanstack/react-query";

import type { KnownNames } from "@/shared/code/completions";
import { useWorkspace } from "@/shared/workspace/context";

import { useCheck } from "../editor/context";
import { lineageQuery } from "./api";

/** What the code editor offers in this node. */
export function useKnownNames(name: string, isSql: boolean): KnownNames {
  const { data = [] } = useQuery({ ...lineageQuery(useWorkspace().id, false), enabled: isSql });
  const variables = useCheck()?.variables ?? [];
  return {
    variables: () => variables.filter(({ node }) => node === null || node === name),
    tables: () => (isSql ? data.flatMap(({ reads, writes }) => [...reads, ...writes]) : []),
  };
}
