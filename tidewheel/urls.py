from django.urls import include, path, re_path
from drf_spectacular.views import SpectacularJSONAPIView
from rest_framework.routers import SimpleRouter

from operations_center.api.actions import ActionViewSet
from operations_center.api.alert_settings import AddressView, ChannelViewSet, RuleViewSet
from operations_center.api.alerts import AlertViewSet
from operations_center.api.backfills import BackfillViewSet
from operations_center.api.calendars import CalendarGridView, CalendarViewSet, CountryViewSet
from operations_center.api.deadlines import DeadlinesView
from operations_center.api.instance_graph import InstanceGraphView
from operations_center.api.instance_grid import InstanceGridView
from operations_center.api.instances import InstanceViewSet
from operations_center.api.logs import AttemptViewSet
from operations_center.api.measurements import InstanceMeasurementsViewSet, NodeMeasurementsViewSet
from operations_center.api.node_modes import NodeModeViewSet
from operations_center.api.overview import OverviewView, OwnersView
from operations_center.api.resource_groups import (
    ContainmentView,
    ResourceGroupViewSet,
    UsableGroupViewSet,
)
from operations_center.api.test_runs import TestRunViewSet
from operations_center.api.webhook_runs import WebhookRunViewSet
from operations_center.api.webhooks import WebhookViewSet
from studio.api.audit import AuditViewSet, SiteAuditViewSet
from studio.api.connections import ConnectionViewSet
from studio.api.lineage import LineageViewSet
from studio.api.nodes import NodeViewSet
from studio.api.previews import PreviewViewSet
from studio.api.reviews import ReviewViewSet
from studio.api.search import SearchViewSet
from studio.api.secrets import SecretViewSet
from studio.api.sharing import SharedNodeViewSet, ShareViewSet
from studio.api.trials import TryViewSet
from studio.api.versions import VersionViewSet
from studio.api.workflows import WorkflowViewSet
from studio.api.workspaces import TimeZonesView, WorkspacesViewSet
from tidewheel import errors, pages
from workspaces.api import urls as people

site = SimpleRouter(use_regex_path=False)
site.register("resource-groups", ResourceGroupViewSet, "resource-group")
site.register("audit", SiteAuditViewSet, "site-audit")
site.register("workspaces", WorkspacesViewSet, "workspace")
site.register("countries", CountryViewSet, "country")
site.register("webhook-runs", WebhookRunViewSet, "webhook-run")

workspace = SimpleRouter(use_regex_path=False)
workspace.register("connections", ConnectionViewSet, "connection")
workspace.register("secrets", SecretViewSet, "secret")
workspace.register("resource-groups", UsableGroupViewSet, "usable-group")
workspace.register("shares", ShareViewSet, "share")
workspace.register("shared-nodes", SharedNodeViewSet, "shared-node")
workspace.register("audit", AuditViewSet, "audit")
workspace.register("reviews", ReviewViewSet, "review")
workspace.register("workflows", WorkflowViewSet, "workflow")
workspace.register("workflows", VersionViewSet, "version")
workspace.register("workflows", PreviewViewSet, "preview")
workspace.register("try", TryViewSet, "try")
workspace.register("test-runs", TestRunViewSet, "test-run")
workspace.register("nodes", NodeViewSet, "node")
workspace.register("nodes", NodeModeViewSet, "node-mode")
workspace.register("lineage", LineageViewSet, "lineage")
workspace.register("search", SearchViewSet, "search")
workspace.register("instances", InstanceViewSet, "instance")
workspace.register("instance-grid", InstanceGridView, "instance-grid")
workspace.register("actions", ActionViewSet, "action")
workspace.register("attempts", AttemptViewSet, "attempt")
workspace.register("backfills", BackfillViewSet, "backfill")
workspace.register("instances", InstanceMeasurementsViewSet, "instance-measurements")
workspace.register("nodes", NodeMeasurementsViewSet, "node-measurements")
workspace.register("alerts", AlertViewSet, "alert")
workspace.register("alert-rules", RuleViewSet, "alert-rule")
workspace.register("channels", ChannelViewSet, "channel")
workspace.register("calendars", CalendarViewSet, "calendar")
workspace.register("webhooks", WebhookViewSet, "webhook")

in_a_workspace = [
    *people.of_a_workspace,
    *workspace.urls,
    path("instance-graph/", InstanceGraphView.as_view({"get": "retrieve"})),
    path("overview/", OverviewView.as_view({"get": "retrieve"})),
    path("deadlines/", DeadlinesView.as_view({"get": "retrieve"})),
    path("calendar-grid/", CalendarGridView.as_view({"get": "retrieve"})),
    path("owners/", OwnersView.as_view({"get": "retrieve"})),
]
api = [
    *people.of_the_site,
    *site.urls,
    path("schema/", SpectacularJSONAPIView.as_view()),
    path("alert-address/", AddressView.as_view({"get": "retrieve", "put": "update"})),
    path("containment/", ContainmentView.as_view()),
    path("time-zones/", TimeZonesView.as_view()),
    path("workspaces/<int:workspace_id>/", include(in_a_workspace)),
]
urlpatterns = [
    path("api/v1/", include(api)),
    *people.pages,
    re_path(r"^api/docs/?$", pages.api_docs),
    re_path(r"^(?!api/|static/|ws/)", pages.app),
]

handler400 = errors.bad_request
handler404 = errors.not_found
handler500 = errors.server_error
