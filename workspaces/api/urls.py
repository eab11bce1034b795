"""The routes about people: signing in, users and members."""

from django.urls import URLPattern, URLResolver, path
from rest_framework.routers import SimpleRouter

from workspaces.api.members import MemberViewSet
from workspaces.api.session import SessionView
from workspaces.api.users import UserViewSet

_site = SimpleRouter(use_regex_path=False)
_site.register("users", UserViewSet, "user")

_workspace = SimpleRouter(use_regex_path=False)
_workspace.register("members", MemberViewSet, "member")

of_the_site = [*_site.urls, path("session/", SessionView.as_view())]
of_a_workspace = _workspace.urls
# Outside the API, from the root.
pages: list[URLPattern | URLResolver] = []
