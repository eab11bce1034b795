from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from operations_center.models.webhooks import Webhook
from orchestration.models import Backfill
from tests.support.people import Caller, audited, whole_audit
from workspaces.people import guesses

pytestmark = pytest.mark.django_db

MANUAL = """
    schedule: {cycle: manual}
    parameters: {order: none}
    nodes:
      take: {type: assignment, language: shell, code: 'echo "${order}"'}
      charge: {type: virtual, after: take, rerun: never}
"""
RUNS = "/api/v1/webhook-runs/"


@pytest.fixture
def hook(site, admin):
    return admin.ok("post", "webhooks/", {"name": "shop", "workflow": site.publish(MANUAL).pk})


def send(hook, key=None, **body):
    headers = {} if key is None else {"Idempotency-Key": key}
    return Caller(token=hook["token"]).client.post(RUNS, body, format="json", headers=headers)


def test_it_starts_the_workflow_with_values_that_stay_data_and_follows_it(site, admin, hook):
    text = "'; echo $(id) \"${bizdate}"
    answer = send(hook, "a", parameters={"order": text})
    run = answer.json()
    assert (answer.status_code, answer["Location"]) == (201, run["status_url"])
    assert (run["status"], run["finished"], run["data_date"]) == ("running", False, "2026-03-03")
    site.work()
    take = site.instance("take", backfill=run["id"])
    assert (take.kind, take.outputs) == ("manual", {"outputs": text})
    state = Caller(token=hook["token"]).client.get(run["status_url"]).json()
    assert (state["status"], state["finished"]) == ("succeeded", True)
    assert [(node["name"], node["state"]) for node in state["nodes"]] == [
        ("take", "succeeded"),
        ("charge", "succeeded"),
    ]

    admin.ok("delete", f"webhooks/{hook['id']}/")
    assert (send(hook).status_code, admin.ok("get", "webhooks/")) == (401, [])
    assert admin.ok("get", f"backfills/{run['id']}/")["webhook"] == "shop"
    assert admin.ok("get", f"instances/{take.pk}/")["history"][0]["details"] == {"webhook": "shop"}
    assert audited("backfill") == [("backfill.started", "webhook shop", f"Backfill {run['id']}")]
    assert audited("webhook") == [
        ("webhook.created", "admin", "shop"),
        ("webhook.revoked", "admin", "shop"),
    ]


def test_a_repeated_key_starts_nothing(site, hook, time_machine):
    first = send(hook, "a", parameters={"order": 7}).json()["id"]
    time_machine.shift(2 * 86400)
    site.publish("nodes: {take: {type: virtual}}")
    again = send(hook, "a", parameters={"order": "7"})
    assert (again.status_code, again.json()["id"]) == (200, first)
    for body, words in [
        ({"parameters": {"order": 8}}, "another value for 'order'"),
        ({}, "another value for 'order'"),
        ({"parameters": {"order": 7}, "data_date": "2026-01-01"}, "another data date"),
    ]:
        refused = send(hook, "a", **body)
        assert (refused.status_code, words in refused.json()["message"]) == (409, True)
    assert Backfill.objects.count() == 1


def test_other_keys_and_no_key_start_runs_of_their_own(hook):
    assert [send(hook, key).status_code for key in ("a", "b", None, None)] == [201] * 4


@pytest.mark.either_store
@pytest.mark.django_db(transaction=True)
def test_requests_that_arrive_at_once_start_one_run(hook):
    together = Barrier(4)

    def arrive(_):
        together.wait()
        try:
            return send(hook, "a").status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(arrive, range(4))) == [200, 200, 200, 201]
    assert Backfill.objects.count() == 1


def test_the_token_is_kept_nowhere_and_opens_nothing_else(admin, hook):
    stored = f"{list(Webhook.objects.values())}{whole_audit()}{admin.ok('get', 'webhooks/')}"
    assert hook["token"] not in stored
    Caller(admin.workspace, hook["token"]).refused("get", "workflows/", status=401)
    other = admin.ok("post", "webhooks/", {"name": "crm", "workflow": hook["workflow_id"]})
    run = send(hook, "a").json()
    assert Caller(token=other["token"]).client.get(run["status_url"]).status_code == 404
    assert send(other, "a").status_code == 201


@pytest.mark.parametrize(
    ("key", "body", "words"),
    [
        ("a", {"parameters": {"ordr": "1"}}, "no parameter 'ordr'. Did you mean 'order'?"),
        ("a", {"order": "1"}, "no such key"),
        ("a", {"parameters": {"order": [1]}}, "string"),
        ("a", {"data_date": "soon"}, "not a date"),
        ("", {}, "1 to 255"),
    ],
)
def test_a_bad_request_starts_nothing_and_keeps_its_key_free(hook, key, body, words):
    refused = send(hook, key, **body)
    assert (refused.status_code, words in refused.json()["message"]) == (400, True)
    assert send(hook, "a").status_code == 201


def test_a_workflow_that_cannot_be_started_says_why(site, admin, hook):
    def code():
        refused = send(hook)
        assert refused.status_code == 409
        return refused.json()["code"]

    draft = site.draft(MANUAL, "draft").workflow
    refused = admin.refused("post", "webhooks/", {"name": "early", "workflow": draft.pk})
    assert refused["code"] == "not_published"
    site.publish("nodes: {take: {type: virtual}}")
    assert code() == "not_manual"
    assert "'take' has a schedule" in admin.ok("get", "webhooks/")[0]["problem"]
    admin.ok("delete", f"workflows/{hook['workflow_id']}/")
    assert code() == "deleted"
    site.workspace.archived = True
    site.workspace.save()
    assert (code(), Backfill.objects.count()) == ("archived", 0)


def test_wrong_tokens_are_limited(hook, monkeypatch):
    monkeypatch.setattr(guesses, "FROM_AN_ADDRESS", 2)
    assert [send(hook).status_code for _ in range(3)] == [201] * 3
    assert [send({"token": "twh_x"}).status_code for _ in range(3)] == [401, 401, 429]
