"""Believing what trusted proxies say about a request, and nobody else."""

from collections.abc import Callable
from ipaddress import IPv4Address, IPv6Address, ip_address

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase

Address = IPv4Address | IPv6Address


def see_through_proxies(
    get_response: Callable[[HttpRequest], HttpResponseBase],
) -> Callable[[HttpRequest], HttpResponseBase]:
    """Middleware that puts the client's address in REMOTE_ADDR."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        peer = _parsed(request.META.get("REMOTE_ADDR", ""))
        if peer is None or not _is_trusted(peer):
            request.META.pop("HTTP_X_FORWARDED_PROTO", None)
        if peer is not None:
            hops = request.META.get("HTTP_X_FORWARDED_FOR", "").split(",")
            request.META["REMOTE_ADDR"] = str(_client(peer, hops))
        return get_response(request)

    return middleware


def _client(peer: Address, hops: list[str]) -> Address:
    # Each proxy adds its own peer at the end. Whatever is further left, the client wrote.
    while _is_trusted(peer) and hops and (before := _parsed(hops.pop())):
        peer = before
    return peer


def _is_trusted(address: Address) -> bool:
    return any(address in network for network in settings.TRUSTED_PROXIES)


def _parsed(text: str) -> Address | None:
    try:
        address = ip_address(text.strip())
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
