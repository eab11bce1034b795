import json
from datetime import timedelta

import pytest

from orchestration.engine.rekeying import encrypt_again
from orchestration.rules.alert_words import alert_sentences
from orchestration.rules.binding import Surroundings
from orchestration.rules.checks import check
from tests.support.alerts import Alerts
from tests.support.api import Api
from tests.support.engine import spec
from workspaces.models import AuditEntry, Channel

TWO = "defaults: {type: shell, code: x}\nnodes: {a: {}, b: {}}"


@pytest.fixture
def channel(admin, web):
    web.answers["/s3cret"] = (200, {}, b"")
    return admin.ok("post", "channels/", {"name": "ops", "url": f"{web.url}/s3cret"})


def test_every_change_is_audited_and_no_url_is_ever_shown(admin, channel, web):
    one = f"channels/{channel['id']}/"
    answers = [channel, admin.ok("patch", one, {"url": f"{web.url}/s3cret?v=2"})]
    answers += [admin.ok("post", f"{one}test/"), admin.ok("get", "channels/")]
    rule = admin.ok("post", "alert-rules/", {"to": ["ops"]})
    admin.ok("patch", f"alert-rules/{rule['id']}/", {"when": ["slow"]})
    admin.ok("delete", f"alert-rules/{rule['id']}/")
    stored = Channel.objects.get().encrypted_url
    admin.ok("delete", one)
    admin.ok("put", "/alert-address/", {"email": "me@example.com"})

    entries = list(AuditEntry.objects.exclude(action__startswith="session").order_by("id").values())
    assert [entry["action"] for entry in entries] == [
        *("channel.created", "channel.changed", "channel.tested"),
        *("alert_rule.created", "alert_rule.changed", "alert_rule.removed"),
        *("channel.removed", "user.changed"),
    ]
    assert "s3cret" not in json.dumps([answers, entries, stored], default=str)


def test_a_test_says_whether_it_arrived_and_links_to_where_the_admin_was(admin, channel, web):
    assert admin.ok("post", f"channels/{channel['id']}/test/") == {"error": None}
    assert "http://testserver/w/" in json.loads(web.requests[0].body)["message"]
    web.answers.clear()
    error = admin.ok("post", f"channels/{channel['id']}/test/")["error"]
    assert error == admin.ok("get", "channels/")[0]["problem"]
    assert error == "It answered with the HTTP status 404."


def test_a_channel_in_use_keeps_its_name(site, admin, channel):
    one = f"channels/{channel['id']}/"
    assert "means the node's owner" in str(admin.refused("patch", one, {"name": "Owner"}))
    assert "Did you mean 'ops'" in str(admin.refused("post", "alert-rules/", {"to": ["opps"]}))
    rule = admin.ok("post", "alert-rules/", {"to": ["ops"]})
    assert "A rule of this workspace" in admin.refused("delete", one, status=409)["message"]
    admin.ok("delete", f"alert-rules/{rule['id']}/")
    site.publish(f"alerts: {{to: ops}}\n{TWO}")
    assert "flow/a, flow/b" in admin.refused("patch", one, {"name": "x"}, status=409)["message"]


def test_a_new_key_covers_channels(site, admin, channel, settings):
    old = settings.SECRET_KEY
    settings.SECRET_KEY, settings.SECRET_KEY_FALLBACKS = "another key", [old]
    encrypt_again(site.now)
    settings.SECRET_KEY_FALLBACKS = []
    assert Channel.objects.get().url.endswith("/s3cret")


def test_alerts_are_filtered_and_each_user_reads_their_own(site, admin, web, time_machine):
    viewer, alerts = Api(site.workspace, "viewer"), Alerts(site, web)
    site.publish(TWO)
    for name, failure in [("a", "error"), ("b", "timeout")]:
        site.end(site.instance(name), failure)
        alerts.settle()
    time_machine.move_to(site.now + timedelta(seconds=1), tick=False)

    def titles(api, **query):
        return [each["title"] for each in api.ok("get", "alerts/", query)["results"]]

    assert titles(viewer, only="unread") == ["flow/b timed out", "flow/a failed"]
    assert titles(viewer, instance=site.instance("a").pk) == ["flow/a failed"]
    assert titles(viewer, event="timeout") == ["flow/b timed out"]
    viewer.ok("post", "alerts/read/", {"until": alerts.all()[0].told_at})
    assert titles(viewer, only="unread") == ["flow/b timed out"]
    assert len(titles(admin, only="unread")) == 2
    assert AuditEntry.objects.get(action="alerts.read").username == "viewer"


@pytest.mark.parametrize("files_only", [False, True])
def test_a_files_rules_are_checked_where_they_are_written(site, files_only):
    workflow = spec("""
        alerts: [{to: [opps, owner]}]
        nodes:
          a: {type: virtual, owner: ann, alerts: [{to: owner}, {when: slow}]}
          b: {type: virtual}
    """)
    around = Surroundings(channels=["ops"], resource_groups=["default"], files_only=files_only)
    problems = check({"flow": workflow}, around, site.now.date()).problems["flow"]
    assert [(p.code, p.severity, p.path) for p in problems] == [
        *([] if files_only else [("unknown_channel", "error", ("alerts", 0, "to"))]),
        ("missing_key", "error", ("nodes", "a", "alerts", 1, "to")),
        ("no_owner", "warning", ("alerts", 0, "to")),
    ]


def test_who_is_told_what_leaves_out_what_cannot_happen():
    workflow = spec("""
        alerts: {when: [failure, deadline], to: ops}
        nodes: {a: {type: shell, owner: ann, timeout: 1h, alerts: {when: slow, to: [owner, ops]}}}
    """)
    assert alert_sentences(workflow.effective("a")) == [
        "The channel 'ops' is told when it fails, it times out or it is unusually slow.",
        "Its owner, ann, is told when it is unusually slow.",
    ]
