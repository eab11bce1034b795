import shlex
from datetime import date, timedelta

import httpx
from playwright.sync_api import expect

from tests.browser.pages import Studio, card, choose, field, press


def test_an_admin_sets_up_a_calendar_and_a_webhook(open_page, workspace):
    page = open_page("settings/calendars")
    dialog, studio = page.get_by_role("dialog"), Studio(page)
    press(page, "Add calendar")
    field(dialog, "Name").fill("finance")
    field(dialog, "Public holidays").fill("chin")
    page.get_by_role("option", name="China (CN)").click()
    press(dialog, "Save")
    expect(page.get_by_role("list", name="Holidays")).to_contain_text("National Day")

    workflow = workspace.draft("closing", {"lock": {"type": "virtual"}})
    page.goto(page.url.split("settings")[0] + f"studio/{workflow}")
    studio.tab("Schedule")
    choose(studio.form, "Cycle", "Monthly")
    choose(studio.form, "Calendar", "finance")
    studio.form.get_by_text("Working days", exact=True).click()
    expect(card(page, "lock")).to_contain_text("1st working day")
    studio.publish()

    page.goto(page.url.split("studio")[0] + "settings/calendars")
    press(page, "Edit finance")
    soon = date.today() + timedelta(days=40)
    field(dialog, "Days off").fill(f"{soon:%Y/%m}/1 - {soon:%Y/%m}/20\tShutdown")
    press(dialog, "Show what changes")
    expect(dialog).to_contain_text(f"Will not run on {soon:%Y-%m}")
    press(dialog, "Save")
    expect(dialog).to_be_hidden()

    manual = {"schedule": {"cycle": "manual"}, "parameters": {"order": "1"}}
    workflow = workspace.draft("refund", {"pay": {"type": "virtual"}}, **manual)
    revision = workspace.call("GET", f"workflows/{workflow}/")["revision"]
    workspace.call("POST", f"workflows/{workflow}/publish/", {"revision": revision})
    page.get_by_role("link", name="Webhooks").click()
    press(page, "Add webhook")
    field(dialog, "Name").fill("shop")
    choose(dialog, "Workflow", "refund")
    press(dialog, "Create")
    command = dialog.get_by_role("region", name="Command").locator("pre").inner_text()
    _, _, _, url, *options, body = shlex.split(command.replace("\\\n", ""))
    headers = dict(header.split(": ") for header in options[1::2])
    run = httpx.post(url, headers=headers, content=body, trust_env=False).json()
    page.goto(run["page_url"])
    expect(page.get_by_text("Started by the webhook shop")).to_contain_text("order=VALUE")
