"""Encryption of what is stored but must not be read from a backup."""

from base64 import urlsafe_b64encode
from collections.abc import Sequence
from functools import lru_cache

from cryptography.fernet import Fernet, InvalidToken, MultiFernet
from django.conf import settings
from django.utils.crypto import salted_hmac


class WrongKey(Exception):
    pass


@lru_cache(maxsize=4)
def _cipher_of(*keys: str) -> MultiFernet:
    derived = (salted_hmac("tidewheel.encryption", "", key, algorithm="sha256") for key in keys)
    return MultiFernet([Fernet(urlsafe_b64encode(each.digest())) for each in derived])


def _cipher() -> MultiFernet:
    return _cipher_of(settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS)


def opens(token: str, keys: Sequence[str]) -> bool:
    """For keys other than the ones in force."""
    try:
        return bool(keys) and _cipher_of(*keys).decrypt(token) is not None
    except InvalidToken:
        return False


def encrypt(text: str) -> str:
    return _cipher().encrypt(text.encode()).decode()


def decrypt(token: str) -> str:
    try:
        return _cipher().decrypt(token).decode()
    except InvalidToken:
        raise WrongKey from None
