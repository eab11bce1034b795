"""What an installation with the demo costs while nothing runs, and how soon it is there."""

import time
from collections.abc import Iterator
from contextlib import closing
from statistics import median

import psutil
from httpx import Client
from playwright.sync_api import Browser

from benchmarks.browser import fresh_page, launched
from benchmarks.timing import wait_until
from tests.support.servers import Server

_SETTLING_SECONDS = 20
_WATCHED_SECONDS = 60
_OTHERS = ("redis", "postgres")


def family(pid: int) -> list[psutil.Process]:
    process = psutil.Process(pid)
    return [process, *process.children()]


def cpu_seconds(pid: int) -> float:
    return sum(sum(each.cpu_times()[:2]) for each in family(pid))


def measure_idle(server: Server) -> Iterator[list[str]]:
    pids = {
        kind: parts[0].process.pid for kind, parts in server.parts.items() if kind not in _OTHERS
    }
    with closing(server.api()) as client:
        workspace = client.get("workspaces/").json()[0]["id"]
        for path in ("workflows", "overview", "instances"):
            client.get(f"workspaces/{workspace}/{path}/").raise_for_status()
    time.sleep(_SETTLING_SECONDS)
    before = {kind: cpu_seconds(pid) for kind, pid in pids.items()}
    time.sleep(_WATCHED_SECONDS)
    for kind, pid in pids.items():
        share = (cpu_seconds(pid) - before[kind]) / _WATCHED_SECONDS
        megabytes = sum(each.memory_info().rss for each in family(pid)) / 1e6
        yield [f"`tidewheel {kind}`, idle", f"{megabytes:.0f} MB, {share:.1%} of a core"]


def _seconds_to_start(server: Server, browser: Browser, client: Client) -> float:
    (serve,) = server.parts["serve"]
    serve.process.terminate()
    wait_until(lambda: serve.process.poll() is not None)
    with fresh_page(browser, client, server.url) as page:
        began = time.perf_counter()
        serve.restart()
        page.goto(server.url)
        page.get_by_text("shop_loads").first.wait_for()
        return time.perf_counter() - began


def _is_at_rest(client: Client) -> bool:
    workspace = client.get("workspaces/").json()[0]["id"]
    counts = client.get(f"workspaces/{workspace}/instances/counts/").json()["counts"]
    return not (counts.get("queued") or counts.get("running"))


def measure_start(server: Server, chromium: str, rounds: int) -> Iterator[list[str]]:
    # With it set, each start checks the password, which is slow by design.
    server.environment.pop("TIDEWHEEL_ADMIN_PASSWORD")
    with closing(server.api()) as client, launched(chromium) as browser:
        busy = _seconds_to_start(server, browser, client)
        wait_until(lambda: _is_at_rest(client), every=1)
        took = [_seconds_to_start(server, browser, client) for _ in range(rounds)]
    yield ["From the command to the list of workflows in Chromium", f"{median(took):.1f} s"]
    yield ["The same, once, while a new demo's history runs", f"{busy:.1f} s"]
