import os

from tidewheel.settings import *  # noqa: F403
from tidewheel.settings import POSTGRESQL_OPTIONS, SQLITE, env

SECRET_KEY = "only-for-tests"
REDIS_URL = ""
CHANNEL_LAYERS = {"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

# Set by `tests.support.store`. SQLite is a real file, as in use, so that threads can share it.
_store = os.environ["TEST_STORE"]
DATABASES = {
    "default": env.db_url_config(_store) | {"OPTIONS": POSTGRESQL_OPTIONS}
    if "://" in _store
    else {**SQLITE, "NAME": _store, "TEST": {"NAME": _store}}
}
