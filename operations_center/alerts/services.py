"""The services that a channel may be, and sending one message through Apprise.

Apprise has many more. Some run programs or talk to the desktop, and each has markup of its own
that a log line must not trigger, so only these are let in.
"""

import logging
import re
import threading
from dataclasses import dataclass
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING, Any
from urllib.parse import parse_qsl, quote, urlsplit, urlunsplit

if TYPE_CHECKING:
    from apprise import NotifyBase

SECONDS_A_MESSAGE = 20
_SCHEMES = {
    "email": ("mailto", "mailtos"),
    "slack": ("slack",),
    "teams": ("workflow", "workflows"),
    "dingtalk": ("dingtalk",),
    "feishu": ("feishu", "lark"),
    "webhook": ("json", "jsons", "form", "forms", "xml", "xmls"),
}
SERVICES = list(_SCHEMES)
_SERVICE_OF = {scheme: service for service, schemes in _SCHEMES.items() for scheme in schemes}
_EXAMPLES = {
    "email": "mailtos://user:password@smtp.example.com?from=me@example.com&to=team@example.com",
    "slack": "https://hooks.slack.com/services/T…/B…/…",
    "teams": "the URL that the Teams workflow shows, with all that follows its '?'",
    "dingtalk": "https://oapi.dingtalk.com/robot/send?access_token=…",
    "feishu": "https://open.feishu.cn/open-apis/bot/v2/hook/…",
    "webhook": "https://example.com/hook",
}
# These read the server's files, or fetch from elsewhere.
_REFUSED_OPTIONS = ("template", "pgp_key", "pgp_privkey", "pgp_mode", "use_wkd")
# These would hide a failure, retry behind our back, or read text as markup.
_IGNORED_OPTIONS = ("optional", "retry", "wait", "format", "overflow", "emojis", "cto", "rto")

# Apprise's own words may quote the URL, so a failure is only ever told in these.
_PROBLEMS = {
    r"error=(\d{3})": "It answered with the HTTP status {}.",
    r"rejected our notification: code=(\d+)": "It refused the message, with the code {}.",
    r"Socket Exception: \((53[045])": "The mail server refused the user or password ({}).",
    r"Socket Exception: [({].*?\b([45]\d\d), b|was refused: (\d+)": (
        "The mail server refused the sender or a recipient ({})."
    ),
    "Connection refused": "It refused the connection.",
    "Name or service not known|name resolution|Failed to resolve|nodename nor servname": (
        "Its host name was not found."
    ),
    "CERTIFICATE_VERIFY_FAILED": "Its certificate is not trusted.",
    r"\[SSL|STARTTLS extension": "It does not speak TLS on this port.",
    "timed out": "It did not answer in time.",
}
_FAILURES = ("Socket Exception", "Failed to send", "Feishu rejected", "SMTP recipient")
_MARKUP = re.compile(r"<|\](?=\()|@(?=channel|here|everyone|all|所有人)", re.IGNORECASE)


@dataclass(frozen=True)
class Message:
    title: str
    body: str
    link: str
    # One of Apprise's: info, success, warning or failure.
    tone: str = "info"


@dataclass(frozen=True)
class Result:
    # It may be true beside a problem, if only some of a mail's recipients were refused.
    sent: bool
    problem: str = ""


def _options(url: str) -> dict[str, Any]:
    """What Apprise reads from a URL, which may be as its service shows it."""
    from apprise.plugins import url_to_dict

    if any(character.isspace() for character in url):
        raise ValueError("A URL holds no spaces or line breaks. Write a space as %20.")
    scheme = url.partition("://")[0].lower()
    if scheme in ("http", "https"):
        url = _from_the_web(url)
    elif scheme not in _SERVICE_OF:
        raise ValueError(
            "Give the https:// URL of a Slack, Teams, DingTalk or Feishu bot or of a webhook, "
            "or a mailto:// or mailtos:// one."
        )
    found: dict[str, Any] | None = url_to_dict(url)  # type: ignore[no-untyped-call]
    if not found or found["schema"] not in _SERVICE_OF:
        raise ValueError("This URL is incomplete. Copy all of it.")
    if any(found.get(option) for option in _REFUSED_OPTIONS):
        raise ValueError("A channel cannot use 'template' or PGP, which read the server's files.")
    return {key: value for key, value in found.items() if key not in _IGNORED_OPTIONS}


def _from_the_web(url: str) -> str:
    try:
        parts = urlsplit(url)
    except ValueError:
        raise ValueError("This URL's host cannot be read.") from None
    host, query = parts.hostname or "", dict(parse_qsl(parts.query, keep_blank_values=True))
    if host == "oapi.dingtalk.com":
        signed = f"{quote(query['secret'])}@" if query.get("secret") else ""
        return f"dingtalk://{signed}{quote(query.get('access_token', ''))}"
    if host in ("open.feishu.cn", "open.larksuite.com"):
        token = parts.path.partition("/hook/")[2].strip("/")
        return f"{'feishu' if host.endswith('.cn') else 'lark'}://{token}"
    if host.endswith(".webhook.office.com"):
        raise ValueError("Teams has retired these connectors. Make a webhook in its Workflows app.")
    if re.search(r"^hooks\.slack(-gov)?\.com$|\.logic\.azure\.|\.(power|apps)platform\.", host):
        return url
    # Apprise takes a query as its own options, unless the names start with a minus.
    passed = "&".join(f"-{quote(name)}={quote(value)}" for name, value in query.items())
    scheme = "jsons" if parts.scheme == "https" else "json"
    return urlunsplit((scheme, parts.netloc, parts.path, passed, ""))


def _plugin(options: dict[str, Any]) -> "NotifyBase":
    from apprise import Apprise, AppriseAsset

    asset = AppriseAsset(
        app_id="Tidewheel",
        app_desc="Tidewheel",
        app_url="",
        image_url_mask="",
        image_url_logo="",
        async_mode=False,
        service_timeout=0,
    )
    # A redirect turns the POST into a GET, which would count as sent.
    plugin = Apprise.instantiate(options | {"redirect": False, "cto": 5, "rto": 10}, asset)
    if plugin is None:
        example = _EXAMPLES[_SERVICE_OF[options["schema"]]]
        raise ValueError(f"A part of this URL is missing or mistyped. It should be like {example}")
    return plugin


def service_of(url: str) -> str:
    """Raises ValueError, in words that do not quote it, unless a channel may have this URL."""
    options = _options(url)
    if getattr(_plugin(options), "invalid_targets", None):
        raise ValueError("One of its recipients is not a mail address.")
    return _SERVICE_OF[options["schema"]]


def _as_plain_text(text: str) -> str:
    """A space of no width breaks every mention, tag and disguised link, and shows as nothing."""
    return _MARKUP.sub("\\g<0>\u200b", text)


def _worded_for(service: str, message: Message) -> dict[str, Any]:
    from apprise.conversion import convert_between

    title, body, link = " ".join(message.title.split()), message.body, message.link
    if service not in ("email", "webhook"):
        title, body = _as_plain_text(title), _as_plain_text(body)
    if service == "teams":
        # It takes only Markdown, and an escaped link would not open.
        body = convert_between("text", "markdown", body)  # type: ignore[no-untyped-call]
        link = f"[Open in Tidewheel]({link})"
    return {
        "title": title,
        "body": f"{body}\n\n{link}",
        "notify_type": message.tone,
        "body_format": "markdown" if service == "teams" else "text",
    }


def send(url: str, message: Message, address: str = "") -> Result:
    """`address` takes the place of all of a mail channel's recipients."""
    try:
        options = _options(url)
        if address:
            options |= {"targets": [address], "cc": None, "bcc": None}
        plugin = _plugin(options)
    except ValueError as error:
        return Result(False, str(error))
    arguments = _worded_for(_SERVICE_OF[options["schema"]], message)
    # Apprise's own time limit uses one small pool of threads, which dead channels would fill.
    answer: SimpleQueue[Result] = SimpleQueue()
    threading.Thread(target=lambda: answer.put(_notify(plugin, arguments)), daemon=True).start()
    try:
        return answer.get(timeout=SECONDS_A_MESSAGE)
    except Empty:
        return Result(False, _problem("timed out"))


def _notify(plugin: "NotifyBase", arguments: dict[str, Any]) -> Result:
    from apprise import Apprise

    with Apprise(plugin).notify(**arguments, log_level=logging.DEBUG) as result:
        if result:
            return Result(True)
        said = [entry.message for entry in result.logs()]
    failures = "\n".join(line for line in said if line.startswith(_FAILURES))
    return Result(any(line.startswith("Sent ") for line in said), _problem(failures))


def _problem(said: str) -> str:
    for pattern, words in _PROBLEMS.items():
        if found := re.search(pattern, said):
            return words.format(*filter(None, found.groups()))
    return "It could not be reached, or did not take the message."
