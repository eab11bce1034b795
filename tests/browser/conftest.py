import re
import shutil
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.pages import sign_in
from tests.browser.workspace import Workspace

BUILT_APP = Path(__file__).parents[2] / "tidewheel" / "app" / "index.html"
# The headless shell is the same engine, without a window's worth of work for each page.
CHROMIUM_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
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


@pytest.fixture(scope="module")
def admin_of():
    """Each server's client, signed in once, because checking a password is slow by design."""
    clients = {}
    with ExitStack() as stack:

        def admin_of(server):
            if server.url not in clients:
                clients[server.url] = stack.enter_context(closing(server.api()))
            return clients[server.url]

        yield admin_of


@pytest.fixture
def workspace(installation, admin_of):
    """A new workspace, so that tests that share a server do not see each other."""
    workspace = Workspace(admin_of(installation))
    yield workspace
    workspace.call("PATCH", "", {"scheduling_enabled": False})


@pytest.fixture
def open_page(browser, installation, workspace):
    """Opens a signed-in page in a browser of its own. Errors in its console fail the test."""
    errors = []

    def open_page(path="studio", user=None, refusals=(), link=None):
        """A `user` signs in through the form; otherwise the page shares the admin's session.

        A `link` is opened signed out.
        `refusals` are the HTTP statuses that the test brings about, which Chromium logs.
        """

        def note(message):
            status = re.search(r"responded with a status of (\d+)", message.text)
            if message.type == "error" and not (status and int(status[1]) in refusals):
                errors.append(message.text)

        context = browser.new_context(viewport={"width": 1366, "height": 768})
        context.set_default_timeout(PATIENCE_MS)
        page = contexts.enter_context(closing(context)).new_page()
        page.on("console", note)
        page.on("pageerror", lambda error: errors.append(error.stack))
        if not user and not link:
            cookies = workspace.client.cookies.items()
            context.add_cookies(
                [{"name": n, "value": v, "url": installation.url} for n, v in cookies]
            )
        page.goto(link or f"{installation.url}/w/{workspace.id}/{path}")
        if user:
            sign_in(page, *user)
        return page

    with ExitStack() as contexts:
        yield open_page
    assert errors == []
