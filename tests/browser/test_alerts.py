import json

from playwright.sync_api import expect

from tests.browser.pages import choose
from tests.browser.workspace import document


def test_an_admin_sets_up_a_channel_and_a_failure_reaches_it_and_the_bell(
    workspace, open_page, web
):
    page = open_page("settings/alerts")
    dialog = page.get_by_role("dialog")
    page.get_by_role("button", name="Add channel").click()
    dialog.get_by_label("Name").fill("ops")
    dialog.get_by_text("Webhook", exact=True).click()
    dialog.get_by_label("URL").fill(f"{web.url}/hook")
    dialog.get_by_role("button", name="Save").click()
    page.get_by_role("button", name="Send a test to ops").click()
    expect(page.get_by_text("Down since")).to_contain_text("the HTTP status 404")
    web.answers["/hook"] = (200, {}, b"")

    page.get_by_role("button", name="Add rule").click()
    choose(dialog, "Tell", "ops")
    dialog.get_by_text("Add rule").click()
    dialog.get_by_role("button", name="Save").click()
    expect(page.get_by_role("cell", name="Every event")).to_be_visible()

    nodes = {
        "load": {"type": "shell", "code": "echo the disk is full; exit 1"},
        "report": {"type": "virtual", "after": ["load"]},
    }
    workspace.backfill(workspace.publish(document("flow", nodes, schedule={"cycle": "manual"})))
    page.get_by_role("button", name="Unread alerts: 1").click()
    page.get_by_role("link", name="flow/load failed").click()
    panel = page.get_by_role("complementary", name="Alert")
    expect(panel).to_contain_text("the disk is full")
    expect(panel).to_contain_text("It blocks 1 instance: flow/report.")
    expect(panel).to_contain_text("ops: Sent at")
    assert json.loads(web.requests[-1].body)["message"].endswith(page.url)
    page.get_by_role("main").get_by_role("button", name="Mark all as read").click()
    expect(page.get_by_role("button", name="No unread alerts")).to_be_visible()
