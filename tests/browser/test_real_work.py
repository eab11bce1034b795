"""Partners' files, a loop, a script from a repository and a report, as far as the mail."""

import io
import shutil
from pathlib import Path

import openpyxl
import psycopg
import pytest
from playwright.sync_api import expect

from orchestration.spec.files import read_file
from tests.browser.pages import Studio, button, card, choose, drawer, field, press
from tests.support.jobs import eventually

EXAMPLE = Path(__file__).parents[2] / "examples/partner_orders"
DAY = "2026-03-01"


@pytest.fixture
def inbox(workspace, tmp_path, postgres_url, smtp, repository):
    """Where partners leave that day's files. The workspace has the example's connections."""
    shutil.copytree(EXAMPLE / "repository", repository.folder, dirs_exist_ok=True)
    repository.commit()
    (tmp_path / "partners" / DAY).mkdir(parents=True)
    urls = {"warehouse": postgres_url, "mail": smtp.url, "code": repository.url}
    for name, url in (urls | {"partners": f"file://{tmp_path}/partners"}).items():
        workspace.call("POST", "connections/", {"name": name, "url": url})
    workspace.call("PATCH", "", {"scheduling_enabled": False})
    with psycopg.connect(postgres_url) as warehouse:
        warehouse.execute("DROP TABLE IF EXISTS partner_orders, partner_sales")
    return tmp_path / "partners" / DAY


def deliver(inbox, name):
    shutil.copy(EXAMPLE / "files" / DAY / name, inbox)


def test_two_partners_files_become_a_mail(server, workspace, open_page, inbox, smtp, repository):
    example = read_file(EXAMPLE / "partner_orders.yaml").spec.document()
    workflow = workspace.draft(example.pop("workflow"), **example)
    page = open_page(f"studio/{workflow}")
    studio = Studio(page)
    press(page, "Publish")
    expect(studio.dialog).to_contain_text(f"commit: {repository.git('rev-parse', 'main')}")
    press(studio.dialog, "Publish")
    page.get_by_role("link", name="Backfill").click()
    for label in ("From data date", "To data date"):
        field(studio.dialog, label).fill(DAY)
    studio.dialog.get_by_label("Really send its reports").check()
    deliver(inbox, "north.csv")
    press(studio.dialog, "Start backfill")

    expect(card(page, "files_arrive")).to_contain_text("1 of 2 files")
    card(page, "files_arrive").click()
    expect(drawer(page)).to_contain_text("It holds no slot meanwhile.")
    (inbox / "south.csv").write_text("order_id;zip;ordered_on;amount\nS-1;01067;01.03.2026;n/a\n")
    expect(card(page, "each_file")).to_contain_text("1 of 2 failed", timeout=90_000)
    card(page, "each_file").click()
    expect(drawer(page)).to_contain_text(f"Line 2 of '{DAY}/south.csv', column 'amount'")
    rounds = [drawer(page).get_by_role("group", name=f"Round {n}") for n in (1, 2)]
    expect(rounds[0]).to_contain_text("2 rows")
    rounds[1].get_by_role("button", name="load").click()
    expect(drawer(page).get_by_role("log")).to_contain_text("CSV with semicolons")
    drawer(page).get_by_role("link", name=f"each_file, round 2 ({DAY}/south.csv)").click()

    deliver(inbox, "south.csv")
    press(drawer(page), "Rerun")
    press(studio.dialog, "Rerun")
    expect(card(page, "mail")).to_contain_text("Succeeded sent", timeout=90_000)
    [mail] = eventually(lambda: smtp.mails)
    assert (mail["Subject"], mail.recipients) == (f"Partner orders of {DAY}", ["sales@example.com"])
    text = mail.get_body(["plain"]).get_content().splitlines()
    assert text[1:4] == ["partner | orders | total", "north | 2 | 269.99", "south | 3 | 1241.75"]
    [attachment] = mail.iter_attachments()
    sheet = openpyxl.load_workbook(io.BytesIO(attachment.get_content())).active
    assert [row[1] for row in sheet.values] == ["zip", "02134", "10001", "01067", "80331", "04109"]

    loop = next(row for row in workspace.all_instances() if row["node"] == "each_file")
    found = workspace.call("GET", f"instances/{loop['id']}/rounds/")["results"]
    assert [each["instances"][0]["attempt_count"] for each in found] == [1, 2]


def test_an_analyst_draws_a_loop_previews_its_file_and_tests_a_report(
    workspace, open_page, inbox, smtp
):
    deliver(inbox, "south.csv")
    workflow = workspace.draft("drawn", {})
    page = open_page(f"studio/{workflow}?date={DAY}")
    studio = Studio(page)
    form = studio.form

    press(page, "Add Sensor node")
    studio.tab("Wait for")
    choose(form, "Connection", "partners")
    field(form, "Pattern").fill("*/*.csv")
    press(page, "Add For each node")
    studio.tab("Inputs & outputs")
    studio.add_value("input", "files", "sensor.outputs")
    studio.tab("Loop")
    field(form, "Items").fill("${files}")
    page.keyboard.press("Escape")

    press(form, "Open the body")
    studio.save()
    page.reload()
    expect(button(page, "Back to the workflow")).to_be_visible()
    expect(button(page, "Add For each node")).to_have_count(0)
    press(page, "Add Copy node")
    studio.tab("Source")
    choose(form, "Connection", "partners")
    field(form, "Path").fill("${dag.foreach.current}")
    press(form, "Preview the first rows")
    expect(studio.dialog).to_contain_text("CSV with semicolons, header in line 3")
    expect(studio.dialog.get_by_role("row").nth(1)).to_have_text("S-10106701.03.20261.204,50")
    page.keyboard.press("Escape")
    press(page, "Back to the workflow")
    # A problem in the body leads back into it.
    studio.problems.get_by_role("button", name="Give the target either").click()
    choose(form, "Connection", "warehouse")
    field(form, "Table").fill("partner_orders")
    choose(form, "How to write", "Replace all rows")
    press(page, "Back to the workflow")

    press(page, "Add Report node")
    studio.tab("Queries")
    choose(form, "Connection", "warehouse")
    field(form, "Query").fill("SELECT zip FROM partner_orders ORDER BY 1")
    studio.tab("Mail")
    choose(form, "Mail server", "mail")
    field(form, "To").fill("team@example.com")
    page.keyboard.press("Enter")
    field(form, "Subject").fill("Zip codes of ${bizdate}")
    studio.save()
    # It waits for the loop because it reads what the body writes.
    expect(studio.edge("for_each", "report")).to_be_attached()

    expect(studio.problems).to_contain_text("Each round writes over the one before")

    card(page, "for_each").click()
    press(page, "Test run")
    press(studio.dialog, "Run")
    first_round = studio.dock.get_by_role("group", name="Round 1")
    expect(first_round).to_contain_text("Succeeded 3 rows", timeout=90_000)
    expect(card(page, "report")).to_contain_text("not sent", timeout=90_000)
    card(page, "report").click()
    shown = studio.dock.get_by_role("region", name="Mail")
    expect(shown).to_contain_text("Zip codes of 20260301")
    expect(shown.get_by_role("cell")).to_have_text(["01067", "04109", "80331"])
    assert smtp.mails == []
    assert len(workspace.call("GET", "test-runs/", workflow=workflow)) == 1
