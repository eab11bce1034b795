/** Short names for the types that `npm run generate` makes from the OpenAPI schema. */

import type { components } from "./schema.gen";

type Schemas = components["schemas"];

export type User = Schemas["User"];
// What a request may leave out, an answer always has.
export type Workspace = Required<Schemas["Workspace"]>;
export type Permission = Workspace["permissions"][number];
export type Role = Workspace["roles"][number];
export type Member = Schemas["Member"];
export type Connection = Schemas["Connection"];
export type Secret = Schemas["Secret"];
export type NodeChoice = Schemas["SharedNode"];
export type Share = Schemas["Share"];
export type AuditEntry = Schemas["AuditEntry"];
export type Review = Schemas["Review"];
export type ResourceGroup = Schemas["ResourceGroup"];

export type Workflow = Schemas["Workflow"];
export type WorkflowDetail = Schemas["WorkflowDetail"];
export type NodeType = Schemas["Node"]["type"];
export type Language = Extract<NodeType, "shell" | "python" | "sql">;
export type Check = Schemas["Check"];
export type Problem = Schemas["Problem"];
export type ScheduleInfo = Schemas["ScheduleInfo"];
export type NodeLineage = Schemas["NodeLineage"];
export type SearchHit = Schemas["SearchHit"];
export type PublishPreview = Schemas["PublishPreview"];
export type PublishRequest = Schemas["PublishRequest"];

export type Instance = Schemas["Instance"];
export type State = Instance["state"];
export type Kind = Instance["kind"];
export type InstanceDetail = Schemas["InstanceDetail"];
export type InstanceLink = Schemas["Link"];
export type InstanceGraph = Schemas["InstanceGraph"];
export type Neighbourhood = Schemas["Neighbourhood"];
export type RootCause = Schemas["RootCause"];
export type Overview = Schemas["Overview"];
export type GridRow = Schemas["GridRow"];
export type PublishedNode = Schemas["Node"];
export type ActionRequest = Schemas["ActionRequest"];
export type Verb = ActionRequest["action"];
export type ActionPlan = Schemas["ActionPlan"];
export type Attempt = Schemas["Attempt"];
export type Sample = Schemas["Sample"];
export type Report = Schemas["Report"];
export type Round = Schemas["Round"];
export type Backfill = Schemas["Backfill"];
export type BackfillDetail = Schemas["BackfillDetail"];
export type BackfillPreview = Schemas["BackfillPreview"];
export type BackfillRequest = Schemas["NewBackfillRequest"];

export type Difference = Schemas["Difference"];
export type InstanceSpan = Schemas["InstanceSpan"];
export type ListedVersion = Schemas["ListedVersion"];
export type Preview = Schemas["Preview"];
export type InstancePreview = Schemas["InstancePreview"];
export type TestPlan = Schemas["TestPlan"];
export type TestRequest = Schemas["NewTestRunRequest"];
export type TestRun = Schemas["TestRunDetail"];
