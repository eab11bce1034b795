"""Edges from SQL, completion, search and the lineage page."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import Studio, field, press
from tests.browser.workspace import document

SQL = {"type": "sql", "connection": "db"}
LOAD = SQL | {"code": "INSERT INTO orders SELECT * FROM raw_sales"}
REPORT = SQL | {"code": "INSERT INTO totals SELECT sum(cents) FROM orders"}


@pytest.fixture(autouse=True)
def _connection(workspace):
    workspace.call("POST", "connections/", {"name": "db", "url": "sqlite://"})


def test_completed_sql_makes_an_edge_that_can_be_dismissed(open_page, workspace):
    workflow = workspace.draft("shop", {"load": LOAD, "report": SQL}, parameters={"region": "eu"})
    page = open_page(f"studio/{workflow}?node=report&tab=code")
    studio = Studio(page)
    code = field(studio.form, "Code")
    for typed, offered in [("SELECT * FROM ord", "orders"), (" WHERE r = '${reg", "region")]:
        code.press_sequentially(typed)
        page.get_by_role("option", name=offered).click()
    code.press("'")
    expect(code).to_have_text("SELECT * FROM orders WHERE r = '${region}'")

    studio.tab("Dependencies")
    edge = studio.form.get_by_role("group", name="Parsed edge from load")
    expect(edge).to_contain_text("orders")
    press(edge, "Use the previous cycle instead")
    studio.save()
    saved = workspace.nodes(workflow)["report"]
    assert (saved.get("parsed_after"), saved["previous_cycle"]) == (None, {"nodes": ["load"]})
    press(studio.form, "Restore")
    expect(edge).to_be_visible()


def test_opening_a_draft_finds_a_writer_published_since(open_page, workspace):
    workflow = workspace.draft("marts", {"report": REPORT})
    workspace.publish(document("loads", {"load": LOAD}))
    page = open_page(f"studio/{workflow}?node=report&tab=dependencies")
    expect(page.get_by_role("group", name="Parsed edge from loads/load")).to_be_visible()


def test_search_leads_to_code_and_to_lineage(open_page, workspace):
    workflow = workspace.draft("shop", {"load": LOAD, "report": REPORT})
    page = open_page(f"studio/{workflow}?node=load")
    form = Studio(page).form
    expect(form).to_be_visible()

    def search(text, first):
        page.keyboard.press("Control+k")
        field(page, "Search").fill(text)
        expect(page.get_by_role("dialog").get_by_role("option").first).to_contain_text(first)
        page.keyboard.press("Enter")

    search("sum(cents", "shop/report")
    expect(field(form, "Code")).to_have_text(REPORT["code"])
    search("totals", "Written by 1")
    graph = page.get_by_role("region", name="Lineage graph")
    graph.get_by_role("link", name="raw_sales").click()
    page.reload()
    expect(page.get_by_role("heading", name="Lineage of raw_sales")).to_be_visible()
    graph.get_by_role("link", name="load").click()
    expect(form.get_by_role("heading", level=2)).to_have_text("load")
