import json
import logging.config
import runpy

import httpx
import pytest
from django.utils import timezone
from prometheus_client.parser import text_string_to_metric_families

from orchestration.heartbeats import Pulse
from tests.support import services
from tests.support.api import Api
from tests.support.jobs import eventually
from tidewheel import settings as production
from workspaces.models import ResourceGroup
from workspaces.people import tokens

pytestmark = pytest.mark.django_db
PROBE = {"host": "10.1.2.3:8000"}


def test_one_process_is_ready_once_its_scheduler_runs(client, settings):
    settings.SECURE_SSL_REDIRECT = True
    before = client.get("/readyz", headers=PROBE)
    assert (before.status_code, before.json()["checks"]["scheduler"]) == (503, "It is not running.")
    Pulse("scheduler").beat(timezone.now())
    assert [client.get(p, headers=PROBE).status_code for p in ("/readyz", "/healthz")] == [200, 200]


@pytest.mark.either_store
def test_a_web_server_of_a_cluster_is_ready_while_redis_answers(client, settings, redis_url):
    settings.REDIS_URL = redis_url
    assert client.get("/readyz").json()["checks"] == {"database": "ok", "redis": "ok"}
    settings.REDIS_URL = f"redis://127.0.0.1:{services.free_port()}"
    assert client.get("/readyz").status_code == 503


def scrape(client, token):
    return client.get("/metrics", headers={"authorization": f"Bearer {token}"} | PROBE)


def test_metrics_need_their_token_or_a_site_admins(client, settings, site, admin):
    def status(user):
        return scrape(client, tokens.create(user, "metrics", 1, site.now).token).status_code

    assert scrape(client, "").status_code == 401
    settings.METRICS_TOKEN = "right"
    assert [scrape(client, each).status_code for each in ("right", "wröng")] == [200, 401]
    root = Api(site.workspace, name="root", site_admin=True).user
    assert (status(admin.user), status(root)) == (401, 200)


def test_metrics_count_what_is_in_the_store(client, settings, site, time_machine):
    settings.METRICS_TOKEN = "token"
    ResourceGroup.objects.update(slots=1)
    site.publish("""
        defaults: {type: virtual}
        nodes: {a: {}, b: {}, c: {}, late: {schedule: {cycle: day, at: "00:01"}}}
    """)
    site.end(site.instance("a"), "error")
    time_machine.move_to("2026-03-04T00:01:30Z", tick=False)
    families = text_string_to_metric_families(scrape(client, "token").text)
    found = {(s.name[10:], *s.labels.values()): s.value for f in families for s in f.samples}
    assert found.items() >= {
        (("instances", "failed", "main"), 1),
        (("instances", "succeeded", "main"), 0),
        (("slots_used", "default"), 1),
        (("queued_instances", "default"), 1),
        (("queue_wait_seconds", "default"), 90),
        (("scheduler_lag_seconds",), 30),
        (("schedulers",), 0),
    }


def test_a_json_log_has_one_line_for_a_record(monkeypatch):
    monkeypatch.setenv("TIDEWHEEL_LOG_FORMAT", "JSON")
    chosen = runpy.run_path(production.__file__)["LOGGING"]["formatters"]["chosen"]
    formatter = logging.config.DictConfigurator({}).configure_custom(dict(chosen))
    failure = (ValueError, ValueError("bad"), None)
    line = formatter.format(logging.LogRecord("x", 40, "", 0, 'a "%s"', ("b\nc",), failure))
    record = json.loads(line)
    assert "\n" not in line
    assert record.keys() == {"time", "level", "logger", "message", "process", "traceback"}
    assert (record["level"], record["message"]) == ("ERROR", 'a "b\nc"')


@pytest.mark.either_store
def test_a_real_server_is_ready(embedded):
    eventually(lambda: httpx.get(f"{embedded.url}/readyz", trust_env=False).is_success)
    assert httpx.get(f"{embedded.url}/metrics", trust_env=False).status_code == 401
