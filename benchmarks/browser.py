"""Driving Chromium for a benchmark."""

import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager

from httpx import Client
from playwright.sync_api import Browser, Page, sync_playwright

_MOVES = 60
# Frames in which nothing moved are not counted, or an idle page would score best.
_COUNT_FRAMES = """(element) => {
    const count = (window.counted = { frames: 0, began: performance.now() });
    let last = element.style.transform;
    (function look() {
        if (element.style.transform !== last) count.frames++;
        last = element.style.transform;
        if (window.counted === count) requestAnimationFrame(look);
    })();
}"""
_RATE = """() => {
    const { frames, began } = window.counted;
    window.counted = null;
    return (1000 * frames) / (performance.now() - began);
}"""


def find_chromium() -> str | None:
    names = ("chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def launched(chromium: str) -> Iterator[Browser]:
    with (
        sync_playwright() as playwright,
        closing(playwright.chromium.launch(executable_path=chromium)) as browser,
    ):
        yield browser


@contextmanager
def fresh_page(browser: Browser, client: Client, url: str) -> Iterator[Page]:
    """With an empty cache, and the client's session."""
    with closing(browser.new_context(viewport={"width": 1366, "height": 768})) as tab:
        tab.add_cookies([{"name": n, "value": v, "url": url} for n, v in client.cookies.items()])
        yield tab.new_page()


def drag(page: Page, x: float, y: float, moving: str, *, pan: bool = False) -> float:
    """Returns the frames a second in which the element `moving` moved."""
    page.mouse.move(x, y)
    page.mouse.down(button="middle" if pan else "left")
    page.locator(moving).evaluate(_COUNT_FRAMES)
    for right, down in ((120, 60), (120, -60), (-120, 60), (0, 0)):
        page.mouse.move(x + right, y + down, steps=_MOVES // 4)
    rate: float = page.evaluate(_RATE)
    page.mouse.up(button="middle" if pan else "left")
    return rate
