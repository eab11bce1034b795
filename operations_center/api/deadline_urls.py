from django.urls import URLPattern, URLResolver, path

from operations_center.api.deadlines import DeadlinesView

of_the_site: list[URLPattern | URLResolver] = []
of_a_workspace: list[URLPattern | URLResolver] = [
    path("deadlines/", DeadlinesView.as_view({"get": "retrieve"}))
]
