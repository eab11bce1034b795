import json
import sqlite3
from contextlib import closing
from datetime import UTC, datetime

from playwright.sync_api import expect

from tests.browser.pages import Studio, card, confirm, drawer, field, press
from tests.support.jobs import eventually


def sql(database, statement):
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute(statement)


def test_a_failed_check_warns_of_the_deadline_below_it_hours_ahead(
    workspace, open_page, web, tmp_path
):
    shop, arrived = tmp_path / "shop.db", tmp_path / "arrived"
    sql(shop, "CREATE TABLE orders (customer TEXT)")
    web.answers["/hook"] = (200, {}, b"")
    workspace.call("POST", "connections/", {"name": "shop", "url": f"sqlite:///{shop}"})
    hook = f"{web.url.replace('http', 'json')}/hook"
    workspace.call("POST", "channels/", {"name": "on_call", "url": hook})
    rules = {"has_customer": {"type": "not_null", "column": "customer"}}
    nodes = {
        "load": {"type": "shell", "code": f"until [ -e {arrived} ]; do sleep 0.1; done"},
        "quality": {"type": "check", "connection": "shop", "table": "orders", "rules": rules},
        "report": {"type": "shell", "code": "echo sent", "after": ["quality"]},
    }
    nodes["quality"]["after"] = ["load"]
    # Where it is now about noon, so that the evening is hours away.
    zone = f"Etc/GMT{datetime.now(UTC).hour - 12:+}"
    alerts = [{"when": ["deadline"], "to": ["on_call"]}]
    workflow = workspace.draft("sales", nodes, timezone=zone, alerts=alerts)

    page = open_page(f"studio/{workflow}")
    studio = Studio(page)
    studio.open("report", "Deadline")
    field(studio.form, "Finish by").fill("6pm")
    field(studio.form, "Margin").fill("30 min")
    studio.save()
    assert workspace.nodes(workflow)["report"]["deadline"] == {"by": "18:00", "margin": "30m"}
    press(page, "Publish")
    studio.dialog.get_by_label("Run them now instead").check()
    press(studio.dialog, "Publish")
    expect(page.get_by_role("dialog", name="is published")).to_be_visible()

    page = open_page(f"operations/graph?workflow={workflow}")
    expect(card(page, "report")).to_contain_text("Cannot predict")
    assert web.requests == []
    sql(shop, "INSERT INTO orders VALUES (NULL)")
    arrived.touch()
    expect(card(page, "report")).to_contain_text("At risk · 18:00")
    expect(card(page, "quality").get_by_label("On the critical path")).to_be_visible()

    warning, cause = (
        "sales/report is at risk of missing its deadline, 18:00",
        "sales/quality has failed.",
    )
    eventually(lambda: web.requests)
    [message] = [" ".join(map(str, json.loads(each.body).values())) for each in web.requests]
    assert warning in message
    assert cause in message
    assert "has_customer" in message
    [deadline] = workspace.call("GET", "deadlines/")["results"]
    assert (
        datetime.fromisoformat(deadline["due_at"]) - datetime.now(UTC)
    ).total_seconds() > 4 * 3600

    operations = page.get_by_role("navigation", name="Operations")
    operations.get_by_role("link", name="Alerts").click()
    page.get_by_role("table", name="Alerts").get_by_role("link").click()
    alert = page.get_by_role("complementary", name="Alert", exact=True)
    expect(alert).to_contain_text(warning)
    expect(alert).to_contain_text(cause)

    operations.get_by_role("link", name="Deadlines").click()
    deadlines = page.get_by_role("table", name="Deadlines")
    expect(deadlines).to_contain_text(cause)
    deadlines.get_by_role("link", name="sales/report").click()
    drawer(page).get_by_role("link", name="Graph around it").click()
    report = page.locator(".react-flow__node", has_text="At risk")
    caption, mark = report.get_by_title("sales", exact=True), report.get_by_title("Deadline 18:00")
    expect(mark).to_be_visible()
    eventually(lambda: mark.bounding_box()["y"] > caption.bounding_box()["y"] + 30)
    page.go_back()
    drawer(page).get_by_role("list", name="Steps").get_by_role("link", name="sales/quality").click()
    sql(shop, "DELETE FROM orders")
    press(drawer(page), "Rerun")
    confirm(page, "Rerun")
    expect(page.locator("table[aria-label=Deadlines]")).to_contain_text("Met")
