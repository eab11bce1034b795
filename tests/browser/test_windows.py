from playwright.sync_api import expect

from tests.browser.pages import Studio, card, choose, drawer, press

CLOSE = {
    "lock": {"type": "shell", "code": "false", "schedule": {"cycle": "month", "days": [3]}},
    "pack": {"type": "virtual", "schedule": {"cycle": "month", "days": [5]}, "after": ["lock"]},
    "tidy": {"type": "merge", "after": ["pack"]},
}


def test_a_warning_offers_a_window_and_a_merge_cleans_up_after_a_failure(workspace, open_page):
    workflow = workspace.draft("close", CLOSE)
    page = open_page(f"studio/{workflow}")
    studio = Studio(page)
    page.get_by_role("tab", name="Problems").click()
    press(studio.problems, "Wait for its latest run")
    expect(studio.canvas.get_by_text("latest run")).to_be_visible()

    studio.open("pack", "Dependencies")
    window = studio.form.get_by_role("group", name="Window on lock")
    choose(window, "lock", "This month so far")
    choose(window, "Must succeed", "Any one")
    expect(studio.canvas.get_by_text("any of month so far")).to_be_visible()
    studio.open("tidy", "Dependencies")
    choose(studio.form, "Go on when", "All have ended, in any way")
    expect(card(page, "tidy")).to_contain_text("If all ended")
    studio.publish()

    backfill = workspace.backfill(workflow, "2026-03-02", "2026-03-04")
    page = open_page(f"operations/backfills/{backfill}?data_date=2026-03-04")
    expect(card(page, "tidy")).to_contain_text("Succeeded")
    card(page, "pack").click()
    expect(drawer(page)).to_contain_text("Its window there is any one of this month so far.")
