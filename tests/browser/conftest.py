import re
import shutil
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.pages import sign_in
from tests.browser.workspace import Workspace

BUILT_APP = Path(__file__).parents[2] / "tidewheel" / "app" / "index.html"
CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome")
# Only a failing test waits this long.
PATIENCE_MS = 30_000

expect.set_options(timeout=PATIENCE_MS)


# Not for the session: Playwright keeps an event loop running, under which Django refuses queries.
@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)
    if path is None:
        pytest.skip("Chromium is not on PATH.")
    if not BUILT_APP.exists():
        pytest.skip("The frontend is not built. Run: make setup")
    with (
        sync_playwright() as playwright,
        closing(playwright.chromium.launch(executable_path=path)) as chromium,
    ):
        yield chromium


@pytest.fixture
def installation(request):
    """The embedded server, unless the test asks for `server` to run against both kinds."""
    return request.getfixturevalue("server" if "server" in request.fixturenames else "embedded")


@pytest.fixture
def workspace(installation):
    """A new workspace, so that tests that share a server do not see each other."""
    workspace = Workspace(installation)
    yield workspace
    workspace.switch_off()


@pytest.fixture
def open_page(browser, workspace):
    """Opens a signed-in page in a browser of its own. Errors in its console fail the test."""
    errors = []

    def open_page(path="studio", user=None, refusals=()):
        """`refusals` are the HTTP statuses that the test brings about, which Chromium logs."""

        def note(message):
            status = re.search(r"responded with a status of (\d+)", message.text)
            if message.type == "error" and not (status and int(status[1]) in refusals):
                errors.append(message.text)

        context = browser.new_context(viewport={"width": 1366, "height": 768})
        context.set_default_timeout(PATIENCE_MS)
        page = contexts.enter_context(closing(context)).new_page()
        page.on("console", note)
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.goto(workspace.url(path))
        sign_in(page, *(user or workspace.admin))
        return page

    with ExitStack() as contexts:
        yield open_page
    assert errors == []
