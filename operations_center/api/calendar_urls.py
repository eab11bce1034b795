"""The routes of calendars and webhooks."""

from django.urls import URLPattern, URLResolver, path
from rest_framework.routers import SimpleRouter

from operations_center.api.calendars import CalendarGridView, CalendarViewSet, CountryViewSet
from operations_center.api.webhook_runs import WebhookRunViewSet
from operations_center.api.webhooks import WebhookViewSet

_site = SimpleRouter(use_regex_path=False)
_site.register("countries", CountryViewSet, "country")
_site.register("webhook-runs", WebhookRunViewSet, "webhook-run")

_workspace = SimpleRouter(use_regex_path=False)
_workspace.register("calendars", CalendarViewSet, "calendar")
_workspace.register("webhooks", WebhookViewSet, "webhook")

of_the_site: list[URLPattern | URLResolver] = _site.urls
of_a_workspace: list[URLPattern | URLResolver] = [
    *_workspace.urls,
    path("calendar-grid/", CalendarGridView.as_view({"get": "retrieve"})),
]
