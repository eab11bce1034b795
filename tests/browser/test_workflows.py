"""Whole workflows, and forms that reach several nodes."""

from playwright.sync_api import expect

from tests.browser.pages import Studio, card, choose, field, press

SHELL = {"type": "shell", "code": "true"}


def menu(page, workflow, item):
    press(page, f"Actions for {workflow}")
    page.get_by_role("menuitem", name=item).click()


def test_export_import_clone_move_delete_and_restore(open_page, workspace, tmp_path):
    workspace.draft("flow", {"a": SHELL, "b": SHELL | {"after": ["a", "far/away"]}})
    page = open_page(refusals=[400, 404])
    studio = Studio(page)
    with page.expect_download() as download:
        menu(page, "flow", "Export the draft")
    download.value.save_as(file := tmp_path / download.value.suggested_filename)

    press(page, "Import")
    studio.dialog.locator("input[type=file]").set_input_files(file)
    press(studio.dialog, "Import")
    expect(studio.dialog).to_contain_text("There is already a workflow 'flow'")
    field(studio.dialog, "Name").fill("imported")
    press(studio.dialog, "Import")
    expect(studio.edge("a", "b")).to_be_attached()
    expect(studio.problems).to_contain_text("No published workflow 'far'")

    menu(page, "imported", "Clone")
    press(studio.dialog, "Clone")
    menu(page, "imported_copy", "Rename or move")
    field(studio.dialog, "Name").fill("renamed")
    field(studio.dialog, "Folder").fill("Finance/Close")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("renamed")
    field(studio.form, "Description").fill("Still saves")
    studio.save()
    sidebar = page.get_by_role("navigation", name="Workflows")
    press(sidebar, "Finance")
    expect(sidebar.get_by_role("link")).to_have_count(2)
    press(sidebar, "Finance")

    menu(page, "renamed", "Delete")
    press(studio.dialog, "Delete")
    expect(page.get_by_role("table").get_by_role("link")).to_have_text(["flow", "imported"])
    page.get_by_text("Deleted", exact=True).click()
    press(page, "Restore")
    page.get_by_text("Current", exact=True).click()
    expect(page.get_by_role("row", name="renamed")).to_contain_text("Still saves")


def test_several_nodes_and_the_defaults_are_edited_like_one_node(open_page, workspace):
    nodes = {"a": SHELL | {"retries": 1, "parameters": {"own": "1"}}, "b": SHELL, "c": SHELL}
    workflow = workspace.draft("flow", nodes)
    page = open_page(f"studio/{workflow}")
    studio = Studio(page)

    studio.tab("Node defaults")
    choose(studio.form, "Defaults for", "Run settings")
    field(studio.form, "Timeout").fill("2h")
    card(page, "a").click()
    card(page, "b").click(modifiers=["Shift"])
    expect(studio.form.get_by_role("heading", level=2)).to_have_text("2 nodes")
    studio.tab("Run settings")
    expect(field(studio.form, "Retries")).to_have_attribute("placeholder", "Differs between them")
    field(studio.form, "Retries").fill("3")
    studio.tab("Parameters")
    studio.add_value("parameter", "day", "${yyyymmdd}")
    studio.save()

    day = {"day": "${yyyymmdd}"}
    assert workspace.nodes(workflow) == {
        "a": SHELL | {"retries": 3, "parameters": {"own": "1"} | day},
        "b": SHELL | {"retries": 3, "parameters": day},
        "c": SHELL,
    }
    assert workspace.call("GET", f"workflows/{workflow}/")["document"]["defaults"] == {
        "timeout": "2h"
    }
