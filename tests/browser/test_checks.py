import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from tests.support.jobs import eventually


def test_a_rule_made_in_the_form_is_plotted_with_the_cycle_that_failed_it(
    workspace, open_page, tmp_path
):
    with closing(sqlite3.connect(tmp_path / "shop.db")) as database:
        database.executescript("""CREATE TABLE orders (day, amount);
            INSERT INTO orders VALUES ('20260301', 200), ('20260302', 150)""")
    workspace.call("POST", "connections/", {"name": "db", "url": f"sqlite:///{tmp_path}/shop.db"})
    node = {"type": "check", "connection": "db", "where": "day = '${bizdate}'", "max_running": 1}
    workflow = workspace.draft("quality", {"orders": node})

    page = open_page(f"studio/{workflow}?node=orders")
    page.get_by_role("tab", name="Rules").click()
    page.get_by_label("Table", exact=True).fill("orders")
    page.get_by_role("button", name="Add rule").click()
    rule = page.get_by_role("group", name="Rule 1")
    for label, option in (("Type", "Change"), ("Of", "A column's sum")):
        rule.get_by_label(label, exact=True).click()
        page.get_by_role("option", name=option).click()
    rule.get_by_label("Column", exact=True).fill("amount")
    rule.get_by_label("Down at most").fill("12.5")
    written = {"type": "change", "of": "sum", "column": ["amount"], "down": "12.5%", "up": "50%"}
    eventually(lambda: workspace.nodes(workflow)["orders"].get("rules") == {"rule": written})

    revision = workspace.call("GET", f"workflows/{workflow}/")["revision"]
    workspace.call("POST", f"workflows/{workflow}/publish/", {"revision": revision})
    backfill = workspace.backfill(workflow, "2026-03-01", "2026-03-02")
    last, _ = eventually(lambda: (rows := workspace.instances(backfill))[1:] and rows)
    page.goto(f"{page.url.split('/studio')[0]}/operations/instances?instance={last['id']}")
    verdict = page.get_by_role("list", name="Rules").get_by_role("listitem")
    expect(verdict).to_contain_text("down 25% from 200 (data date 2026-03-01)")
    expect(verdict.locator("[data-verdict=failed]")).to_be_visible()
    verdict.locator("[data-verdict=passed]").hover(force=True)
    expect(verdict).to_contain_text("Data date 2026-03-01 · Passed")
    verdict.locator("[data-verdict=passed]").click(force=True)
    expect(verdict.get_by_role("figure")).to_be_hidden()
    expect(verdict).to_contain_text("there is no earlier cycle to compare with")
