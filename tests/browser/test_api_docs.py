from pathlib import Path

from playwright.sync_api import expect

from tests.browser.pages import press

AXE = Path(__file__).parents[2] / "frontend/node_modules/axe-core/axe.min.js"


def test_the_docs_send_a_request_and_need_no_other_host(open_page, installation):
    page, asked = open_page(), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(f"{installation.url}/api/docs/")
    page.get_by_text("session", exact=True).click()
    page.get_by_text("/api/v1/session/", exact=True).first.click()
    press(page, "Try it out")
    press(page, "Execute")
    expect(page.locator(".live-responses-table")).to_contain_text("is_site_admin")
    assert [url for url in asked if not url.startswith((installation.url, "data:"))] == []
    page.evaluate(AXE.read_text())
    found = page.evaluate("axe.run()")["violations"]
    serious = [each for each in found if each["impact"] in ("serious", "critical")]
    assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == []
