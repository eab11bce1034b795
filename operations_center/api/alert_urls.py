from django.urls import URLPattern, URLResolver, path
from rest_framework.routers import SimpleRouter

from operations_center.api.alert_settings import AddressView, ChannelViewSet, RuleViewSet
from operations_center.api.alerts import AlertViewSet

_router = SimpleRouter(use_regex_path=False)
_router.register("alerts", AlertViewSet, "alert")
_router.register("alert-rules", RuleViewSet, "alert-rule")
_router.register("channels", ChannelViewSet, "channel")

of_the_site: list[URLPattern | URLResolver] = [
    path("alert-address/", AddressView.as_view({"get": "retrieve", "put": "update"}))
]
of_a_workspace: list[URLPattern | URLResolver] = [*_router.urls]
