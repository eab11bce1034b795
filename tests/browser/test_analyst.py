"""An analyst's whole way, from an empty canvas to a rollback, without touching a file."""

import re

from playwright.sync_api import expect

from tests.browser.pages import Studio, card, choose, field, press

LOAD = """CREATE TABLE IF NOT EXISTS orders (day TEXT, hour TEXT);
INSERT INTO orders VALUES ('${day}', '${hour}')"""
MART = """CREATE TABLE IF NOT EXISTS daily (n INT);
INSERT INTO daily SELECT count(*) FROM orders;
SELECT count(*) AS orders, max(hour) AS latest FROM orders"""


def test_build_preview_test_publish_change_and_roll_back(open_page, workspace, tmp_path):
    workspace.call("POST", "connections/", {"name": "shop", "url": f"sqlite:///{tmp_path}/shop.db"})
    page = open_page()
    press(page, "New workflow")
    field(page, "Name").fill("sales")
    press(page, "Create")
    studio = Studio(page)

    build_the_hourly_load(studio)
    build_the_daily_mart(studio)
    build_the_monthly_branch(studio)
    preview(studio)
    run_a_test(studio)
    assert workspace.call("GET", "instances/")["count"] == 0
    press(studio.publish(), "Keep editing")
    change_one_node_and_roll_it_back(studio, workspace)


def build_the_hourly_load(studio):
    form = studio.form
    studio.drop("SQL", "load", 380, 50)
    studio.tab("Code")
    choose(form, "Connection", "shop")
    field(form, "Code").fill(LOAD)
    studio.tab("Schedule")
    field(form, "Fill in from a cron expression").fill("0 7,15,23 * * *")
    studio.page.keyboard.press("Enter")
    expect(field(form, "In hours")).to_have_value("7, 15, 23")
    expect(form).to_contain_text("Every day at 07:00, 15:00 and 23:00")

    studio.tab("Parameters")
    press(form, "Add from the code: day, hour")
    field(form, "Data date").fill("2026-01-31")
    field(form, "Value of parameter 1").fill("$[yyyy-mm-dd]")
    field(form, "Value of parameter 2").fill("$[hh24]")
    expect(form.get_by_label("day comes to")).to_have_text("= 2026-02-01")
    expect(form.get_by_label("hour comes to")).to_have_text("= 07")


def build_the_daily_mart(studio):
    studio.drop("SQL", "mart", 380, 150)
    studio.tab("Code")
    field(studio.form, "Code").fill(MART)
    # A save brings the parsed edge, and fixes take no click until that has been checked.
    studio.save()
    press(studio.problems, "Use shop")
    expect(studio.edge("load", "mart")).to_be_attached()
    expect(studio.canvas.get_by_text("parsed")).to_be_visible()

    expect(studio.problems).to_contain_text("cannot start before 23:00")
    studio.tab("Schedule")
    studio.form.get_by_label("Use the workflow's schedule").uncheck()
    field(studio.form, "At").fill("23:30")
    expect(studio.problems).to_contain_text("None")


def build_the_monthly_branch(studio):
    form = studio.form
    studio.drop("Shell", "close", 250, 390)
    studio.tab("Code")
    field(form, "Code").fill("echo closing ${bizmonth} in a ${run_kind}")
    studio.drop("Branch", "route", 380, 260)
    studio.connect("mart", "route")
    studio.open("route", "Branches")
    first = form.get_by_role("group", name="Branch 1")
    field(first, "Condition").fill("'${gmtdate}'[6:] == '01'")
    choose(first, "Nodes on this branch", "close")
    expect(studio.edge("route.yes", "close")).to_be_attached()
    expect(first).to_contain_text("it holds")
    field(form, "Sample for gmtdate").fill("20260215")
    expect(first).to_contain_text("it does not hold")


def preview(studio):
    page, dock = studio.page, studio.dock
    press(page, "Preview")
    dock.get_by_role("button", name="mart, Daily").click()
    expect(dock).to_contain_text("load: 07:00 UTC, 15:00 UTC, 23:00 UTC")
    expect(dock).to_contain_text("waits for all of that day's instances of load")
    dock.get_by_role("button", name="close, Daily").click()
    expect(dock).to_contain_text("cannot start before 23:30")
    expect(dock).to_contain_text("202601")

    press(dock, "What if route chooses…")
    page.get_by_role("menuitem", name="no", exact=True).click()
    page.keyboard.press("Escape")
    expect(card(page, "close")).to_contain_text("Dry run")
    expect(dock).to_contain_text("below a branch that is not chosen")


def run_a_test(studio):
    page, dock = studio.page, studio.dock
    press(page, "Test run")
    expect(studio.dialog).to_contain_text("6 instances of 4 nodes")
    expect(studio.dialog).to_contain_text("production's connection shop")
    press(studio.dialog, "Run")
    expect(card(page, "close")).to_contain_text("Succeeded")
    studio.act("mart", "View log")
    expect(dock.get_by_role("table", name="Result")).to_have_text("orderslatest323")

    studio.act("close", "Test this node")
    studio.dialog.get_by_text("yes", exact=True).click()
    press(studio.dialog, "Add value")
    field(studio.dialog, "Name of value 1").fill("bizmonth")
    field(studio.dialog, "Value of value 1").fill("199912")
    press(studio.dialog, "Run")
    expect(dock.get_by_role("log")).to_have_text("closing 199912 in a test")


def change_one_node_and_roll_it_back(studio, workspace):
    page, dialog = studio.page, studio.dialog
    [workflow] = workspace.call("GET", "workflows/")

    def published(number):
        path = f"workflows/{workflow['id']}/versions/{number}/"
        nodes = workspace.call("GET", path)["document"]["nodes"]
        return nodes["close"]["code"], nodes["route"].get("owner")

    studio.dock.get_by_role("tab", name="Problems").click()
    studio.open("close", "Code")
    field(studio.form, "Code").fill("echo changed")
    studio.open("route", "General")
    field(studio.form, "Owner").fill("finance")
    expect(page.get_by_text("2 changes")).to_be_visible()
    press(page, "Publish")
    expect(dialog.get_by_role("deletion")).to_contain_text("echo closing")
    dialog.get_by_label("Publish route").uncheck()
    field(dialog, "Message").fill("Say less")
    press(dialog, "Publish")
    press(dialog, "Keep editing")
    assert published(2) == ("echo changed", None)

    press(page, "History")
    expect(dialog.get_by_role("button", name=re.compile("^Version 2"))).to_contain_text(
        "close changed by admin"
    )
    dialog.get_by_role("button", name=re.compile("^Version 1")).click()
    press(dialog, "Roll back to this")
    expect(dialog.get_by_role("insertion")).to_contain_text("echo closing")
    press(dialog, "Roll back")
    press(dialog, "Keep editing")
    assert published(3) == published(1)
    expect(field(studio.form, "Owner")).to_have_value("finance")
    studio.open("close", "Code")
    expect(field(studio.form, "Code")).to_contain_text("echo closing")
