"""Handing a message to an SMTP server."""

import smtplib
import ssl
from contextlib import suppress
from email.message import EmailMessage
from email.utils import parseaddr

from orchestration.runners.tasks.program import Refusal
from orchestration.runners.urls import Url

_PATIENCE_SECONDS = 60


def connect(url: Url) -> smtplib.SMTP:
    context = ssl.create_default_context()
    server: smtplib.SMTP
    if url.dialect == "smtps":
        port = int(url.port or 465)
        server = smtplib.SMTP_SSL(url.hostname, port, timeout=_PATIENCE_SECONDS, context=context)
    else:
        server = smtplib.SMTP(url.hostname, int(url.port or 587), timeout=_PATIENCE_SECONDS)
        server.ehlo_or_helo_if_needed()
        if url.options.get("tls") == "no":
            pass
        elif server.has_extn("starttls"):
            server.starttls(context=context)
        elif url.password:
            raise Refusal(
                "The mail server offers no encryption, so the password was not sent. "
                "To send it anyway, add tls=no to the connection's options."
            )
    server.ehlo_or_helo_if_needed()
    if url.user:
        server.login(url.user, url.password)
    return server


def send(url: Url, message: EmailMessage, recipients: list[str]) -> None:
    """To all of them or to none, so that a retry sends nobody a second copy."""
    server = connect(url)
    _require(server.mail(parseaddr(url.options["from"])[1]), "the sender")
    for address in dict.fromkeys(parseaddr(each)[1] for each in recipients):
        _require(server.rcpt(address), address)
    _require(server.data(message.as_bytes()), "the mail")
    with suppress(OSError):
        server.quit()


def _require(answer: tuple[int, bytes], what: str) -> None:
    code, words = answer
    if code // 100 != 2:
        said = " ".join(words.decode(errors="replace").split())
        raise Refusal(f"The mail server refused {what}, so nothing was sent: {code} {said}")
