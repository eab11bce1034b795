"""Timing the Studio on a large workflow, in Chromium with a real mouse."""

import time
from collections import defaultdict
from contextlib import closing

from playwright.sync_api import Page

from benchmarks.browser import drag, fresh_page, launched
from benchmarks.pipeline import CONNECTION, NODES, pipeline
from tests.support.remote import Workspace
from tests.support.servers import Server

_NODE = "m10_join_5"
_PAINTED = """() => {
    const sketch = document.querySelector("canvas[aria-label^=Overview]");
    if (!sketch?.width) return false;
    const band = sketch.getContext("2d").getImageData(0, sketch.height / 2 - 20, sketch.width, 40);
    return band.data.some(Boolean);
}"""


def measure_studio(server: Server, chromium: str, rounds: int) -> dict[str, list[float]]:
    """Each measure's figure from every round. Every page opens with an empty cache."""
    figures: dict[str, list[float]] = defaultdict(list)
    with closing(server.api()) as client, launched(chromium) as browser:
        for turn in range(rounds):
            for placed in (True, False):
                workspace = Workspace(client)
                workspace.call("POST", "connections/", {"name": CONNECTION, "url": "sqlite://"})
                created = workspace.call("POST", "workflows/", {"name": "marts"})
                path = f"workflows/{created['id']}"
                document = pipeline("marts", placed=placed)
                if turn == 0 and placed:
                    for label in ("first", *["repeated"] * rounds):
                        began = time.perf_counter()
                        workspace.call("POST", f"{path}/check/", {"document": document})
                        figures[f"Check, {label}, s"].append(time.perf_counter() - began)
                draft = {"document": document, "revision": created["revision"]}
                workspace.call("PUT", f"{path}/draft/", draft)

                with fresh_page(browser, client, server.url) as page:
                    url = f"{server.url}/w/{workspace.id}/studio/{created['id']}"
                    label = "saved positions" if placed else "no positions"
                    figures[f"Open, {label}, s"].append(_open(page, url))
                    if placed:
                        for label, figure in _work(page).items():
                            figures[label].append(figure)
    return figures


def _open(page: Page, url: str) -> float:
    """From navigation until the graph is painted and has answered a key."""
    page.goto(url, wait_until="commit")
    page.wait_for_function(_PAINTED)
    page.keyboard.press("Control+f")
    now = "() => document.activeElement.ariaLabel === 'Find a node' && performance.now()"
    seconds: float = page.wait_for_function(now).json_value() / 1000
    page.get_by_role("img", name=f"Overview of {NODES:,} nodes").wait_for()
    return seconds


def _work(page: Page) -> dict[str, float]:
    page.keyboard.insert_text(_NODE)
    page.get_by_role("option", name=_NODE, exact=True).click()
    figures = {}
    for zoom in ("full size", "all in view"):
        card = f".react-flow__node[data-id={_NODE}]"
        page.get_by_text("Saved", exact=True).wait_for()
        page.locator(card).hover()
        box = page.locator(card).bounding_box()
        assert box
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        figures[f"Drag a node, {zoom}, frames a second"] = drag(page, x, y, card)
        page.get_by_text("Saved", exact=True).wait_for()
        # The middle button pans even where it comes down on a card.
        figures[f"Pan, {zoom}, frames a second"] = drag(
            page, x, y, ".react-flow__viewport", pan=True
        )
        page.get_by_role("button", name="Fit to view").click()
    return figures
