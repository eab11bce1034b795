"""Limits on wrong passwords and links. They are counted in the store, which processes share."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from ipaddress import ip_network

from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from workspaces.models import Guess, User
from workspaces.people.admins import one_at_a_time
from workspaces.refusals import Refusal

WINDOW = timedelta(minutes=15)
FOR_AN_ACCOUNT = 10
FROM_AN_ADDRESS = 50


class TooManyGuesses(Refusal):
    def __init__(self, wait: timedelta) -> None:
        self.seconds = math.ceil(wait.total_seconds())
        minutes = math.ceil(self.seconds / 60)
        words = "a minute" if minutes == 1 else f"{minutes} minutes"
        super().__init__("too_many_attempts", f"Too many failed attempts. Try again in {words}.")


@contextmanager
def limited(request: HttpRequest, now: datetime, account: User | str = "") -> Iterator[None]:
    """Counts a failure if the block raises. Use it outside any transaction.

    The guess is counted first and taken back after, so that guesses sent at once gain nothing.
    """
    guess = Guess(account=_account_key(account), address=_address_key(request), at=now)
    with one_at_a_time():
        Guess.objects.filter(at__lte=now - WINDOW).delete()
        recent = Guess.objects.order_by("-at").values_list("at", flat=True)
        blocking = list(recent.filter(address=guess.address)[FROM_AN_ADDRESS - 1 : FROM_AN_ADDRESS])
        if account:
            blocking += recent.filter(account=guess.account)[FOR_AN_ACCOUNT - 1 : FOR_AN_ACCOUNT]
        if blocking:
            raise TooManyGuesses(max(blocking) + WINDOW - now)
        guess.save()
    yield
    guess.delete()


def forgive(user: User) -> None:
    Guess.objects.filter(account=_account_key(user)).delete()


def _account_key(account: User | str) -> str:
    # A name that nobody has is limited too, or the limit would tell which names exist.
    return _keyed((account if isinstance(account, str) else account.username).upper())


def _address_key(request: HttpRequest) -> str:
    address = request.META.get("REMOTE_ADDR", "")
    # One IPv6 subscriber has a whole network.
    return _keyed(str(ip_network((address, 64), strict=False)) if ":" in address else address)


def _keyed(text: str) -> str:
    return salted_hmac("tidewheel.guesses", text, algorithm="sha256").hexdigest()
