"""What many open pages cost the engine."""

import asyncio
import random
import re
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from statistics import median

import httpx
from websockets.asyncio.client import connect

from benchmarks.shapes import Shape
from benchmarks.timing import one_round
from tests.support.remote import Workspace
from tests.support.servers import Server

_WORK = Shape("long", (1,) * 5, dates=600)
_LEAST_PAUSE_MS = 400
# The pages that fetch again whenever anything changes, each with what it fetches.
_DUE = "due=true&count_up_to=10001"
_PAGES = [
    ["overview/"],
    [f"instances/?limit=200&{_DUE}", f"instances/counts/?{_DUE}"],
    ["backfills/?limit=50"],
]


async def _view(
    server: Server, workspace: Workspace, http: httpx.AsyncClient, paths: list[str]
) -> None:
    """Does on the wire what a page does: takes every push, and fetches as often as it is let."""
    url = f"ws://127.0.0.1:{server.port}/ws/v1/workspaces/{workspace.id}/"
    cookie = {"Cookie": f"tidewheel_session={http.cookies['tidewheel_session']}"}
    outdated, pause = asyncio.Event(), _LEAST_PAUSE_MS / 1000

    async def listen() -> None:
        nonlocal pause
        async with connect(url, additional_headers=cookie, proxy=None, open_timeout=120) as feed:
            while True:
                if asked := re.search(rb'"pause_ms":(\d+)', (await feed.recv(decode=False))[-30:]):
                    pause = max(int(asked[1]), _LEAST_PAUSE_MS) / 1000
                    outdated.set()

    async def fetch() -> None:
        while await outdated.wait():
            before = random.random() * (pause - _LEAST_PAUSE_MS / 1000)
            await asyncio.sleep(before)
            outdated.clear()
            for path in paths:
                (await http.get(f"workspaces/{workspace.id}/{path}")).raise_for_status()
            await asyncio.sleep(pause - before)

    await asyncio.gather(listen(), fetch())


@contextmanager
def _open_views(server: Server, workspace: Workspace, count: int) -> Iterator[None]:
    stop, client = threading.Event(), workspace.client

    async def keep() -> None:
        async with (
            httpx.AsyncClient(
                base_url=client.base_url, cookies=client.cookies, trust_env=False, timeout=60
            ) as http,
            asyncio.TaskGroup() as group,
        ):
            views = [
                group.create_task(_view(server, workspace, http, _PAGES[n % len(_PAGES)]))
                for n in range(count)
            ]
            await asyncio.to_thread(stop.wait)
            for view in views:
                view.cancel()

    with ThreadPoolExecutor(1) as pool:
        kept = pool.submit(asyncio.run, keep())
        try:
            # Until all have connected.
            stop.wait(count / 25)
            yield
        finally:
            stop.set()
            kept.result()


def measure_live_views(server: Server, rounds: int) -> Iterator[list[str]]:
    rates: dict[int, list[float]] = {0: [], 20: [], 200: []}
    with closing(server.api()) as client:
        for _ in range(rounds):
            for count, found in rates.items():
                workspace = Workspace(client)
                workflow = workspace.publish(_WORK.document())
                with _open_views(server, workspace, count):
                    found.append(_WORK.tasks / one_round(workspace, workflow, _WORK))
    alone = median(rates.pop(0))
    yield ["With no live view", f"{alone:.0f} tasks a second"]
    for count, found in rates.items():
        rate = median(found)
        yield [f"With {count} live views", f"{rate:.0f} tasks a second, {rate / alone - 1:+.0%}"]
