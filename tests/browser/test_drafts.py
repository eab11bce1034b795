"""Drafts save themselves, and no edit is lost to a reload, an outage or a colleague."""

from playwright.sync_api import expect

from tests.browser.pages import Studio, card, field, press

SHELL = {"type": "shell", "code": "true"}
NODES = {"a": SHELL, "b": SHELL | {"after": ["a"]}}
SAVING = "**/draft/"


def test_edits_outlive_an_outage_and_a_reload(open_page, workspace):
    workflow = workspace.draft("chain", NODES)
    page = open_page(f"studio/{workflow}", refusals=[503])
    studio = Studio(page)
    page.route(SAVING, lambda route: route.fulfill(status=503))
    card(page, "b").dblclick()
    field(page, "Code of b").fill("echo kept")
    expect(page.get_by_text("Not saved.")).to_be_visible()

    page.reload()
    expect(field(studio.form, "Code")).to_have_text("echo kept")
    assert workspace.nodes(workflow) == NODES
    page.unroute(SAVING)
    studio.expect_saved()
    assert workspace.nodes(workflow)["b"]["code"] == "echo kept"


def test_a_half_typed_value_holds_back_nothing_else(open_page, workspace):
    workflow = workspace.draft("chain", NODES)
    page = open_page(f"studio/{workflow}")
    studio = Studio(page)
    studio.open("a", "Inputs & outputs")
    press(studio.form, "Add input")
    studio.open("b", "General")
    field(studio.form, "Owner").fill("ann")
    expect(page.get_by_text("Saved, except a › inputs › input")).to_be_visible()
    assert workspace.nodes(workflow) == {"a": SHELL, "b": NODES["b"] | {"owner": "ann"}}
    expect(card(page, "b")).to_contain_text("Daily 00:00")


def test_two_browsers_keep_both_edits_or_show_a_conflict(open_page, workspace):
    workflow = workspace.draft("chain", NODES)
    ann = Studio(open_page(f"studio/{workflow}"))
    bob = Studio(open_page(f"studio/{workflow}", workspace.member("analyst"), refusals=[409, 503]))

    def edit_at_once(anns_node, bobs_node, text):
        bob.page.route(SAVING, lambda route: route.fulfill(status=503))
        bob.open(bobs_node, "General")
        field(bob.form, "Owner").fill(f"bob {text}")
        ann.open(anns_node, "General")
        field(ann.form, "Owner").fill(f"ann {text}")
        ann.save()
        bob.page.unroute(SAVING)

    edit_at_once("a", "b", "first")
    bob.expect_saved()
    ann.open("b", "General")
    expect(field(ann.form, "Owner")).to_have_value("bob first")
    assert [node["owner"] for node in workspace.nodes(workflow).values()] == [
        "ann first",
        "bob first",
    ]

    edit_at_once("b", "b", "second")
    expect(bob.dialog.get_by_role("row", name="owner")).to_have_text("ownerbob secondann second")
    press(bob.dialog, "Keep mine")
    expect(field(ann.form, "Owner")).to_have_value("bob second")
