from playwright.sync_api import expect

from tests.browser.pages import Studio, button, centre, choose, field, press
from tests.browser.workspace import document

SHELL = {"type": "shell", "code": "true"}
CHAIN = {"a": SHELL, "b": SHELL | {"after": ["a"]}, "c": SHELL | {"after": ["b"]}}


def test_an_error_stands_beside_its_field_and_blocks_publishing(open_page, workspace):
    workflow = workspace.draft("broken", CHAIN | {"query": {"type": "sql", "code": "SELECT 1"}})
    page = open_page(f"studio/{workflow}")
    studio = Studio(page)

    press(page, "Publish")
    dialog = page.get_by_role("dialog")
    problem = dialog.get_by_role("button", name="query › connection")
    expect(problem).to_be_visible()
    expect(button(dialog, "Publish")).to_be_disabled()
    problem.click()
    expect(field(studio.form, "Connection")).to_have_attribute("aria-invalid", "true")
    press(studio.form, "Delete node")

    studio.open("b", "Run settings")
    timeout = field(studio.form, "Timeout")
    timeout.fill("soon")
    expect(studio.form.get_by_text("'soon' is not a duration")).to_be_visible()
    studio.open("a", "General")
    studio.problems.get_by_role("button", name="b › timeout").click()
    expect(timeout).to_be_focused()
    timeout.fill("5m")
    expect(studio.problems).to_contain_text("None")


def test_a_warning_is_mended_in_one_click(open_page, workspace):
    route = {"type": "branch", "branches": {"go": {"when": "1 == 1"}}}
    stuck = SHELL | {"after": ["route.go"], "previous_cycle": {"self": True}}
    late = SHELL | {"schedule": {"cycle": "month", "days": [15, 31]}}
    workflow = workspace.draft("warned", {"route": route, "stuck": stuck, "late": late})
    studio = Studio(open_page(f"studio/{workflow}"))

    press(studio.problems, "Do not follow dry runs")
    press(studio.problems, "Use the last day")
    expect(studio.problems).to_contain_text("None")
    studio.save()
    nodes = workspace.nodes(workflow)
    assert nodes["stuck"] == stuck | {"follow_upstream_dry_run": False}
    assert nodes["late"]["schedule"]["days"] == [15, "last"]


def test_a_circle_is_refused_until_an_edge_is_deleted(open_page, workspace):
    workflow = workspace.draft("chain", CHAIN)
    page = open_page(f"studio/{workflow}")
    studio = Studio(page)

    studio.start_edge("c", "a")
    expect(studio.canvas.get_by_role("alert")).to_contain_text("circle: c → a → b → c")
    page.mouse.up()
    studio.expect_saved()

    page.mouse.click(*centre(studio.edge("a", "b")))
    expect(button(page, "Delete edge")).to_be_visible()
    page.keyboard.press("Delete")
    expect(studio.edge("a", "b")).not_to_be_attached()
    studio.connect("c", "a")
    studio.save()
    assert workspace.nodes(workflow) == CHAIN | {"a": SHELL | {"after": ["c"]}, "b": SHELL}


def test_any_name_works_and_defaults_are_kept(open_page, workspace):
    nodes = {"月末": {}, "2": {"after": ["月末"]}, "constructor": {"after": ["2"]}}
    workflow = workspace.draft("names", nodes, defaults=SHELL, description="<b>text</b>")
    page = open_page(f"studio/{workflow}")
    studio = Studio(page)

    studio.open("2", "General")
    expect(field(studio.form, "Type")).to_have_value("Shell")
    field(studio.form, "Name").fill("constructor")
    expect(studio.form.get_by_text("already in use")).to_be_visible()
    field(studio.form, "Name").fill("__proto__")
    studio.save()
    assert list(workspace.nodes(workflow).items()) == [
        ("月末", {}),
        ("__proto__", {"after": ["月末"]}),
        ("constructor", {"after": ["__proto__"]}),
    ]
    assert workspace.call("GET", f"workflows/{workflow}/")["document"]["defaults"] == SHELL

    page.get_by_role("link", name="Studio").click()
    expect(page.get_by_role("table").get_by_text("<b>text</b>")).to_be_visible()


def test_dependencies_reach_other_workflows_and_the_previous_cycle(open_page, workspace):
    workspace.publish(document("ingest", {"load": SHELL}))
    workflow = workspace.draft("marts", {"mart": SHELL})
    page = open_page(f"studio/{workflow}")
    studio = Studio(page)

    studio.open("mart", "Dependencies")
    choose(studio.form, "Add an upstream node", "ingest/load")
    studio.form.get_by_label("This node itself").check()
    expect(studio.edge("load", "mart")).to_be_attached()
    expect(studio.edge("mart", "mart", "Previous-cycle edge")).to_be_attached()
    studio.save()
    dependencies = {"after": ["ingest/load"], "previous_cycle": {"self": True}}
    assert workspace.nodes(workflow) == {"mart": SHELL | dependencies}

    page.get_by_role("link", name="Open load").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("ingest")
    expect(studio.form.get_by_role("heading", level=2)).to_have_text("load")
