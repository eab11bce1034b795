"""Alerts as the plain text that a channel gets."""

from django.conf import settings

from operations_center.alerts.services import Message
from operations_center.alerts.wording import counted
from operations_center.models.alerts import Alert, ChannelState
from workspaces.models import Channel

_TONES = {"recovery": "success", "slow": "warning", "check": "warning", "deadline": "warning"}
_LISTED = 30
# Chat services refuse a message of about 20,000 bytes, and a character may take three.
_LONGEST_TEXT = 4000


def _page(channel: Channel) -> str:
    saved = ChannelState.objects.filter(channel=channel).values_list("site_url", flat=True).first()
    return f"{settings.PUBLIC_URL or saved or ''}/w/{channel.workspace_id}/operations/alerts"


def _title(channel: Channel, words: str) -> str:
    return f"[{channel.workspace.name}] {words}"


def _text(alert: Alert) -> str:
    """Only its title says which deadline a part is about, and a subject holds two titles."""
    return "\n\n".join(
        f"{part['title']}. {part['text']}"
        if part["event"] == "deadline" and alert.parts[1:]
        else part["text"]
        for part in alert.parts
    )


def of_one(alert: Alert, channel: Channel) -> Message:
    have = "has" if alert.repeats == 1 else "have"
    paragraphs = [
        _text(alert)[:_LONGEST_TEXT],
        f"There {have} been {alert.repeats:,} more like it." if alert.repeats else "",
        "It has recovered since." if alert.resolved_at else "",
        alert.blocks,
        alert.log_tail and f"The last lines of the log:\n{alert.log_tail}",
    ]
    body = "\n\n".join(filter(None, paragraphs))
    link = f"{_page(channel)}?alert={alert.pk}"
    return Message(_title(channel, alert.title), body, link, _TONES.get(alert.event, "failure"))


def of_many(alerts: list[Alert], channel: Channel) -> Message:
    """Deadlines come first, since the list may be cut."""
    ranked = sorted(alerts, key=lambda a: all(part["event"] != "deadline" for part in a.parts))
    lines = [f"• {alert.title}" for alert in ranked[:_LISTED]]
    if ranked[_LISTED:]:
        lines.append(f"• and {len(ranked) - _LISTED:,} more")
    body = "\n".join(lines)[:_LONGEST_TEXT]
    return Message(_title(channel, counted(len(alerts), "alert")), body, _page(channel), "failure")


def as_a_test(channel: Channel, username: str) -> Message:
    body = f"{username} sent this to try the channel '{channel.name}'."
    return Message(_title(channel, "A test from Tidewheel"), body, _page(channel))
