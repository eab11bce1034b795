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
