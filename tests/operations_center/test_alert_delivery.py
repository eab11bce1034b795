"""The way from an alert to a mail server, a webhook or a chat service."""

import json
import socket
import threading

import pytest
from apprise.plugins.dingtalk import NotifyDingTalk
from apprise.plugins.feishu import NotifyFeishu
from apprise.plugins.slack import NotifySlack

from operations_center.alerts import delivery, services
from operations_center.alerts.services import Message, Result, send, service_of
from operations_center.models.alerts import Delivery
from tests.support.alerts import Alerts
from tests.support.api import Api
from tests.support.services import free_port
from workspaces.models import User

ONE = "alerts: {to: ops}\nnodes: {a: {type: shell, code: x}}"
TEAMS = (
    "https://prod-1.westus.logic.azure.com:443/workflows/a1b2/triggers/manual/paths/invoke"
    "?api-version=2016-06-01&sp=%2Ftriggers%2Fmanual%2Frun&sv=1.0&sig=Zm9v_YmFy"
)
MARKED_UP = Message(
    "flow/a failed\r\nBcc: spy@example.com",
    '<!channel> @here <at user_id="all">All</at> <at>ann</at> <b>x</b> [pay](http://example.com)',
    "https://tw.example.com/w/1/operations/alerts?alert=7",
)
BODY = f"{MARKED_UP.body}\n\n{MARKED_UP.link}"


@pytest.fixture
def alerts(site, web):
    return Alerts(site, web)


def mail_url(smtp, to="team@example.com"):
    return f"mailto://127.0.0.1:{smtp.port}?from=tidewheel@example.com&to={to}"


def fail(site, alerts, document=ONE):
    site.publish(document)
    while waiting := site.admitted():
        site.end(waiting[0], "error")
    alerts.settle()


def test_a_channel_that_is_down_is_shown_and_tried_again_in_order(site, alerts, web, admin):
    alerts.channel("ops")
    web.answers["/ops"] = (503, {}, b"")
    fail(site, alerts)
    site.act("mark_succeeded", site.instance("a"))
    for _ in range(70):
        alerts.look(seconds=1)
    # At once, and after 10, 20 and 40 seconds. The recovery makes one more try, of the failure.
    assert alerts.told("ops") in (["flow/a failed"] * 3, ["flow/a failed"] * 4)
    problem = "It answered with the HTTP status 503."
    (row,) = admin.ok("get", "channels/")
    assert (row["problem"], row["pending_count"], bool(row["failing_since"])) == (problem, 2, True)
    stuck = admin.ok("get", "alerts/", {"only": "undelivered"})["results"]
    assert [each["deliveries"][0]["problem"] for each in stuck] == [problem] * 2

    web.requests.clear()
    web.answers["/ops"] = (200, {}, b"")
    alerts.restart()
    alerts.look(minutes=5)
    assert alerts.told("ops") == ["flow/a failed", "flow/a recovered"]
    (row,) = admin.ok("get", "channels/")
    assert (row["problem"], row["pending_count"], row["failing_since"]) == ("", 0, None)


def test_it_is_given_up_after_a_day(site, alerts):
    alerts.channel("ops", f"http://127.0.0.1:{free_port()}/hook")
    fail(site, alerts)
    alerts.look(hours=23)
    assert Delivery.objects.get().state == "pending"
    alerts.look(hours=1)
    found = Delivery.objects.get()
    assert (found.state, found.problem) == ("given_up", "It refused the connection.")


def test_what_a_scheduler_is_sending_is_left_to_it_until_its_lease_ends(site, alerts, monkeypatch):
    alerts.channel("ops")
    with monkeypatch.context() as patch:
        patch.setattr(services, "send", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            fail(site, alerts)
    alerts.restart()
    alerts.look(seconds=59)
    assert alerts.told("ops") == []
    alerts.look(seconds=1)
    assert alerts.told("ops") == ["flow/a failed"]


def test_many_at_once_go_as_one_list(site, alerts):
    alerts.channel("ops")
    nodes = ", ".join(f"n{n}: {{}}" for n in range(7))
    fail(
        site, alerts, f"alerts: {{to: ops}}\ndefaults: {{type: shell, code: x}}\nnodes: {{{nodes}}}"
    )
    (post,) = alerts.posts("ops")
    assert (post["title"], post["message"].count(" failed")) == ("[main] 7 alerts", 7)


def test_a_channel_that_hangs_delays_no_other(monkeypatch):
    release, served = threading.Event(), threading.Event()
    monkeypatch.setattr(delivery, "due_channels", lambda now: set(range(20)))
    monkeypatch.setattr(
        delivery, "send_next", lambda pk, now: served.set() if pk == 19 else not release.wait()
    )
    couriers = delivery.Couriers()
    couriers.dispatch(None)
    assert served.wait(30)
    release.set()
    couriers.finish(30)


def test_a_server_that_never_answers_times_out(monkeypatch):
    monkeypatch.setattr(services, "SECONDS_A_MESSAGE", 0.1)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"http://127.0.0.1:{silent.getsockname()[1]}/hook"
        assert send(url, MARKED_UP) == Result(False, "It did not answer in time.")


def test_an_owner_is_mailed_alone_or_the_alert_says_why_not(site, alerts, smtp):
    alerts.channel("mail", mail_url(smtp) + "&cc=boss@example.com")
    ann, _ = (Api(site.workspace, "analyst", name=name) for name in ("ann", "bob"))
    ann.ok("put", "/alert-address/", {"email": "ann@example.com"})
    User.objects.create_user("gone", "gone@example.com")
    owners = ["Ann", "data@example.com", "bob", "gone", "The data team", "''"]
    nodes = "".join(f"  n{n}: {{owner: {owner}}}\n" for n, owner in enumerate(owners))
    fail(
        site, alerts, f"alerts: {{to: owner}}\ndefaults: {{type: shell, code: x}}\nnodes:\n{nodes}"
    )

    assert {mail["Subject"]: mail.recipients for mail in smtp.mails} == {
        "[main] flow/n0 failed": ["ann@example.com"],
        "[main] flow/n1 failed": ["data@example.com"],
    }
    assert sorted(Delivery.objects.filter(state="app_only").values_list("problem", flat=True)) == [
        "'The data team' is neither a member's username nor a mail address.",
        "The node has no owner.",
        "bob has given no mail address. They can, in Settings, under Alerts.",
        "gone is not a member of this workspace.",
    ]
    (mine,) = ann.ok("get", "alerts/", {"only": "mine"})["results"]
    assert mine["title"] == "flow/n0 failed"


def test_a_mail_is_plain_text_under_one_subject(smtp):
    assert send(mail_url(smtp) + "&format=html", MARKED_UP) == Result(True)
    (mail,) = smtp.mails
    assert (mail.recipients, mail["Bcc"]) == (["team@example.com"], None)
    assert (mail.get_content_type(), mail.get_content().split()) == ("text/plain", BODY.split())


def test_one_refused_recipient_does_not_make_the_others_get_it_twice(smtp):
    refused = "The mail server refused the sender or a recipient (550)."
    assert send(mail_url(smtp, "nobody@example.com"), MARKED_UP) == Result(False, refused)
    both = mail_url(smtp, "nobody@example.com,team@example.com")
    assert send(both, MARKED_UP) == Result(True, refused)


def test_a_password_arrives_as_the_form_encodes_it():
    url = "mailto://me%40a.com:p%40%2F%25%2B%20%3F%23w@127.0.0.1:587?mode=starttls&from=me%40a.com"
    plugin = services._plugin(services._options(url))
    assert (plugin.user, plugin.password, plugin.secure) == ("me@a.com", "p@/%+ ?#w", True)


def test_a_webhook_keeps_its_query_and_password_and_a_redirect_is_no_success(web):
    web.answers |= {"/in": (200, {}, b""), "/moved": (302, {"Location": "/in"}, b"")}
    url = web.url.replace("//", "//me:p%40ss@")
    assert send(f"{url}/in?token=a%2Bb%26c&format=x", MARKED_UP).sent
    (request,) = web.requests
    assert request.path == "/in?token=a%2Bb%26c&format=x"
    assert request.headers["Authorization"] == "Basic bWU6cEBzcw=="
    assert json.loads(request.body)["message"] == BODY
    assert not send(f"{url}/moved", MARKED_UP).sent


@pytest.mark.parametrize(
    ("url", "path"),
    [
        ("https://hooks.slack.com/services/T1/B2/c3", "/T1/B2/c3"),
        ("https://oapi.dingtalk.com/robot/send?access_token=a1&secret=SEC9", "/a1"),
        ("https://open.feishu.cn/open-apis/bot/v2/hook/a1-b2", "/a1-b2"),
        (TEAMS, "/teams"),
    ],
)
def test_no_chat_service_finds_markup_in_a_log_line(web, monkeypatch, url, path):
    import requests

    request = requests.Session.request

    def only_here(session, method, url, **options):
        """Teams' URL is always https, and no request may leave this machine."""
        own = url if url.startswith(web.url) else f"{web.url}/teams"
        return request(session, method, own, **options)

    monkeypatch.setattr(requests.Session, "request", only_here)
    monkeypatch.setattr(NotifySlack, "webhook_url", web.url)
    for plugin in (NotifyDingTalk, NotifyFeishu):
        monkeypatch.setattr(plugin, "notify_url", web.url + "/{token}")
    web.answers[path] = (200, {}, b"ok")

    assert send(url, MARKED_UP) == Result(True)
    (seen,) = web.requests
    said = json.dumps(json.loads(seen.body), ensure_ascii=False)
    assert "channel" in said
    assert MARKED_UP.link in said
    assert [m for m in ("<!", "@here", "<at", "<b>", "](http:", "\\nBcc") if m in said] == []
    assert ("sign=" in seen.path) == ("secret=" in url)


@pytest.mark.parametrize(
    ("url", "service"),
    [
        ("mailtos://me:pw@smtp.example.com?from=me@example.com&to=a@example.com", "email"),
        ("slack://T1/B2/c3", "slack"),
        (TEAMS, "teams"),
        ("dingtalk://SEC9@a1", "dingtalk"),
        ("https://open.larksuite.com/open-apis/bot/v2/hook/a1-b2", "feishu"),
        ("HTTPS://example.com/hooks/a1", "webhook"),
    ],
)
def test_each_services_url_is_known(url, service):
    assert service_of(url) == service


@pytest.mark.parametrize(
    ("url", "words"),
    [
        *((f"{name}://s3cret", "Give the https://") for name in ("dbus", "syslog", "file", "smtp")),
        ("slack://T1/B2/s3cret?template=notes.json", "read the server's files"),
        ("mailto://me:s3cret@example.com?pgpprv=key.asc", "read the server's files"),
        ("mailto://me:s3cret@example.com?to=team", "not a mail address"),
        ("https://hooks.slack.com/services/s3cret", "incomplete"),
        ("https://oapi.dingtalk.com/robot/send?access_token=s3cret!", "missing or mistyped"),
        ("https://x.webhook.office.com/webhookb2/s3cret", "retired"),
        ("https://example.com/s3cret https://example.org", "no spaces"),
        ("https://[s3cret", "cannot be read"),
        ("https://example.com:port/s3cret", "incomplete"),
    ],
)
def test_any_other_is_refused_without_being_quoted(url, words):
    with pytest.raises(ValueError, match=words) as refusal:
        service_of(url)
    assert "s3cret" not in str(refusal.value)
