"""Settings, all from the environment. `docs/settings.md` lists them."""

import hashlib
import ipaddress
import os
import sys
from pathlib import Path
from typing import Any

import environ

from orchestration.spec.limits import MAX_FILE_BYTES
from tidewheel import data_folder, environment

env = environ.Env()
for _mistake in environment.fatal_mistakes(os.environ):
    sys.exit(f"{_mistake.message} {_mistake.fix}")

DATA_DIR = data_folder.location()
DEMO_DIR = Path(env.str("TIDEWHEEL_DEMO_DIR", "") or DATA_DIR).absolute()
APP_DIR = Path(__file__).parent / "app"
SECRET_KEY = data_folder.secret_key()
SECRET_KEY_FALLBACKS = data_folder.old_secret_keys()
REDIS_URL = env.str("REDIS_URL", "")
PUBLIC_URL = env.str("TIDEWHEEL_PUBLIC_URL", "").strip().rstrip("/")
METRICS_TOKEN = os.environ.get("TIDEWHEEL_METRICS_TOKEN", "").strip()

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "allauth",
    "allauth.account",
    "allauth.socialaccount",
    "allauth.socialaccount.providers.openid_connect",
    "rest_framework",
    "drf_spectacular",
    "workspaces",
    "orchestration",
    "studio",
    "operations_center",
]
MIDDLEWARE = [
    "tidewheel.proxy.see_through_proxies",
    "tidewheel.probes.answer_first",
    "django.middleware.security.SecurityMiddleware",
    "csp.middleware.CSPMiddleware",
    "tidewheel.pages.FrontendFiles",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "workspaces.audit.remember_request",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
ROOT_URLCONF = "tidewheel.urls"
APPEND_SLASH = False
STATIC_URL = "/static/"

SQLITE = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": DATA_DIR / "tidewheel.sqlite3",
    "OPTIONS": {
        # A deferred transaction that later writes fails at once instead of waiting its turn.
        "transaction_mode": "IMMEDIATE",
        "timeout": 60,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    },
}
POSTGRESQL_OPTIONS = {
    # A process that is paused inside a transaction must not keep the engine's lock.
    "options": "-c idle_in_transaction_session_timeout=15s -c jit=off"
    # The default is for spinning disks, and makes it read a million rows to find ten thousand.
    " -c random_page_cost=1.1",
    "connect_timeout": 5,
    # Only the engine's steps prepare statements.
    "prepare_threshold": 1,
}
DATABASES: dict[str, Any] = {"default": SQLITE}
if env.str("DATABASE_URL", ""):
    _database = env.db("DATABASE_URL")
    DATABASES["default"] = _database | {
        "OPTIONS": POSTGRESQL_OPTIONS | _database.get("OPTIONS", {})
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

CHANNEL_LAYERS: dict[str, Any] = {
    "default": {"BACKEND": "channels.layers.InMemoryChannelLayer", "CONFIG": {"capacity": 1000}}
}
if REDIS_URL:
    # The default Redis layer drops idle sockets, and drops messages past its capacity.
    CHANNEL_LAYERS["default"] = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [REDIS_URL], "prefix": "tidewheel"},
    }

AUTH_USER_MODEL = "workspaces.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
ALLOWED_HOSTS = [
    *(host.strip() for host in env.list("TIDEWHEEL_ALLOWED_HOSTS", default=[])),
    *("localhost", "127.0.0.1", "[::1]"),
]
CSRF_TRUSTED_ORIGINS = [
    origin.strip().rstrip("/") for origin in env.list("TIDEWHEEL_TRUSTED_ORIGINS", default=[])
]
# Cookies ignore ports, so the usual names would collide with other apps on localhost.
CSRF_COOKIE_NAME = "tidewheel_csrf"
SESSION_COOKIE_NAME = "tidewheel_session"
CSRF_FAILURE_VIEW = "tidewheel.errors.csrf_failure"
DATA_UPLOAD_MAX_MEMORY_SIZE = MAX_FILE_BYTES
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        # Mantine and CodeMirror write their style elements as they run.
        "style-src": ["'self'", "'unsafe-inline'"],
        "img-src": ["'self'", "data:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

TRUSTED_PROXIES = [
    ipaddress.ip_network(each, strict=False)
    for each in environment.items(os.environ, "TIDEWHEEL_TRUSTED_PROXIES")
]
if TRUSTED_PROXIES:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

OIDC_ISSUER = env.str("TIDEWHEEL_OIDC_ISSUER", "").strip().rstrip("/")
OIDC_NAME = env.str("TIDEWHEEL_OIDC_NAME", "") or "single sign-on"
OIDC_SIGN_UP = env.bool("TIDEWHEEL_OIDC_SIGN_UP", False)
# A subject means something only at its issuer, so another issuer must not inherit the identities.
OIDC_PROVIDER_ID = f"oidc-{hashlib.sha256(OIDC_ISSUER.encode()).hexdigest()[:16]}"
SOCIALACCOUNT_ADAPTER = "workspaces.people.oidc.Adapter"
SOCIALACCOUNT_PROVIDERS: dict[str, Any] = {}
if OIDC_ISSUER:
    SOCIALACCOUNT_PROVIDERS["openid_connect"] = {
        "APPS": [
            {
                "provider_id": OIDC_PROVIDER_ID,
                "name": OIDC_NAME,
                "client_id": env.str("TIDEWHEEL_OIDC_CLIENT_ID"),
                "secret": os.environ.get("TIDEWHEEL_OIDC_CLIENT_SECRET", ""),
                "settings": {"server_url": OIDC_ISSUER, "oauth_pkce_enabled": True},
            }
        ]
    }

TIME_ZONE = "UTC"
USE_I18N = False

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "workspaces.api.authentication.TokenAuthentication",
        "workspaces.api.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["workspaces.api.parsing.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "workspaces.api.schema.Schema",
    "EXCEPTION_HANDLER": "tidewheel.errors.api_error",
    "UNICODE_JSON": False,
    "URL_FORMAT_OVERRIDE": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Tidewheel",
    "DESCRIPTION": "Draw, publish and operate data workflows.",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": r"/api/v1(/workspaces/\{workspace_id\}(?=/.))?",
    "COMPONENT_SPLIT_REQUEST": True,
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_PERMISSIONS": ["rest_framework.permissions.IsAuthenticated"],
    # Choices stay inline: several unrelated fields are called `state` or `reason`.
    "POSTPROCESSING_HOOKS": [],
}

LOG_FORMAT = environment.choice(os.environ, "TIDEWHEEL_LOG_FORMAT") or "text"
_LOG_LEVEL = (environment.choice(os.environ, "TIDEWHEEL_LOG_LEVEL") or "warning").upper()
_FORMATTERS = {
    "text": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"},
    "json": {
        "()": "pythonjsonlogger.json.JsonFormatter",
        "fmt": ["levelname", "name", "message", "process"],
        "rename_fields": {"levelname": "level", "name": "logger", "exc_info": "traceback"},
        "timestamp": "time",
    },
}
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"chosen": _FORMATTERS[LOG_FORMAT]},
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "formatter": "chosen"},
        "nowhere": {"class": "logging.NullHandler"},
    },
    # Libraries stay at warnings, since their chatter can hold URLs with passwords.
    "root": {"handlers": ["stderr"], "level": "ERROR" if _LOG_LEVEL == "ERROR" else "WARNING"},
    "loggers": {
        **{
            package: {"level": _LOG_LEVEL}
            for package in (
                "tidewheel",
                "operations_center",
                "studio",
                "orchestration",
                "workspaces",
            )
        },
        "django": {"handlers": [], "level": "WARNING"},
        # Its messages may quote a channel's token. Only the sender reads them, for the cause.
        "apprise": {"level": "DEBUG", "propagate": False, "handlers": ["nowhere"]},
        # A refused request is the caller's news, not the server's.
        "django.request": {"level": "ERROR"},
        "django.security.DisallowedHost": {"level": "CRITICAL"},
    },
}
