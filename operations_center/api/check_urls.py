from django.urls import URLPattern, URLResolver
from rest_framework.routers import SimpleRouter

from operations_center.api.measurements import InstanceMeasurementsViewSet, NodeMeasurementsViewSet

_router = SimpleRouter(use_regex_path=False)
_router.register("instances", InstanceMeasurementsViewSet, "instance-measurements")
_router.register("nodes", NodeMeasurementsViewSet, "node-measurements")

of_the_site: list[URLPattern | URLResolver] = []
of_a_workspace: list[URLPattern | URLResolver] = [*_router.urls]
