from playwright.sync_api import expect

from tests.browser.pages import field, press


def test_an_admin_sets_up_a_workspace_and_signs_out(open_page, workspace, tmp_path):
    admin = workspace.member("admin")
    # Signing out closes the socket, and the page may ask why before it is left.
    page = open_page("settings", user=admin, refusals=[400, 401, 403])
    dialog = page.get_by_role("dialog")

    field(page, "Time zone").fill("Shanghai")
    page.get_by_role("option", name="Asia/Shanghai").click()
    press(page, "Add parameter")
    field(page, "Name of parameter 1").fill("region")
    field(page, "Value of parameter 1").fill("eu")
    press(page, "Save")
    expect(page.get_by_text("Saved")).to_be_visible()
    saved = workspace.call("GET", "")
    assert (saved["timezone"], saved["parameters"]) == ("Asia/Shanghai", {"region": "eu"})

    page.get_by_role("link", name="Connections").click()
    press(page, "Add connection")
    field(dialog, "Name").fill("warehouse")
    field(dialog, "URL").fill("not a URL")
    press(dialog, "Save")
    expect(field(dialog, "URL")).to_have_attribute("aria-invalid", "true")
    field(dialog, "URL").fill(f"sqlite:///{tmp_path}/warehouse.db")
    press(dialog, "Save")
    expect(dialog).to_contain_text("Only a site admin")
    field(dialog, "URL").fill("postgresql://loader@127.0.0.1/warehouse")
    press(dialog, "Save")
    expect(page.get_by_role("row", name="warehouse")).to_contain_text("postgresql")

    username, _ = workspace.member("viewer")
    page.get_by_role("link", name="Members").click()
    press(page, f"Edit {username}")
    dialog.get_by_label("Operator").check()
    press(dialog, "Save")
    expect(page.get_by_role("row", name=username)).to_contain_text("Operator")

    press(page, admin[0])
    page.get_by_role("menuitem", name="Sign out").click()
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()


def test_an_open_page_follows_a_colleague_and_asks_before_a_loss(open_page, workspace):
    workspace.call("PATCH", "", {"parameters": {"env": "prod"}})
    page = open_page("settings")
    dialog = page.get_by_role("dialog")
    field(page, "Value of parameter 1").fill("prod2")
    workspace.call("PATCH", "", {"parameters": {"env": "prod", "region": "eu"}})
    expect(field(page, "Value of parameter 2")).to_have_value("eu")

    page.get_by_role("link", name="Members").click()
    press(dialog, "Stay")
    field(page, "Days to keep logs").fill("7")
    press(page, "Save")
    expect(dialog).to_contain_text("Logs older than 7 days will be deleted")
    press(dialog, "Save and delete")
    expect(page.get_by_text("Saved")).to_be_visible()
    assert workspace.call("GET", "")["parameters"] == {"env": "prod2", "region": "eu"}
