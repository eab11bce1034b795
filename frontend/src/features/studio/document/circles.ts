/** Which upstreams a form must refuse, when what it sets goes to several nodes. */

import { circleRefusal, type DocumentEdge, reachedFrom } from "./edges";

/** Why `targets` cannot all wait for `source`, if they cannot. */
export function upstreamRefusal(edges: DocumentEdge[], source: string, targets: readonly string[]) {
  if (targets.includes(source)) {
    return `${source} would get this upstream too, and wait for itself. Select the other nodes and add it to them.`;
  }
  const above = reachedFrom(edges, [source], "upstream");
  const target = targets.find((name) => above.has(name));
  return target === undefined ? null : circleRefusal(edges, source, target);
}
