"""From an empty workspace to a workflow that runs, all in the browser."""

import re
from pathlib import Path

from playwright.sync_api import expect
from ruamel.yaml import YAML

from tests.browser.pages import Studio, button, card, choose, drawer, field, press

EXAMPLE = YAML(typ="safe").load(Path(__file__).parents[2] / "examples" / "last_day.yaml")
NODES = EXAMPLE["nodes"]


def create_workflow(page, name):
    press(page, "New workflow")
    field(page, "Name").fill(name)
    press(page, "Create")
    expect(page.get_by_text("This workflow has no nodes")).to_be_visible()
    return Studio(page)


def draw_last_day(studio):
    form = studio.form
    studio.tab("Schedule")
    field(form, "At").fill("00:30")
    expect(form.get_by_text("30 0 * * *")).to_be_visible()

    studio.drop("Assignment", "is_last_day", 380, 70)
    studio.tab("Code")
    choose(form, "Language", "Python")
    field(form, "Code").fill(NODES["is_last_day"]["code"])

    studio.drop("Branch", "route", 380, 200)
    studio.connect("is_last_day", "route")
    studio.open("route", "Inputs & outputs")
    press(form, "Add input")
    field(form, "Name of input 1").fill("is_last")
    expect(field(form, "Value of input 1")).to_have_attribute("aria-invalid", "true")
    choose(form, "Value of input 1", "is_last_day.outputs")
    studio.tab("Branches")
    for number, (name, branch) in enumerate(NODES["route"]["branches"].items(), start=1):
        group = form.get_by_role("group", name=f"Branch {number}")
        field(group, "Branch name").fill(name)
        group.get_by_label("Otherwise").uncheck()
        field(group, "Condition").fill(branch["when"])

    for name, branch, x in [("month_end", "last_day", 230), ("ordinary", "other_days", 530)]:
        studio.drop("Shell", name, x, 370)
        studio.tab("Code")
        field(form, "Code").fill(NODES[name]["code"])
        studio.connect("route", name, branch)


def expect_branches(page, data_date, ran, dry, log):
    page.get_by_role("button", name=re.compile(f"^{data_date}")).click()
    expect(card(page, ran)).to_contain_text("Succeeded")
    expect(card(page, dry)).to_contain_text("Dry run not chosen")
    chosen = page.locator(".react-flow__edge:has([data-tone=chosen])")
    expect(chosen).to_have_attribute("aria-label", re.compile(f"to {ran}$"))
    card(page, ran).click()
    expect(drawer(page).get_by_role("log")).to_contain_text(log)


def test_draw_publish_and_backfill(server, open_page, workspace):
    page = open_page(user=("admin", server.password))
    page.evaluate("window.neverReloaded = true")
    studio = create_workflow(page, "last_day")
    draw_last_day(studio)
    expect(studio.problems).to_contain_text("None")

    studio.publish().get_by_role("link", name="Backfill").click()
    (workflow,) = workspace.call("GET", "workflows/")
    drawn_edge = {"route": NODES["route"] | {"after": ["is_last_day"]}}
    assert workspace.nodes(workflow["id"]) == NODES | drawn_edge

    dialog = page.get_by_role("dialog", name="New backfill")
    field(dialog, "From data date").fill("2018-12-30")
    field(dialog, "To data date").fill("2018-12-31")
    page.keyboard.press("Tab")
    expect(dialog).to_contain_text("Scheduled date 2019-01-01")
    expect(dialog).to_contain_text("8 instances on 2 data dates")
    progress = page.get_by_role("status", name="Progress")
    with workspace.without_slots():
        press(dialog, "Start backfill")
        expect(progress).to_contain_text("6 waiting")
        expect(card(page, "is_last_day")).to_contain_text("Queued for a slot")
        expect(card(page, "month_end")).to_contain_text("Waiting for upstream")

    # Nothing is touched here, so only a push can have changed the page.
    expect(card(page, "month_end")).to_contain_text("Succeeded")
    expect(progress).to_contain_text("6 succeeded")

    expect_branches(page, "2018-12-30", ran="month_end", dry="ordinary", log="closing 20181230")
    expect_branches(page, "2018-12-31", ran="ordinary", dry="month_end", log="ordinary 20181231")
    assert page.evaluate("window.neverReloaded")


def test_the_clock_alone_starts_a_published_node(open_page):
    page = open_page()
    studio = create_workflow(page, "heartbeat")
    button(page, "Add Shell node").press("Enter")
    studio.tab("Code")
    field(studio.form, "Code").fill('echo "a ${run_kind} run"')
    studio.tab("Schedule")
    studio.form.get_by_label("Use the workflow's schedule").uncheck()
    choose(studio.form, "Cycle", "Minutes")
    field(studio.form, "Every (minutes)").fill("1")
    press(studio.publish(), "Keep editing")

    page.get_by_role("link", name="Operations").click()
    page.get_by_role("link", name="Instances").click()
    succeeded = page.get_by_role("row").filter(has_text="Succeeded").first
    # The next minute may be a whole minute away.
    succeeded.click(timeout=120_000)
    expect(drawer(page).get_by_role("log")).to_contain_text("a scheduled run")
