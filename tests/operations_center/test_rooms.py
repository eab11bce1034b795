import asyncio
import json

from channels.layers import get_channel_layer

from operations_center.pushes import workspace_group
from operations_center.rooms import Room

_LAST = {"type": "workflows", "workflows": [0]}


def rows(*revisions):
    return {"type": "instances", "instances": [{"id": 1, "revision": n} for n in revisions]}


def heard(messages, viewers=1):
    """What each viewer is told of these numbered messages from one sender."""

    async def listen():
        inboxes = [asyncio.Queue() for _ in range(viewers)]
        for inbox in inboxes:
            await Room.enter(0, inbox.put)
        for sender, number, content in [*(("a", *each) for each in messages), ("b", 1, _LAST)]:
            message = {"type": "push", "sender": sender, "number": number, "content": content}
            await get_channel_layer().group_send(workspace_group(0), message)
        told = []
        for inbox in inboxes:
            told.append([])
            while (message := json.loads(await asyncio.wait_for(inbox.get(), 60))) != _LAST:
                told[-1].append(message)
            Room.leave(0, inbox.put)
        await get_channel_layer().flush()
        return told

    return asyncio.run(listen())


def test_every_viewer_gets_the_newest_row_and_a_pause_that_grows_with_their_number():
    assert heard([(1, rows(3, 2))], viewers=3) == [[rows(3) | {"pause_ms": 300}]] * 3


def test_a_missing_message_asks_for_a_refresh():
    def kinds(messages):
        return {message["type"] for message in heard(messages)[0]}

    assert kinds([(7, rows(1)), (8, rows(2)), (9, None)]) == {"instances"}
    assert kinds([(7, rows(1)), (9, rows(2))]) == {"instances", "refresh"}
    assert kinds([(7, rows(1)), (9, None)]) == {"instances", "refresh"}
    assert kinds([(9, None)]) == {"refresh"}
