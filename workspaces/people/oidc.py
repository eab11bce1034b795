"""OpenID Connect. allauth speaks the protocol; which user an identity is gets decided here."""

import logging
from typing import Any, NoReturn

from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter, get_adapter
from allauth.socialaccount.providers.base import AuthError
from allauth.socialaccount.providers.openid_connect import views
from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from workspaces.people import guesses, identities, sessions
from workspaces.refusals import Conflict, Refusal

logger = logging.getLogger(__name__)

# The provider is away, or its answer is not what the protocol says.
_PROVIDER_FAULTS = (OSError, ValueError, KeyError, TypeError, AttributeError)


def begin(request: HttpRequest, next_path: str, **purpose: object) -> str:
    """The provider's URL to go to. `purpose` waits in the session until the browser is back."""
    if not settings.OIDC_ISSUER:
        raise Conflict("no_provider", "Single sign-on is not set up on this server.")
    provider = get_adapter().get_provider(request, settings.OIDC_PROVIDER_ID)
    try:
        return str(provider.redirect(request, "login", next_path, purpose, auth_params={}).url)
    except _PROVIDER_FAULTS as error:
        logger.warning("The OpenID provider cannot be used: %r", error)
        raise Conflict(
            "provider_failed", f"The provider of {settings.OIDC_NAME} cannot be reached. Try again."
        ) from None


@require_GET
@never_cache
def callback(request: HttpRequest, provider_id: str) -> HttpResponse:
    try:
        with guesses.limited(request, timezone.now()):
            return _complete(request, provider_id)
    except Refusal as refusal:
        # Only a code, which the page puts into words, so that a link cannot make it say anything.
        page = "/account" if request.user.is_authenticated else "/sign-in"
        return HttpResponseRedirect(f"{page}?error={refusal.code}")


def _complete(request: HttpRequest, provider_id: str) -> HttpResponse:
    try:
        if not settings.OIDC_ISSUER:
            raise identities.Refused("provider_failed")
        try:
            response: HttpResponse = views.callback(request, provider_id)
        except _PROVIDER_FAULTS as error:
            logger.warning("The OpenID provider's answer cannot be used: %r", error)
            raise identities.Refused("provider_failed") from None
    except Refusal as refusal:
        sessions.record_failure(getattr(refusal, "user", None), "oidc", refusal.code)
        raise
    return response


class Adapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    """Ends allauth's flow before its own pages, sign-up and matching by email."""

    def pre_social_login(self, request: HttpRequest, sociallogin: Any) -> NoReturn:
        purpose = sociallogin.state["data"]
        next_path = sociallogin.state["next"]
        if "connect" in purpose:
            identities.connect(request, sociallogin.account, purpose["connect"])
        elif joined := identities.sign_in(
            request, sociallogin.account, purpose.get("invitation"), timezone.now()
        ):
            next_path = f"/w/{joined.pk}"
        raise ImmediateHttpResponse(HttpResponseRedirect(next_path))

    def on_authentication_error(
        self,
        request: HttpRequest,
        provider: Any,
        error: str | None = None,
        exception: Exception | None = None,
        extra_context: Any = None,
    ) -> NoReturn:
        if error == AuthError.CANCELLED:
            raise identities.Refused("cancelled")
        if "state" not in extra_context:
            raise identities.Refused("stale")
        cause = exception or request.GET.get("error", "")[:100]
        logger.warning("The OpenID provider did not sign someone in: %r", cause)
        raise identities.Refused("provider_failed")
