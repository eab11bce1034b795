import re

from playwright.sync_api import expect

from tests.browser.pages import button, card, choose, confirm, drawer, field, press
from tests.browser.workspace import document

SHELL = {"type": "shell", "code": "true"}


def test_follow_a_log_then_stop_and_rerun(open_page, workspace, tmp_path):
    go_on, finish = tmp_path / "go_on", tmp_path / "finish"
    code = f"""
        wait_for() {{ until [ -e "$1" ]; do sleep 0.05; done; }}
        echo "<b>started</b>"
        wait_for {go_on}
        seq 50000
        wait_for {finish}
        echo finished
    """
    workflow = workspace.publish(document("slow", {"job": SHELL | {"code": code}}))
    backfill = workspace.backfill(workflow)
    page = open_page(f"operations/backfills/{backfill}")
    card(page, "job").click()
    log, state = drawer(page).get_by_role("log"), drawer(page).get_by_role("status")

    expect(log).to_contain_text("<b>started</b>")
    go_on.touch()
    expect(log.get_by_text("50000", exact=True)).to_be_in_viewport()

    press(drawer(page), "Stop")
    confirm(page, "Stop")
    expect(state).to_have_text("Failed stopped")
    finish.touch()
    press(drawer(page), "Rerun")
    confirm(page, "Rerun")
    expect(state).to_have_text("Succeeded")
    expect(log.get_by_text("finished")).to_be_in_viewport()

    choose(drawer(page), "Attempt", "Attempt 1: failed")
    expect(log).to_contain_text("50000")
    expect(log).not_to_contain_text("finished")


def test_filters_are_live_and_survive_a_reload(open_page, workspace):
    workflow = workspace.publish(
        document("mixed", {"good": SHELL, "bad": SHELL | {"code": "exit 3"}})
    )
    page = open_page("operations/instances")
    press(page, "All states")
    page.get_by_role("menuitem", name="Filter by Failed").click()
    page.keyboard.press("Escape")
    expect(page.get_by_text("No instances match")).to_be_visible()

    workspace.backfill(workflow)
    names = page.get_by_role("table", name="Instances").get_by_role("button")
    expect(names).to_have_text(["bad"])
    names.click()
    expect(drawer(page)).to_be_visible()

    page.reload()
    expect(names).to_have_text(["bad"])
    expect(drawer(page).get_by_role("status")).to_have_text("Failed error")
    page.go_back()
    expect(drawer(page)).not_to_be_attached()


def test_a_lost_connection_is_shown_and_what_was_missed_arrives(open_page, workspace):
    workflow = workspace.publish(document("quick", {"job": SHELL}))
    page = open_page("operations/backfills")
    sockets = []
    page.route_web_socket("**/ws/**", lambda socket: sockets.append(socket.connect_to_server()))
    page.reload()
    expect(page.get_by_text("No backfills yet")).to_be_visible()

    # A route that was added later wins, so from here on the page cannot connect again.
    reachable = False
    page.route_web_socket(
        "**/ws/**", lambda socket: socket.connect_to_server() if reachable else socket.close()
    )
    sockets[0].close()
    lost = page.get_by_text("Connection lost")
    expect(lost).to_be_visible()

    workspace.backfill(workflow)
    reachable = True
    expect(page.get_by_text("1 succeeded")).to_be_visible()
    expect(lost).not_to_be_attached()


def test_an_upstream_without_an_instance_can_be_released(open_page, workspace):
    ended = {"schedule": {"cycle": "day", "valid_to": "2000-01-01"}}
    workflow = workspace.draft(
        "orphan", {"gone": SHELL | ended, "job": SHELL | {"after": ["gone"]}}
    )
    page = open_page(f"studio/{workflow}")
    press(page, "Publish")
    page.get_by_label("Run them now instead").check()
    press(page.get_by_role("dialog"), "Publish")
    page.get_by_role("link", name="Open in Operations").click()

    expect(card(page, "job")).to_contain_text("Waiting for upstream")
    card(page, "job").click()
    press(drawer(page), "Release")
    confirm(page, "Release")
    expect(card(page, "job")).to_contain_text("Succeeded")


def test_a_backfill_is_not_started_for_a_mistyped_or_reversed_range(open_page, workspace):
    month_end = {"cycle": "month", "days": ["last"]}
    workflow = workspace.publish(document("monthly", {"close": SHELL}, schedule=month_end))
    page = open_page(f"operations?workflow={workflow}&data_date=2018-12-20", refusals=[400])
    press(page, "New backfill")
    last = field(page, "To data date")

    last.fill("2018-12-32")
    last.press("Enter")
    last.blur()
    expect(last).to_have_attribute("aria-invalid", "true")
    last.fill("2018-12-19")
    expect(page.get_by_role("dialog")).to_contain_text("before")
    expect(button(page, "Start backfill")).to_be_disabled()
    last.fill("2018-12-21")
    last.blur()
    press(page, "Use data date 2018-12-30 (scheduled 2018-12-31)")
    press(page, "Add parameter")
    field(page, "Name of parameter 1").fill("regoin")
    field(page, "Value of parameter 1").fill("east")
    expect(page.get_by_role("dialog")).to_contain_text("reads the parameter regoin.")
    press(page, "Start backfill")

    expect(card(page, "close")).to_contain_text("Succeeded")
    assert workspace.call("GET", "backfills/")["count"] == 1


def test_a_backfill_over_a_failure_offers_to_rerun_it_instead(open_page, workspace):
    late = {"schedule": {"cycle": "day", "at": "23:59"}}
    workflow = workspace.publish(document("stuck", {"job": SHELL | late}))
    job = workspace.call("GET", "instances/", ordering="-scheduled_at")["results"][0]
    workspace.call("POST", f"instances/{job['id']}/stop/")
    page = open_page(f"operations?workflow={workflow}&data_date={job['data_date']}")
    press(page, "New backfill")
    press(page, "Rerun instead")
    confirm(page, "Rerun")

    expect(drawer(page).get_by_role("status")).to_contain_text("Waiting")
    assert workspace.call("GET", "backfills/")["count"] == 0


def test_a_viewer_is_offered_no_actions(open_page, workspace):
    workflow = workspace.publish(document("quick", {"job": SHELL}))
    backfill = workspace.backfill(workflow)
    page = open_page(f"operations/backfills/{backfill}", user=workspace.member("viewer"))

    card(page, "job").click()
    expect(drawer(page).get_by_role("status")).to_have_text("Succeeded")
    expect(button(page, "Rerun").or_(button(page, "New backfill"))).to_have_count(0)

    drawer(page).get_by_role("link", name="quick").click()
    expect(field(page, "Name")).to_be_disabled()
    for name in ("Save", "Publish", "Add Shell node", "Delete node", "New workflow"):
        expect(button(page, name)).to_have_count(0)

    page.get_by_role("link", name="Settings").click()
    expect(field(page, "Time zone")).to_be_disabled()
    expect(page.get_by_role("link", name="Users")).to_have_count(0)


def test_a_log_of_500_megabytes_opens_and_states_its_cut(open_page, workspace):
    code = """
        head -c 20000000 /dev/zero | tr '\\0' x; echo
        yes "a line of a very long log" | head -c 480000000; echo; echo the end
    """
    backfill = workspace.backfill(
        workspace.publish(document("loud", {"job": SHELL | {"code": code}}))
    )
    workspace.wait_for(workspace.instances(backfill)[0]["id"], "succeeded")
    page = open_page(f"operations/backfills/{backfill}")
    card(page, "job").click()
    log = drawer(page).get_by_role("log")
    expect(log.get_by_text("the end")).to_be_in_viewport()
    field(drawer(page), "Search the log").fill("were cut")
    expect(log.get_by_text(re.compile(r"49\d,\d+,\d+ characters were cut"))).to_be_in_viewport()
