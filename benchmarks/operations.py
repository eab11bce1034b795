"""Timing what an operator waits for."""

from collections import defaultdict
from contextlib import closing
from datetime import datetime
from statistics import quantiles
from typing import Any

from playwright.sync_api import Page

from benchmarks.browser import drag, fresh_page, launched
from benchmarks.timing import seconds
from tests.support.remote import Workspace
from tests.support.servers import Server

_DEPTH = 200
_LARGE = 2000
_LANES, _LANE_LENGTH = 4, 10
_WATCH = """() => {
    window.seen = [];
    const wanted = { subtree: true, attributeFilter: ["data-state"] };
    new MutationObserver((changes) => {
        for (const { target } of changes) {
            const name = target.parentElement.ariaLabel, state = target.dataset.state;
            if (name) requestAnimationFrame(() => window.seen.push([name, state, Date.now()]));
        }
    }).observe(document.querySelector(".react-flow__nodes"), wanted);
}"""

Figures = dict[str, list[float]]


def _manual(name: str, nodes: dict[str, Any]) -> dict[str, Any]:
    return {"format": 1, "workflow": name, "schedule": {"cycle": "manual"}, "nodes": nodes}


def _lanes(lanes: int, length: int, code: str) -> dict[str, Any]:
    return {
        f"n{index}": {
            "type": "shell",
            "code": code,
            "after": [f"n{index - lanes}"] if index >= lanes else [],
        }
        for index in range(lanes * length)
    }


def measure_operations(server: Server, chromium: str, rounds: int) -> Figures:
    figures: Figures = defaultdict(list)
    with closing(server.api()) as client, launched(chromium) as browser:
        for _ in range(rounds):
            for measure in (_pushes, _diagnosis, _long_backfill, _large_graph):
                workspace = Workspace(client)
                with fresh_page(browser, client, server.url) as page:
                    url = f"{server.url}/w/{workspace.id}/operations"
                    for label, figure in measure(workspace, page, url).items():
                        figures[label].append(figure)
    return figures


def _pushes(workspace: Workspace, page: Page, url: str) -> dict[str, float]:
    """From the moment that the store records to the frame in which the card shows it."""
    nodes = _lanes(_LANES, _LANE_LENGTH, "sleep 0.$((RANDOM % 3 + 3))")
    gate = {"type": "virtual", "mode": "frozen"}
    for name in list(nodes)[:_LANES]:
        nodes[name]["after"] = ["gate"]
    backfill = workspace.backfill(workspace.publish(_manual("lanes", nodes | {"gate": gate})))
    page.goto(f"{url}/backfills/{backfill}", wait_until="networkidle")
    page.evaluate(_WATCH)
    workspace.call("POST", "actions/", {"action": "unfreeze", "filter": {"backfill": backfill}})
    ends = "(count) => window.seen.filter(([, state]) => state === 'succeeded').length > count"
    page.wait_for_function(ends, arg=len(nodes), polling=500)

    rows = {row["node"]: row for row in workspace.call("GET", "instances/")["results"]}
    fields = {"running": "started_at", "succeeded": "finished_at"}
    delays = [
        at - 1000 * datetime.fromisoformat(rows[name][fields[state]]).timestamp()
        for name, state, at in page.evaluate("window.seen")
        if state in fields
    ]
    return {"A change reaches the page, 95th percentile, ms": quantiles(delays, n=20)[-1]}


def _diagnosis(workspace: Workspace, page: Page, url: str) -> dict[str, float]:
    workspace.backfill(workspace.publish(_manual("deep", _lanes(1, _DEPTH + 1, "false"))))
    page.goto(f"{url}/instances")
    page.get_by_text("1 failed").wait_for()
    last = page.get_by_role("button", name=f"n{_DEPTH}", exact=True)
    last.wait_for()

    def ask() -> None:
        last.click()
        page.get_by_text(f"{_DEPTH} steps upstream").wait_for()

    return {f"From a click to the root cause {_DEPTH} nodes up, ms": 1000 * seconds(ask)}


def _long_backfill(workspace: Workspace, page: Page, url: str) -> dict[str, float]:
    workflow = workspace.publish(_manual("year", _lanes(10, 10, "sleep 1")))
    year = {"workflows": [workflow], "data_date_from": "2025-01-01", "data_date_to": "2025-12-31"}
    took = seconds(lambda: workspace.call("POST", "backfills/", year))
    workspace.call(
        "POST", f"backfills/{workspace.call('GET', 'backfills/')['results'][0]['id']}/cancel/"
    )
    return {"A backfill of 100 nodes for a year is accepted, ms": 1000 * took}


def _large_graph(workspace: Workspace, page: Page, url: str) -> dict[str, float]:
    nodes = _lanes(40, _LARGE // 40, "echo working; sleep 0.3")
    backfill = workspace.backfill(workspace.publish(_manual("large", nodes)))
    page.goto(f"{url}/backfills/{backfill}")
    page.get_by_role("img", name=f"Overview of {_LARGE:,} nodes").wait_for()
    rate = drag(page, 450, 400, ".react-flow__viewport", pan=True)

    def read() -> None:
        page.get_by_role("button", name="Find a node").click()
        page.keyboard.insert_text("n7")
        page.keyboard.press("Enter")
        page.get_by_role("log").get_by_text("working").wait_for()

    took = seconds(read)
    # This is refused if the backfill has ended, and so was not running throughout.
    workspace.call("POST", f"backfills/{backfill}/cancel/")
    return {
        f"Pan {_LARGE:,} running nodes, frames a second": rate,
        "Find one of them and show its log, ms": 1000 * took,
    }
