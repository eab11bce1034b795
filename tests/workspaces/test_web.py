"""Headers, proxies and limits on size."""

import os
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import httpx
import pytest

from tests.support import servers

ROOT = Path(__file__).parents[2]
HOST = "tidewheel.example.com"
# As docs/proxy.md gives it.
PRODUCTION = {"TIDEWHEEL_ALLOWED_HOSTS": HOST, "TIDEWHEEL_TRUSTED_PROXIES": "127.0.0.1"}
CSRF = "x" * 32


@pytest.fixture(scope="module")
def production():
    with (
        servers.installation(**PRODUCTION) as server,
        server.start("serve", "--port", str(server.port), awaited=["web"]),
    ):
        yield server


def sign_in(server, **headers):
    """With the headers that a proxy sends. Returns the answer, and the address in the audit."""
    headers |= {"Cookie": f"tidewheel_csrf={CSRF}", "X-CSRFToken": CSRF}
    headers |= {"X-Forwarded-Proto": "https", "X-Forwarded-For": "192.0.2.66, 198.51.100.7"}
    account = {"username": "admin", "password": server.password}
    url = f"{server.url}/api/v1/session/"
    answer = httpx.post(url, json=account, headers=headers, trust_env=False).raise_for_status()
    with closing(sqlite3.connect(server.folder / "data/tidewheel.sqlite3")) as store:
        latest = "SELECT address FROM workspaces_auditentry ORDER BY id DESC"
        return answer, store.execute(latest).fetchone()[0]


def test_the_documented_production_settings_pass_djangos_checks(production):
    page = (ROOT / "docs" / "proxy.md").read_text()
    assert all(f"{name}={value}" in page for name, value in PRODUCTION.items())
    command = [sys.executable, ROOT / "manage.py", "check", "--deploy"]
    done = subprocess.run(command, env=production.environment, capture_output=True, text=True)
    assert done.stdout + done.stderr == "System check identified no issues (0 silenced).\n"


def test_behind_a_proxy_cookies_are_secure_and_the_client_is_the_one_that_it_saw(production):
    answer, address = sign_in(production, Host=HOST, Origin=f"https://{HOST}")
    assert address == "198.51.100.7"
    assert ["Secure" in each for each in answer.headers.get_list("Set-Cookie")] == [True, True]
    assert "max-age=31536000" in answer.headers["Strict-Transport-Security"]
    plain = httpx.get(production.url, headers={"Host": HOST}, trust_env=False)
    assert plain.headers["Location"] == f"https://{HOST}/"


def test_without_the_setting_forwarded_headers_mean_nothing(embedded):
    answer, address = sign_in(embedded)
    assert address == "127.0.0.1"
    assert "Secure" not in answer.headers["Set-Cookie"]
    assert "Strict-Transport-Security" not in answer.headers


def test_only_a_trusted_proxy_can_vouch_for_https(client, settings):
    settings.SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    settings.SECURE_SSL_REDIRECT = True
    assert client.get("/", headers={"X-Forwarded-Proto": "https"}).status_code == 301


@pytest.mark.parametrize(
    ("name", "value"),
    [("TIDEWHEEL_TRUSTED_PROXIES", "yes"), ("TIDEWHEEL_OIDC_ISSUER", "id.example.com")],
)
def test_a_wrong_setting_is_named(name, value):
    command = [sys.executable, "-c", "import tidewheel.settings"]
    done = subprocess.run(command, env=os.environ | {name: value}, capture_output=True, text=True)
    assert (done.returncode, done.stderr.split()[:2]) == (1, [name, "must"])


def test_pages_run_only_their_own_scripts_and_cannot_be_framed(client):
    policy = client.get("/").headers["Content-Security-Policy"]
    assert {"default-src 'self'", "frame-ancestors 'none'"} <= set(policy.split("; "))
    assert "script-src" not in policy


def test_a_body_over_the_limit_is_refused_however_it_is_sent(embedded):
    large = b" " * 6_000_000
    with closing(embedded.api()) as api:
        for options in [{"content": large}, {"content": iter([large])}, {"files": {"file": large}}]:
            answer = api.post("workspaces/1/workflows/import/", **options)
            assert (answer.status_code, answer.json()["code"]) == (413, "too_large")
        chunks = iter([b'{"name": ', b'"in chunks"}'])
        small = api.post("tokens/", content=chunks, headers={"Content-Type": "application/json"})
        assert small.json()["name"] == "in chunks"


def test_a_huge_body_is_refused_before_it_is_sent(embedded):
    with socket.create_connection(("127.0.0.1", embedded.port), 60) as connection:
        connection.sendall(
            b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 999999999\r\n\r\n"
        )
        assert connection.makefile("rb").read().startswith(b"HTTP/1.1 413")
