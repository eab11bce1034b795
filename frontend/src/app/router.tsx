import { createBrowserRouter, Navigate } from "react-router";

import { Loading } from "@/shared/ui/feedback";

import { Crashed, NotFound } from "./ErrorPages";
import { SignedIn } from "./SignedIn";
import { Home, WorkspaceShell } from "./WorkspaceShell";

export const router = createBrowserRouter([
  {
    ErrorBoundary: Crashed,
    HydrateFallback: Loading,
    children: [
      { path: "invitation", lazy: () => import("@/features/auth/InvitationPage") },
      { path: "reset-password", lazy: () => import("@/features/auth/ResetPasswordPage") },
    ],
  },
  {
    Component: SignedIn,
    ErrorBoundary: Crashed,
    HydrateFallback: Loading,
    children: [
      { index: true, Component: Home },
      { path: "sign-in", element: <Navigate to="/" replace /> },
      { path: "account", lazy: () => import("./AccountPage") },
      {
        path: "w/:workspaceId",
        Component: WorkspaceShell,
        children: [
          { index: true, element: <Navigate to="studio" replace /> },
          { path: "studio", lazy: () => import("@/features/studio/StudioHome") },
          { path: "studio/lineage", lazy: () => import("@/features/studio/lineage/LineagePage") },
          { path: "studio/reviews", lazy: () => import("@/features/studio/reviews/ReviewsPage") },
          { path: "studio/:workflowId", lazy: () => import("@/features/studio/WorkflowPage") },
          {
            path: "operations",
            lazy: () => import("@/features/operations/OperationsLayout"),
            children: [
              { index: true, lazy: () => import("@/features/operations/overview/OverviewPage") },
              {
                path: "instances",
                lazy: () => import("@/features/operations/instances/InstancesPage"),
              },
              {
                path: "instances/:instanceId/graph",
                lazy: () => import("@/features/operations/graph/AroundPage"),
              },
              { path: "grid", lazy: () => import("@/features/operations/grid/GridPage") },
              {
                path: "timeline",
                lazy: () => import("@/features/operations/timeline/TimelinePage"),
              },
              {
                path: "deadlines",
                lazy: () => import("@/features/operations/deadlines/DeadlinesPage"),
              },
              { path: "alerts", lazy: () => import("@/features/operations/alerts/AlertsPage") },
              { path: "nodes", lazy: () => import("@/features/operations/nodes/NodesPage") },
              { path: "graph", lazy: () => import("@/features/operations/graph/GraphPage") },
              {
                path: "backfills",
                lazy: () => import("@/features/operations/backfills/BackfillsPage"),
              },
              {
                path: "backfills/:backfillId",
                lazy: () => import("@/features/operations/backfills/BackfillPage"),
              },
            ],
          },
          { path: "settings/:section?", lazy: () => import("@/features/settings/SettingsPage") },
          { path: "*", Component: NotFound },
        ],
      },
      { path: "*", Component: NotFound },
    ],
  },
]);
