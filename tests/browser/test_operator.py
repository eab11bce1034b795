"""An operator's morning: from a missing report to its cause, and then a month's backfill."""

import csv
import re
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.browser.pages import button, card, choose, confirm, drawer, field, press
from tests.browser.workspace import document

SHELL = {"type": "shell", "code": "true"}


@pytest.fixture(autouse=True)
def at_seven(workspace):
    """Moves the workspace to a zone in which it is now between 07:00 and 08:00."""
    zones = (f"Etc/GMT{offset:+}" for offset in range(-14, 13))
    zone = next(z for z in zones if datetime.now(UTC).astimezone(ZoneInfo(z)).hour == 7)
    workspace.call("PATCH", "", {"timezone": zone})


def publish_and_run(workspace, name, nodes, **keys):
    workflow = workspace.draft(name, nodes, **keys)
    revision = workspace.call("GET", f"workflows/{workflow}/")["revision"]
    workspace.call(
        "POST", f"workflows/{workflow}/publish/", {"revision": revision, "run_expired": True}
    )
    return workflow


def tab(page, name):
    drawer(page).get_by_role("tab", name=name).click()


def go_to(page, name):
    page.get_by_role("navigation", name="Operations").get_by_role("link", name=name).click()


def act(page, name):
    press(drawer(page), "Actions")
    page.get_by_role("menuitem", name=name, exact=True).click()
    return page.get_by_role("dialog")


def test_find_the_cause_mend_it_and_backfill_a_month(server, open_page, workspace, tmp_path):
    delivered, gate = tmp_path / "delivered", tmp_path / "gate"
    fetch = f"[ -e {delivered} ] || {{ printf '\\e[31m<i>no file\\e[0m\\n'; exit 4; }}"
    publish_and_run(workspace, "ingest", {"fetch": SHELL | {"code": fetch, "owner": "feeds"}})
    publish_and_run(workspace, "staging", {"clean": SHELL | {"after": ["ingest/fetch"]}})
    wait_on_the_10th = f"while [ ${{bizdate}} = 20260110 -a ! -e {gate} ]; do sleep 0.05; done"
    mart = {
        "mart": SHELL | {"after": ["staging/clean"], "code": wait_on_the_10th},
        "close": SHELL | {"after": ["mart"], "schedule": {"cycle": "month", "days": [1]}},
    }
    publish_and_run(workspace, "marts", mart)
    publish_and_run(workspace, "reports", {"report": SHELL | {"after": ["marts/mart"]}})
    operator = workspace.member("operator")

    page = open_page("operations", user=operator)
    failures = page.get_by_role("region", name="Failures")
    expect(failures.get_by_role("listitem")).to_contain_text([re.compile("ingest/fetch.*Blocks 4")])
    page.get_by_role("link", name="Waiting 4").click()
    page.evaluate("window.neverReloaded = true")

    # One click finds the cause.
    press(page, "report")
    cause = drawer(page).get_by_role("region", name="Root cause")
    for words in ("ingest/fetch", "owner feeds", "<i>no file", "staging/clean → marts/mart"):
        expect(cause).to_contain_text(words)
    cause.get_by_role("link", name="Whole log").click()
    expect(drawer(page).get_by_role("log").get_by_text("<i>no file")).to_have_css(
        "color", "rgb(196, 43, 43)"
    )
    page.go_back()

    # The next mends it, however many clicks it is made of.
    delivered.touch()
    button(cause, "Rerun").dblclick()
    expect(drawer(page).get_by_role("status")).to_have_text("Succeeded")
    [fetched] = workspace.call("GET", "instances/", search="fetch")["results"]
    assert fetched["attempt_count"] == 2
    go_to(page, "Overview")
    expect(failures).to_contain_text("Nothing has failed today")

    press(page, "New backfill")
    dialog = page.get_by_role("dialog", name="New backfill")
    choose(dialog, "Single nodes", "marts/mart")
    field(dialog, "From data date").fill("2026-01-01")
    field(dialog, "To data date").fill("2026-01-30")
    field(dialog, "Dates at a time").fill("1")
    dialog.get_by_label("All 2").check()
    expect(dialog).to_contain_text("marts/close has only off days here")
    field(dialog, "To data date").fill("2026-01-31")
    expect(dialog).to_contain_text(
        "really runs only for data date 2026-01-31 (scheduled 2026-02-01)"
    )
    expect(dialog).to_contain_text("93 instances on 31 data dates")
    expect(dialog).to_contain_text("Estimated")
    button(dialog, "Start backfill").dblclick()

    status = page.get_by_role("status", name="Status")
    expect(button(page, "mart 2026-01-10: Running")).to_be_visible()
    button(page, "Pause").dblclick()
    expect(status).to_have_text("Paused")
    gate.touch()
    expect(button(page, "mart 2026-01-10: Succeeded")).to_be_visible()
    press(page, "report 2026-01-10: Waiting")
    expect(drawer(page)).to_contain_text("Its backfill is paused.")
    assert workspace.call("GET", "instances/counts/", kind="backfill")["counts"]["succeeded"] == 19

    press(page, "Resume")
    expect(status).to_have_text("Succeeded")
    expect(page.get_by_role("status", name="Progress")).to_have_text("63 succeeded30 dry run")
    expect(button(page, "close 2026-01-31: Succeeded")).to_be_attached()
    tab(page, "History")
    expect(drawer(page)).to_contain_text(f"{operator[0]} paused its backfill")
    assert workspace.call("GET", "backfills/")["count"] == 1
    assert page.evaluate("window.neverReloaded")


def test_act_on_all_that_a_filter_matches_and_export_it(open_page, workspace, tmp_path):
    failing = SHELL | {"code": f"test -e {tmp_path}/mended", "owner": "=1+1"}
    nodes = {"a": failing, "b": failing, "once": failing | {"rerun": "never"}, "other": SHELL}
    publish_and_run(workspace, "flow", nodes)
    page = open_page("operations/instances")
    press(page, "More filters")
    choose(page, "Owner", "=1+1")
    press(page, "More filters")
    expect(page.get_by_text("3 failed")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("link", name="Export CSV").click()
    with open(download.value.path(), encoding="utf-8-sig") as file:
        assert [row["owner"] for row in csv.DictReader(file)] == ["'=1+1"] * 3

    (tmp_path / "mended").touch()
    press(page, "Act on all 3")
    page.get_by_role("menuitem", name="Rerun", exact=True).click()
    left = page.get_by_role("region", name="It leaves 1 instance")
    expect(left).to_contain_text("rerun: never")
    dialog = confirm(page, "Rerun (2)")
    expect(dialog.get_by_role("status")).to_have_text("2 succeeded")


def test_mark_a_branch_node_and_read_why_a_child_is_dry(open_page, workspace):
    branches = {"many": {"when": "int('x') > 5"}, "few": {"otherwise": True}}
    nodes = {
        "route": {"type": "branch", "branches": branches},
        "big": SHELL | {"after": ["route.many"]},
        "below": SHELL | {"after": ["big"]},
    }
    workflow = publish_and_run(workspace, "flow", nodes)
    page = open_page(f"operations/graph?workflow={workflow}")
    expect(card(page, "route")).to_contain_text("Failed")
    card(page, "route").click()
    dialog = act(page, "Mark as succeeded")
    expect(dialog).to_contain_text("It touches 1 instance")
    expect(button(dialog, "Mark as succeeded")).to_be_disabled()
    dialog.get_by_label("few").check()
    confirm(page, "Mark as succeeded")

    expect(card(page, "below")).to_contain_text("Dry run")
    card(page, "below").click()
    expect(drawer(page)).to_contain_text(
        "flow/route was marked as succeeded without choosing 'many'"
    )


def test_the_graph_grows_and_a_log_is_searched(open_page, workspace):
    hourly = {"schedule": {"cycle": "hour", "hours": [0, 1, 2]}, "after": ["source"]}
    publish_and_run(workspace, "ingest", {"source": SHELL, "load": SHELL | hourly})
    mart = SHELL | {"after": ["ingest/load"], "code": "seq 5000"}
    publish_and_run(workspace, "marts", {"mart": mart})
    page = open_page("operations/timeline?search=mart")
    page.get_by_role("button", name=re.compile("^mart .*Waiting.*Succeeded")).click()
    field(drawer(page), "Search the log").fill("123")
    expect(drawer(page)).to_contain_text("1 of 15")
    page.keyboard.press("Enter")
    expect(drawer(page).get_by_role("log").get_by_text("1123", exact=True)).to_be_in_viewport()
    with page.expect_download() as download:
        drawer(page).get_by_role("link", name="Download the log").click()
    assert download.value.path().read_text().split() == [str(n) for n in range(1, 5001)]

    drawer(page).get_by_role("link", name="Graph around it").click()
    expect(card(page, "load").get_by_title("3 succeeded")).to_be_visible()
    expect(card(page, "source")).not_to_be_attached()
    page.get_by_role("link", name="More upstream of load").click()
    expect(card(page, "source")).to_contain_text("Succeeded")
    page.reload()
    expect(card(page, "source")).to_be_visible()


def test_freeze_a_node_and_run_a_manual_workflow(open_page, workspace):
    job = SHELL | {"code": 'echo "for ${region}"', "parameters": {"region": "eu"}}
    workspace.publish(document("export", {"job": job}, schedule={"cycle": "manual"}))
    page = open_page("operations/nodes")
    press(page, "job")
    panel = page.get_by_role("complementary", name="Node")
    panel.get_by_text("Frozen").click()
    confirm(page, "Freeze")
    expect(page.get_by_role("row", name="job")).to_contain_text("Frozen by an operator")

    press(page, "Run a workflow")
    dialog = page.get_by_role("dialog", name="Run a workflow")
    choose(dialog, "Whole workflows", "export")
    field(dialog, "region").fill("$(asia)")
    expect(dialog).to_contain_text("export/job is frozen")
    press(dialog, "Run")
    card(page, "job").click()
    press(drawer(page), "Unfreeze")
    confirm(page, "Unfreeze")
    expect(drawer(page).get_by_role("log")).to_contain_text("for $(asia)")

    drawer(page).get_by_role("link", name="Node", exact=True).click()
    expect(panel.get_by_role("figure").locator(".recharts-bar-rectangle path")).to_have_count(1)


def test_a_running_workflow_of_two_thousand_nodes_can_be_panned_searched_and_read(
    open_page, workspace, tmp_path
):
    ticking = f"until [ -e {tmp_path}/end ]; do echo tick $((++n)); sleep 0.1; done"
    nodes = {"watched": SHELL | {"code": ticking}}
    for index in range(1999):
        after = [f"n{index - 2}"] if index > 1 else []
        nodes[f"n{index}"] = SHELL | {
            "code": "sleep 0.05",
            "after": after,
            "position": [index % 50 * 250, index // 50 * 110],
        }
    workflow = workspace.publish(document("wide", nodes, schedule={"cycle": "manual"}))
    backfill = workspace.backfill(workflow)
    try:
        page = open_page(f"operations/backfills/{backfill}")
        progress = page.get_by_role("status", name="Progress")
        press(page, "Find a node")
        page.keyboard.type("watched")
        page.keyboard.press("Enter")
        log = drawer(page).get_by_role("log")
        expect(log).to_contain_text("tick")
        before = card(page, "watched").bounding_box()["x"]
        page.mouse.move(400, 250)
        page.mouse.down(button="middle")
        page.mouse.move(500, 250, steps=5)
        page.mouse.up(button="middle")
        assert card(page, "watched").bounding_box()["x"] == pytest.approx(before + 100)
        for live in (log, progress):
            expect(live).not_to_have_text(live.text_content())
        expect(progress).to_contain_text("waiting")

        press(page, "Cancel")
        confirm(page, "Cancel the backfill")
        expect(page.get_by_role("status", name="Status")).to_have_text("Cancelled")
        expect(drawer(page).get_by_role("status")).to_have_text("Failed stopped")
    finally:
        (tmp_path / "end").touch()
