import secrets

from playwright.sync_api import expect

from tests.browser.pages import Studio, button, field, press

SECRET = "s3cret-of-finance"


def go(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def test_an_admin_sets_up_two_teams_and_finds_a_publication_in_the_audit(open_page, tmp_path):
    finance, marketing, analyst = (f"{n}_{secrets.token_hex(3)}" for n in ("fin", "mkt", "ana"))
    admin = open_page("settings")
    dialog = admin.get_by_role("dialog")

    go(admin, "Workspaces")
    for name in (finance, marketing):
        press(admin, "New workspace")
        field(dialog, "Name").fill(name)
        press(dialog, "Create")
        expect(admin.get_by_role("row", name=name)).to_contain_text("In use")
    other = admin.get_by_role("link", name=marketing).get_attribute("href")
    go(admin, finance)
    expect(field(admin, "Name")).to_have_value(finance)
    admin.get_by_role("switch", name="Require review").check()
    press(admin, "Save")
    expect(admin.get_by_text("Saved")).to_be_visible()

    go(admin, "Connections")
    press(admin, "Add connection")
    field(dialog, "Name").fill("ledger")
    (tmp_path / "ledger.db").touch()
    field(dialog, "URL").fill(f"sqlite:///{tmp_path}/ledger.db")
    press(dialog, "Save")
    ledger = admin.get_by_role("row", name="ledger")
    ledger.get_by_role("button", name="Test").click()
    expect(ledger).to_contain_text("It works")

    go(admin, "Secrets")
    press(admin, "Add secret")
    field(dialog, "Name").fill("BANK_KEY")
    field(dialog, "Value").fill(SECRET)
    press(dialog, "Save")
    expect(admin.get_by_role("row", name="BANK_KEY")).to_contain_text("${secret.BANK_KEY}")

    go(admin, "Invitations")
    press(admin, "Invite someone")
    dialog.get_by_label("Analyst").check()
    press(dialog, "Create link")
    link = field(dialog, "Invitation link").input_value()
    admin.keyboard.press("Escape")

    page = open_page(link=link)
    expect(page.get_by_role("heading", name=f"Join {finance}")).to_be_visible()
    page.get_by_label("Username").fill(analyst)
    page.get_by_label("Password", exact=True).fill(secrets.token_urlsafe())
    press(page, "Create account")

    studio = Studio(page)
    button(page, "New workflow").first.click()
    field(studio.dialog, "Name").fill("payments")
    press(studio.dialog, "Create")
    studio.drop("Shell", "pay", 200, 150)
    studio.tab("Code")
    field(studio.form, "Code").fill("echo ${secret.BANK_KEY}")
    studio.save()
    press(page, "Publish")
    press(studio.dialog, "Request review")
    studio.dialog.get_by_role("link").click()
    expect(button(page, "Withdraw")).to_be_visible()
    expect(button(page, "Approve and publish")).to_have_count(0)

    go(admin, "Studio")
    admin.get_by_role("link", name="Reviews").click()
    expect(admin.get_by_role("region", name="Difference from production")).to_contain_text("pay")
    press(admin, "Approve and publish")
    for each in (admin, page):
        expect(each.get_by_role("status", name="Status")).to_have_text("Approved")

    go(admin, "Settings")
    go(admin, "Audit")
    audit = admin.get_by_role("table", name="Audit")
    expect(audit).to_contain_text("BANK_KEY")
    expect(audit).not_to_contain_text(SECRET)
    admin.get_by_label("Search the audit").fill("approved")
    expect(audit.get_by_role("row")).to_have_count(2)
    for words in ("admin", "payments"):
        expect(audit.get_by_role("row").last).to_contain_text(words)

    go(page, "Settings")
    expect(page.get_by_role("link", name="Secrets")).to_be_visible()
    expect(page.get_by_role("link", name="Audit")).to_have_count(0)
    page.goto(link.partition("/invitation")[0] + other)
    expect(page.get_by_text("no longer, a member of")).to_be_visible()
    expect(page.get_by_text(marketing)).to_have_count(0)
