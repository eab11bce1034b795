from contextlib import contextmanager

from playwright.sync_api import expect

from tests.browser.pages import Studio, button, card, centre, choose, field, press
from tests.browser.workspace import Workspace

SHELL = {"type": "shell", "code": "true"}
ROUTE = {"type": "branch", "branches": {"go": {"when": "1 == 1"}, "stop": {"otherwise": True}}}
NODES = {
    "start": SHELL,
    "route": ROUTE | {"after": ["start"]},
    "load": SHELL | {"after": ["route.go"]},
    "alone": SHELL,
}


def cards(page, which=""):
    return page.locator(f".react-flow__node{which}")


def pick(page, name):
    page.get_by_role("menuitem", name=name, exact=True).click()


def find(page, name):
    page.keyboard.press("Control+f")
    field(page, "Find a node").fill(name)
    expect(page.get_by_role("option").first).to_have_text(name)
    page.keyboard.press("Enter")
    expect(cards(page, ".selected")).to_have_attribute("aria-label", name)


@contextmanager
def holding(page, key):
    page.keyboard.down(key)
    yield
    page.keyboard.up(key)


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=8)
    page.mouse.up()


def box_all(studio):
    box = studio.canvas.bounding_box()
    corner = box["x"] + box["width"] - 8, box["y"] + box["height"] - 45
    with holding(studio.page, "Shift"):
        drag(studio.page, (box["x"] + 8, box["y"] + 50), corner)


def test_several_nodes_are_moved_and_deleted_in_one_step_each(open_page, workspace):
    workflow = workspace.draft("flow", NODES)
    page = open_page(f"studio/{workflow}")
    studio = Studio(page)

    card(page, "start").click()
    card(page, "route").click(modifiers=["Shift"])
    card(page, "alone").click(modifiers=["Control"])
    expect(cards(page, ".selected")).to_have_count(3)
    before = {name: centre(card(page, name)) for name in NODES}
    x, y = before["start"]
    drag(page, (x, y), (x - 80, y))
    moved = {name for name in NODES if centre(card(page, name)) != before[name]}
    assert moved == {"start", "route", "alone"}
    page.keyboard.press("Delete")
    expect(cards(page)).to_have_count(1)
    page.keyboard.press("Control+z")
    expect(cards(page)).to_have_count(4)
    press(studio.canvas, "Lay out automatically")
    assert {name: centre(card(page, name)) for name in NODES} == before

    box_all(studio)
    expect(cards(page, ".selected")).to_have_count(4)
    page.keyboard.press("Control+d")
    expect(studio.edge("route_copy.go", "load_copy")).to_be_attached()
    press(studio.canvas, "Undo")
    expect(cards(page)).to_have_count(4)
    page.keyboard.press("Control+Shift+z")
    expect(cards(page)).to_have_count(8)


def test_nodes_are_pasted_into_another_workspace(open_page, workspace, installation):
    source = workspace.draft("source", NODES, defaults={"retries": 2})
    other = Workspace(workspace.client)
    target = other.draft("target", {"load": SHELL})
    page = open_page(f"studio/{source}")
    studio = Studio(page)

    card(page, "route").click()
    card(page, "load").click(modifiers=["Shift"])
    page.keyboard.press("Control+c")
    page.goto(f"{installation.url}/w/{other.id}/studio/{target}")
    expect(cards(page)).to_have_count(1)
    page.keyboard.press("Control+v")
    expect(studio.edge("route.go", "load_copy")).to_be_attached()
    studio.save()
    start = f"{workspace.call('GET', '')['name']}/source/start"
    assert other.nodes(target) == {
        "load": SHELL,
        "route": ROUTE | {"after": [start], "retries": 2},
        "load_copy": SHELL | {"after": ["route.go"], "retries": 2},
    }


def test_the_keyboard_finds_renames_and_highlights(open_page, workspace):
    workflow = workspace.draft("flow", NODES)
    page = open_page(f"studio/{workflow}")
    studio = Studio(page)
    expect(cards(page)).to_have_count(4)

    find(page, "route")
    page.keyboard.press("F2")
    page.keyboard.type("given_up")
    page.keyboard.press("Escape")
    expect(field(page, "New name")).to_be_hidden()
    expect(card(page, "route")).to_be_visible()
    page.keyboard.press("F2")
    page.keyboard.type("load")
    page.keyboard.press("Enter")
    expect(studio.canvas.get_by_text("already in use")).to_be_visible()
    page.keyboard.type("s")
    page.keyboard.press("Enter")
    expect(studio.edge("loads.go", "load")).to_be_attached()

    page.keyboard.press("u")
    expect(cards(page, ":has([data-faded])")).to_contain_text(["load", "alone"])
    page.keyboard.press("Escape")
    expect(cards(page, ":has([data-faded])")).to_have_count(0)
    page.keyboard.press("Shift+F10")
    expect(page.locator("[role=menu]:focus-within")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.get_by_role("menu")).to_be_hidden()
    page.keyboard.press("?")
    expect(page.get_by_role("dialog")).to_contain_text("Duplicate")
    page.keyboard.press("Delete")
    press(page, "Close")
    field(studio.form, "Owner").press("Backspace")
    expect(cards(page)).to_have_count(4)


def test_the_context_menu_cuts_pastes_adds_and_disconnects(open_page, workspace):
    workflow = workspace.draft("flow", NODES)
    page = open_page(f"studio/{workflow}")
    studio = Studio(page)

    card(page, "alone").click(button="right")
    pick(page, "Cut")
    expect(cards(page)).to_have_count(3)
    page.mouse.click(*centre(studio.edge("route.go", "load")), button="right")
    pick(page, "Delete edge")
    expect(studio.edge("route.go", "load")).not_to_be_attached()
    for y, item in ((100, "Paste"), (400, "Add Virtual node")):
        studio.canvas.click(button="right", position={"x": 130, "y": y})
        pick(page, item)
    studio.save()
    assert workspace.nodes(workflow) == NODES | {"load": SHELL, "virtual": {"type": "virtual"}}


def test_cut_and_paste_moves_a_node_with_its_id_and_edges(open_page, workspace):
    workflow = workspace.draft("flow", NODES)

    def route_id():
        return workspace.call("GET", f"workflows/{workflow}/")["document"]["nodes"]["route"]["id"]

    before = route_id()
    page = open_page(f"studio/{workflow}")
    studio = Studio(page)
    for name, remaining in (("route", "start"), ("start", "alone")):
        card(page, name).click()
        page.keyboard.press("Control+x")
        expect(cards(page)).to_have_count(3)
        studio.save()
        card(page, remaining).click()
        page.keyboard.press("Control+v")
        expect(studio.edge("start", "route")).to_be_attached()
        press(studio.canvas, "Lay out automatically")
    studio.save()
    assert (workspace.nodes(workflow), route_id()) == (NODES, before)


def test_removing_a_branch_asks_and_leaves_an_error(open_page, workspace):
    workflow = workspace.draft("flow", NODES)
    studio = Studio(open_page(f"studio/{workflow}?node=route&tab=branches"))

    press(studio.form, "Remove go")
    expect(studio.dialog).to_contain_text("load would hang on a branch that is gone")
    press(studio.dialog, "Cancel")
    press(studio.form, "Remove go")
    press(studio.dialog, "Remove the branch")
    expect(studio.problems).to_contain_text("has no branch 'go'")
    expect(studio.canvas.get_by_text("go (missing)")).to_be_visible()
    studio.save()
    assert workspace.nodes(workflow)["load"]["after"] == ["route.go"]


def test_a_change_of_type_asks_before_it_discards(open_page, workspace):
    query = {"type": "sql", "code": "SELECT 1", "connection": "db"}
    workflow = workspace.draft("flow", {"query": query})
    studio = Studio(open_page(f"studio/{workflow}?node=query"))

    choose(studio.form, "Type", "Virtual")
    expect(studio.dialog).to_contain_text("discards its code and its connection db")
    press(studio.dialog, "Cancel")
    choose(studio.form, "Type", "Assignment")
    studio.save()
    assert workspace.nodes(workflow)["query"] == query | {"type": "assignment", "language": "sql"}
    studio.tab("Code")
    choose(studio.form, "Language", "Shell")
    expect(studio.dialog).to_contain_text("discards its connection db")
    press(studio.dialog, "Change the language")
    studio.tab("General")
    choose(studio.form, "Type", "Virtual")
    press(studio.dialog, "Change the type")
    studio.save()
    assert workspace.nodes(workflow)["query"] == {"type": "virtual"}


def test_an_input_that_loses_its_source_stops_publishing(open_page, workspace):
    count = {"type": "assignment", "language": "shell", "code": "echo 1"}
    reader = {"type": "shell", "code": 'echo "${x}"', "inputs": {"x": "count.outputs"}}
    workflow = workspace.draft("flow", {"count": count, "reader": reader})
    page = open_page(f"studio/{workflow}")
    studio = Studio(page)

    def expect_refusal():
        press(page, "Publish")
        expect(studio.dialog.get_by_role("button", name="reader › inputs › x")).to_be_visible()
        expect(button(studio.dialog, "Publish")).to_be_disabled()
        page.keyboard.press("Escape")
        expect(studio.dialog).to_be_hidden()

    expect(studio.edge("count", "reader")).to_be_attached()
    page.mouse.click(*centre(studio.edge("count", "reader")), button="right")
    pick(page, "Delete edge")
    expect_refusal()
    press(studio.canvas, "Undo")
    card(page, "count").click()
    page.keyboard.press("Delete")
    expect_refusal()


def test_several_nodes_keep_the_values_that_are_not_edited(open_page, workspace):
    schedules = {"a": {"cycle": "week", "days": ["tue"], "at": "04:00"}, "b": {"cycle": "hour"}}
    nodes = {
        name: SHELL | {"schedule": schedule, "parameters": {"region": name * 2, "n": "1"}}
        for name, schedule in schedules.items()
    }
    workflow = workspace.draft("flow", nodes)
    page = open_page(f"studio/{workflow}")
    studio = Studio(page)

    card(page, "a").click()
    card(page, "b").click(modifiers=["Shift"])
    studio.tab("Schedule")
    expect(field(studio.form, "Cycle")).to_have_attribute("placeholder", "Differs between them")
    studio.form.get_by_role("switch", name="Catch up after downtime").click()
    studio.tab("Parameters")
    expect(studio.form.get_by_text("Differs between them. a: aa · b: bb")).to_be_visible()
    field(studio.form, "Value of parameter 2").fill("2")
    studio.save()
    for name, node in workspace.nodes(workflow).items():
        assert node["schedule"] == schedules[name] | {"catch_up": False}
        assert node["parameters"] == {"region": name * 2, "n": "2"}


def test_parsed_upstreams_are_listed_under_the_same_cycle(open_page, workspace):
    nodes = {"load": SHELL | {"writes": ["orders"]}, "report": SHELL | {"reads": ["orders"]}}
    workflow = workspace.draft("flow", nodes)
    studio = Studio(open_page(f"studio/{workflow}?node=report&tab=dependencies"))
    upstreams = studio.form.get_by_role("group", name="load, parsed", exact=True)
    expect(upstreams).to_contain_text("Parsed")


def test_the_defaults_refuse_an_upstream_that_would_wait_for_itself(open_page, workspace):
    workflow = workspace.draft("flow", NODES)
    studio = Studio(open_page(f"studio/{workflow}?tab=defaults"))

    choose(studio.form, "Defaults for", "Dependencies")
    choose(studio.form, "Add an upstream node", "alone")
    expect(studio.form.get_by_text("wait for itself")).to_be_visible()
    expect(button(studio.form, "Remove alone")).to_have_count(0)


def test_a_viewer_can_look_but_not_change(open_page, workspace):
    workflow = workspace.draft("flow", NODES)
    page = open_page(f"studio/{workflow}", workspace.member("viewer"), refusals=(401, 403))

    card(page, "route").click()
    for keys in ("Control+d", "Control+x", "Control+v", "Delete", "d"):
        page.keyboard.press(keys)
    expect(page.get_by_text("1 node downstream of route")).to_be_visible()
    expect(cards(page)).to_have_count(4)
    expect(button(page, "Undo")).to_have_count(0)


def test_a_large_graph_is_sketched_and_still_edited(open_page, workspace):
    nodes = {f"n{i}": SHELL | ({"after": [f"n{i - 1}"]} if i % 5 else {}) for i in range(300)}
    workflow = workspace.draft("large", nodes)
    page = open_page(f"studio/{workflow}")
    studio = Studio(page)
    expect(page.get_by_role("img", name="Overview of 300 nodes")).to_be_visible()
    expect(cards(page)).to_have_count(0)

    find(page, "n152")
    expect(studio.edge("n151", "n152")).to_be_attached()
    assert cards(page).count() < 60
    page.keyboard.press("f")
    expect(cards(page)).to_have_count(1)
    place = centre(card(page, "n152"))
    page.keyboard.press("Escape")
    expect(cards(page)).to_have_count(0)
    page.mouse.move(*place)
    card(page, "n152").click()
    page.keyboard.press("Delete")
    expect(page.get_by_role("img", name="Overview of 299 nodes")).to_be_visible()
    box_all(studio)
    page.keyboard.press("Delete")
    expect(page.get_by_text("This workflow has no nodes")).to_be_visible()
