"""Sending what is due. Each channel has a thread of its own while it has anything to send."""

import logging
import threading
from collections import defaultdict
from datetime import datetime, timedelta

from django.db import connection
from django.db.models import F
from django.utils import timezone

from operations_center.alerts import messages, services
from operations_center.alerts.store import alone
from operations_center.models.alerts import ChannelState, Delivery, Sending
from operations_center.pushes import alerts_changed
from workspaces.encryption import WrongKey
from workspaces.models import Channel

logger = logging.getLogger(__name__)

FIRST_PAUSE, LONGEST_PAUSE = timedelta(seconds=10), timedelta(minutes=15)
GIVE_UP_AFTER = timedelta(hours=24)
LEASE = timedelta(seconds=3 * services.SECONDS_A_MESSAGE)
# More than this at once go as one list.
MOST_ONE_BY_ONE = 5
_MOST_IN_A_LIST = 1000


def due_channels(now: datetime) -> set[int]:
    due = Delivery.objects.filter(next_at__lte=now).order_by()
    return set(filter(None, due.values_list("channel", flat=True)))


def send_next(channel_id: int, now: datetime) -> bool:
    """Sends one message, if one is due. Returns whether it tried."""
    claimed = _claim(channel_id, now)
    channel = Channel.objects.select_related("workspace").filter(pk=channel_id).first()
    if not claimed or channel is None:
        return False
    alerts, address = list({each.alert: None for each in claimed}), claimed[0].address
    listed = messages.of_many(alerts, channel) if alerts[1:] else None
    result = send_through(channel, listed or messages.of_one(alerts[0], channel), address)
    with alone():
        own = Delivery.objects.filter(pk__in=[each.pk for each in claimed], claimed=True)
        if result.sent:
            sent = {"state": Sending.SENT, "sent_at": now, "next_at": None, "claimed": False}
            own.update(**sent, problem=result.problem)
        else:
            own.update(claimed=False)
            _put_off(claimed[0], result.problem, now)
        # One owner's wrong address says nothing of the channel.
        if not (address and "recipient" in result.problem):
            note_result(channel, result, now)
    alerts_changed(channel.workspace_id)
    return True


def _claim(channel_id: int, now: datetime) -> list[Delivery]:
    """Each address is served in order, so that no recovery overtakes its failure."""
    with alone():
        pending = Delivery.objects.filter(channel=channel_id, next_at__isnull=False)
        lines = defaultdict(list)
        for each in pending.select_related("alert")[:_MOST_IN_A_LIST]:
            lines[each.address].append(each)
        for line in lines.values():
            is_due = [each.next_at is not None and each.next_at <= now for each in line]
            is_taken = any(each.claimed and not due for each, due in zip(line, is_due, strict=True))
            if any(is_due) and not is_taken:
                taken = line if len(line) > MOST_ONE_BY_ONE else line[:1]
                pending.filter(pk__in=[each.pk for each in taken]).update(
                    claimed=True, next_at=now + LEASE, tries=F("tries") + 1
                )
                # Those behind it need not sit out their pauses, should it get through.
                behind = [each.pk for each in line[len(taken) :] if each.problem]
                pending.filter(pk__in=behind).update(next_at=now)
                return taken
    return []


def _put_off(first: Delivery, problem: str, now: datetime) -> None:
    line = Delivery.objects.filter(
        channel=first.channel_id, address=first.address, next_at__isnull=False
    )
    pause = min(FIRST_PAUSE * 2 ** min(first.tries, 10), LONGEST_PAUSE)
    line.update(problem=problem, next_at=now + pause)
    line.filter(created_at__lte=now - GIVE_UP_AFTER).update(state=Sending.GIVEN_UP, next_at=None)


def send_through(channel: Channel, message: services.Message, address: str = "") -> services.Result:
    try:
        return services.send(channel.url, message, address)
    except WrongKey:
        return services.Result(False, "Its URL was saved under another secret key. Enter it again.")


def note_result(channel: Channel, result: services.Result, now: datetime) -> None:
    if not Channel.objects.filter(pk=channel.pk, encrypted_url=channel.encrypted_url).exists():
        return
    state = ChannelState.objects.get_or_create(channel=channel)[0]
    state.problem = result.problem
    state.failing_since = None if result.sent else state.failing_since or now
    state.sent_at = now if result.sent else state.sent_at
    state.save()


def try_again_now(channel: Channel, now: datetime) -> None:
    Delivery.objects.filter(channel=channel, next_at__gt=now, claimed=False).update(next_at=now)


class Couriers:
    def __init__(self) -> None:
        self._threads: dict[int, threading.Thread] = {}

    def dispatch(self, now: datetime) -> None:
        self._threads = {pk: each for pk, each in self._threads.items() if each.is_alive()}
        for pk in due_channels(now) - self._threads.keys():
            # A send that the process's end cuts off is made again when its lease runs out.
            self._threads[pk] = threading.Thread(target=_serve, args=[pk], daemon=True)
            self._threads[pk].start()

    def finish(self, seconds: float) -> None:
        """So that a message under way is recorded, and not sent twice."""
        for thread in self._threads.values():
            thread.join(seconds / len(self._threads))


def _serve(channel_id: int) -> None:
    try:
        while send_next(channel_id, timezone.now()):
            pass
    except Exception:
        logger.exception("Sending to channel %s failed, and will be tried again.", channel_id)
    finally:
        connection.close()
