type Query = Record<string, string | number | null | undefined>;

function page(workspace: number, path: string, query: Query = {}): string {
  const search = new URLSearchParams();
  for (const [key, value] of Object.entries(query)) {
    if (value != null) search.set(key, String(value));
  }
  return `/w/${workspace}/${path}${search.size ? `?${search}` : ""}`;
}

/** Features link to each other through these, since they cannot import each other. */
export const paths = {
  studio: (workspace: number, query?: Query) => page(workspace, "studio", query),
  workflow: (workspace: number, id: number, query?: Query) =>
    page(workspace, `studio/${id}`, query),
  reviews: (workspace: number, query?: Query) => page(workspace, "studio/reviews", query),
  lineage: (workspace: number, query?: Query) => page(workspace, "studio/lineage", query),
  overview: (workspace: number, query?: Query) => page(workspace, "operations", query),
  instances: (workspace: number, query?: Query) => page(workspace, "operations/instances", query),
  around: (workspace: number, id: number) =>
    page(workspace, `operations/instances/${id}/graph`, { instance: id }),
  grid: (workspace: number, query?: Query) => page(workspace, "operations/grid", query),
  timeline: (workspace: number, query?: Query) => page(workspace, "operations/timeline", query),
  deadlines: (workspace: number, query?: Query) => page(workspace, "operations/deadlines", query),
  alerts: (workspace: number, query?: Query) => page(workspace, "operations/alerts", query),
  nodes: (workspace: number, query?: Query) => page(workspace, "operations/nodes", query),
  graph: (workspace: number, query?: Query) => page(workspace, "operations/graph", query),
  backfills: (workspace: number, query?: Query) => page(workspace, "operations/backfills", query),
  backfill: (workspace: number, id: number) => page(workspace, `operations/backfills/${id}`),
  settings: (workspace: number, section?: string) =>
    page(workspace, section ? `settings/${section}` : "settings"),
};
