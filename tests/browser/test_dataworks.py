from playwright.sync_api import expect

from tests.browser.pages import Studio, press
from tests.support.flowspec import PAIR, zipped


def test_the_report_is_seen_before_drafts_are_made(open_page):
    page = open_page(refusals=[400])
    studio = Studio(page)

    def pick(name, content):
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        studio.dialog.locator("input[type=file]").set_input_files(file)

    press(page, "From DataWorks")
    pick("notes.json", b"{}")
    expect(studio.dialog).to_contain_text("not a DataWorks FlowSpec export")
    pick("export.zip", zipped(PAIR))
    studio.dialog.get_by_text("report", exact=True).click()
    expect(studio.dialog).to_contain_text("EMR_SPARK cannot run here")
    with page.expect_download() as download:
        studio.dialog.get_by_role("link", name="Save this report").click()
    assert "- spark: Its upstream 'shop.far'" in download.value.path().read_text()
    press(studio.dialog, "Make 2 drafts")
    page.get_by_role("table").get_by_role("link", name="report").click()
    expect(studio.problems).to_contain_text("missing_upstream/shop_far")
