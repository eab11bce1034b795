"""One walk through the whole app, on which axe must find nothing serious."""

import re
import secrets
import sqlite3
from contextlib import closing
from datetime import UTC, datetime

from playwright.sync_api import expect

from tests.browser.axe import FRONTEND, Scanner
from tests.browser.pages import Studio, button, card, drawer, press
from tests.browser.workspace import document
from tests.support.jobs import eventually

WORKSPACE = "w/:workspaceId"
OPERATIONS = f"{WORKSPACE}/operations"
# They only lead on to another route.
REDIRECTS = {WORKSPACE}
OPENS_A_DIALOG = re.compile("^(Add|New|Invite|Share) (?!parameter)")

RULES = {"has_customer": {"type": "not_null", "column": "customer"}}
PUBLISHED = {
    "load": {"type": "sql", "connection": "shop", "code": "INSERT INTO orders VALUES (NULL)"},
    "quality": {
        "type": "check",
        "connection": "shop",
        "table": "orders",
        "rules": RULES,
        "after": ["load"],
    },
    "close": {
        "type": "shell",
        "code": "echo ${bizdate} # closed",
        "after": ["quality"],
        "deadline": {"by": "18:00"},
        "alerts": [{"when": ["deadline"], "to": ["owner"]}],
    },
    "each": {"type": "for_each", "items": "a,b", "body": {"step": {"type": "virtual"}}},
}
# With the published ones, they have every form that a node can have.
UNFINISHED = {kind: {"type": kind} for kind in ("copy", "report", "sensor", "http", "branch")}


def routes():
    """The whole path of each route, from how the router's objects are nested."""
    nested = []
    source = (FRONTEND / "src/app/router.tsx").read_text()
    for brace, path in re.findall(r'([{}])|\bpath: "(.+?)"', source):
        if brace == "{":
            nested.append("")
        elif brace:
            nested.pop()
        else:
            nested[-1] = path
            yield "/".join(filter(None, nested))


class Walk(Scanner):
    def __init__(self, page, **ids):
        super().__init__(page)
        self.ids = ids
        self.routes = set()

    def go(self, route, shows, query="", **ids):
        """Opens a route without loading the app anew, and waits for its content."""
        path = re.sub(r":(\w+)\??", lambda found: str((self.ids | ids)[found[1]]), route)
        if route.startswith(WORKSPACE):
            # So that the page before is not taken for the one that is asked for.
            self._open(f"/w/{self.ids['workspaceId']}/nowhere", "no such page")
        self._open(f"/{path}{query}", shows)

    def _open(self, url, shows):
        self.page.evaluate(
            "(url) => { history.pushState(null, '', url); dispatchEvent(new Event('popstate')) }",
            url,
        )
        expect(self.page.get_by_text(shows).locator("visible=true").first).to_be_visible()

    def visit(self, route, shows, query="", **ids):
        self.go(route, shows, query, **ids)
        self.scan(f"{route}{query}")
        self.routes.add(route)

    def tabs(self, within, seen):
        """Scans each tab that is not among those `seen`."""
        tabs = within.get_by_role("tab")
        expect(tabs.first).to_be_visible()
        for name in tabs.all_inner_texts():
            if name not in seen:
                seen.add(name)
                within.get_by_role("tab", name=name, exact=True).click()
                self.scan(f"tab {name}", within)

    def popup(self, opener, role="dialog"):
        name = opener.get_attribute("aria-label") or opener.inner_text()
        opener.click()
        popup = self.page.get_by_role(role)
        expect(popup).to_be_visible()
        self.scan(f"{role} {name}", popup)
        self.page.keyboard.press("Escape")
        expect(popup).to_be_hidden()


def arrange(workspace, web, folder):
    """A failed check with an alert, a deadline at risk, a loop, a review, and settings."""
    with closing(sqlite3.connect(folder / "shop.db")) as database:
        database.execute("CREATE TABLE orders (customer TEXT)")
    call = workspace.call
    call("POST", "connections/", {"name": "shop", "url": f"sqlite:///{folder}/shop.db"})
    call("POST", "secrets/", {"name": "KEY", "value": secrets.token_hex()})
    call("POST", "calendars/", {"name": "office", "days_off": "2026-03-02"})
    call("POST", "services/", {"username": f"bot_{secrets.token_hex(4)}", "roles": ["operator"]})
    call("POST", "channels/", {"name": "on_call", "url": f"{web.url.replace('http', 'json')}/hook"})
    call("POST", "alert-rules/", {"to": ["owner"]})
    # Where it is now about noon, so that the deadline is hours away.
    zone = f"Etc/GMT{datetime.now(UTC).hour - 12:+}"
    workflow = workspace.draft("sales", PUBLISHED, timezone=zone)

    def publish(**options):
        revision = call("GET", f"workflows/{workflow}/")["revision"]
        call("POST", f"workflows/{workflow}/publish/", {"revision": revision, **options})

    publish(run_expired=True)
    manual = document("tickets", {"answer": {"type": "virtual"}}, schedule={"cycle": "manual"})
    call("POST", "webhooks/", {"name": "help_desk", "workflow": workspace.publish(manual)})
    eventually(lambda: workspace.counts().get("failed"))
    instances = {row["node"]: row["id"] for row in workspace.all_instances()[::-1]}
    backfill = workspace.backfill(workflow)
    call("PATCH", "", {"review_required": True})
    workspace.save(workflow, description="The day's sales.")
    publish()
    return workflow, backfill, instances


def arrange_people(workspace):
    """The tokens of an invitation, and of a link that resets a member's password."""
    username, _ = workspace.member("viewer")
    user = next(each for each in workspace.site("GET", "users/") if each["username"] == username)
    return (
        workspace.call("POST", "invitations/", {"roles": ["viewer"]})["token"],
        workspace.site("POST", f"users/{user['id']}/reset-link/")["token"],
    )


def walk_studio(walk, workspace):
    page, studio = walk.page, Studio(walk.page)
    editor = f"{WORKSPACE}/studio/:workflowId"
    walk.visit(f"{WORKSPACE}/studio", "sales")
    for name in ("New workflow", "Import", "From DataWorks"):
        walk.popup(button(page, name))
    walk.popup(button(page, "admin"), "menu")
    walk.popup(page.get_by_role("button", name="Search").first)
    walk.visit(f"{WORKSPACE}/studio/lineage", "orders")
    walk.visit(f"{WORKSPACE}/studio/reviews", "Withdraw")
    walk.visit(editor, "1 warning")
    walk.tabs(studio.form, set())
    workspace.call("PATCH", "", {"review_required": False})
    for name in ("History", "Publish", "Test run", "Keyboard shortcuts"):
        walk.popup(button(page, name))
    seen = set()
    for node in ("close", "quality", "each"):
        studio.open(node, "General")
        walk.tabs(studio.form, seen)
    press(page, "Preview")
    walk.scan("the preview")
    press(page, "Test run")
    press(studio.dialog, "Run")
    expect(card(page, "each")).to_contain_text("Succeeded")
    expect(card(page, "quality")).to_contain_text("Failed")
    studio.tab("Loop")
    press(studio.form, "Open the body")
    expect(card(page, "step")).to_contain_text("2")
    walk.scan("a tested loop's body")

    walk.go(editor, "errors", workflowId=workspace.draft("unfinished", UNFINISHED))
    for node in UNFINISHED:
        studio.open(node, "General")
        walk.tabs(studio.form, seen)
    walk.scan("problems")


def walk_operations(walk, workspace, instances):
    page = walk.page
    walk.visit(OPERATIONS, "quality")
    walk.popup(button(page, "New backfill"))
    walk.popup(page.get_by_role("button", name="Unread alerts"))
    seen = set()
    for node in ("quality", "each", "close"):
        walk.go(f"{OPERATIONS}/instances", "Why?", f"?instance={instances[node]}")
        expect(drawer(page).get_by_role("heading", level=2)).to_have_text(node)
        walk.tabs(drawer(page), seen)
    walk.visit(f"{OPERATIONS}/instances", "Root cause", f"?instance={instances['close']}")
    failed = instances["quality"]
    around = f"{OPERATIONS}/instances/:instanceId/graph"
    walk.visit(around, "load", f"?instance={failed}", instanceId=failed)
    walk.popup(button(drawer(page), "Rerun"))
    for name in ("grid", "timeline", "deadlines", "graph"):
        walk.visit(f"{OPERATIONS}/{name}", "close" if name == "deadlines" else "quality")
    alert = workspace.call("GET", "alerts/")["results"][-1]["id"]
    walk.visit(f"{OPERATIONS}/alerts", "It blocks", f"?alert={alert}")
    node = workspace.instance(instances["quality"])["node_id"]
    walk.visit(f"{OPERATIONS}/nodes", "Backfill it", f"?node={node}")
    walk.visit(f"{OPERATIONS}/backfills", "2026-03-01")
    walk.visit(f"{OPERATIONS}/backfills/:backfillId", "quality")


def walk_settings(walk):
    page, route = walk.page, f"{WORKSPACE}/settings/:section?"
    walk.go(route, "This site", section="general")
    sections = page.get_by_role("complementary", name="Settings").get_by_role("link").all()
    assert len(sections) > 15
    for link in sections:
        link.click()
        expect(link).to_have_attribute("aria-current", "page")
        walk.scan(f"settings {link.inner_text()}")
        for adds in page.get_by_role("button", name=OPENS_A_DIALOG).all():
            walk.popup(adds)
    walk.routes.add(route)


def walk_outside(walk, invitation, reset):
    walk.visit(f"{WORKSPACE}/*", "no such page")
    walk.visit("account", "API tokens")
    walk.visit("*", "no such page")
    walk.page.context.clear_cookies()
    walk.page.reload()
    walk.visit("sign-in", "Username")
    walk.visit("invitation", "Create account", f"#{invitation}")
    walk.visit("reset-password", "Set password", f"#{reset}")


def test_axe_finds_nothing_serious_on_any_page_in_either_theme(workspace, open_page, web, tmp_path):
    page = open_page()
    walk = Walk(page, workspaceId=workspace.id)
    expect(button(page, "New workflow").first).to_be_visible()
    walk.scan("an empty workspace")

    workflow, backfill, instances = arrange(workspace, web, tmp_path)
    walk.ids |= {"workflowId": workflow, "backfillId": backfill}
    page.reload()
    walk_studio(walk, workspace)
    walk_operations(walk, workspace, instances)
    links = arrange_people(workspace)
    walk_settings(walk)
    walk_outside(walk, *links)

    assert not walk.found, "\n\n".join(f"{where}: {what}" for what, where in walk.found.items())
    assert walk.routes == set(routes()) - REDIRECTS
