"""The routes about people: signing in, users, groups, members, invitations and tokens."""

from django.conf import settings
from django.urls import URLPattern, URLResolver, path
from rest_framework.routers import SimpleRouter

from workspaces.api.account import AccountViewSet
from workspaces.api.groups import GroupNameViewSet, GroupViewSet
from workspaces.api.invitations import InvitationViewSet, SiteInvitationViewSet
from workspaces.api.links import InvitationLinkViewSet, ResetLinkViewSet
from workspaces.api.members import MemberViewSet
from workspaces.api.services import ServiceViewSet
from workspaces.api.session import SessionView
from workspaces.api.tokens import ServiceTokenViewSet, TokenViewSet
from workspaces.api.users import UserViewSet
from workspaces.people import oidc

_site = SimpleRouter(use_regex_path=False)
_site.register("account", AccountViewSet, "account")
_site.register("groups", GroupViewSet, "group")
_site.register("group-names", GroupNameViewSet, "group-name")
_site.register("invitation", InvitationLinkViewSet, "invitation-link")
_site.register("password-reset", ResetLinkViewSet, "reset-link")
_site.register("site-invitations", SiteInvitationViewSet, "site-invitation")
_site.register("tokens", TokenViewSet, "token")
_site.register("users", UserViewSet, "user")

_workspace = SimpleRouter(use_regex_path=False)
_workspace.register("invitations", InvitationViewSet, "invitation")
_workspace.register("members", MemberViewSet, "member")
_workspace.register("services", ServiceViewSet, "service")
_workspace.register("service-tokens", ServiceTokenViewSet, "service-token")

of_the_site = [
    *_site.urls,
    path(
        "session/", SessionView.as_view({"get": "retrieve", "post": "create", "delete": "destroy"})
    ),
    path("session/oidc/", SessionView.as_view({"post": "through_provider"})),
]
of_a_workspace = _workspace.urls
# Outside the API, from the root. This is the only URL of allauth's, which finds it by its name.
pages: list[URLPattern | URLResolver] = [
    path(
        "oidc/callback/",
        oidc.callback,
        {"provider_id": settings.OIDC_PROVIDER_ID},
        name="openid_connect_callback",
    )
]
