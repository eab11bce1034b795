"""Publishing some changes, seeing what they do, and going back."""

import pytest

from orchestration.models import Instance, Version
from tests.support.api import Api
from tests.support.drafts import Flow
from workspaces.models import Workspace

pytestmark = pytest.mark.django_db

HEAD = "defaults: {type: virtual}\n"
ROUTE = "{{type: branch, branches: {{{}: {{when: 1 == 1}}}}}}".format


def nodes(text, head=HEAD):
    return f"{head}nodes: {{{text}}}"


def test_only_the_chosen_nodes_go_live_and_the_others_stay_in_the_draft(admin):
    flow = Flow(admin).publish(nodes("a: {}, b: {after: a}, gone: {}"))
    flow.save(nodes("first: {id: a, owner: x}, b: {after: first, owner: y}, broken: {type: sql}"))
    flow.publish(only=["b"])
    published = flow.published()
    assert set(published) == {"a", "b", "gone"}
    assert (published["a"].owner, published["b"].owner, published["b"].after) == ("", "y", ["a"])
    assert [d["id"] for d in flow.get("compare/", old=2)] == ["a", "broken", "gone"]


@pytest.mark.parametrize(
    ("before", "after", "chosen", "needed"),
    [
        ("a: {}", "a: {after: b}, b: {after: c}, c: {}, d: {}", "a", {"b", "c"}),
        ("a: {}, b: {}", "a: {after: b}, b: {owner: x}", "a", set()),
        ("a: {}, b: {}", "a: {inputs: {n: b.n}}, b: {outputs: {n: 1}}", "a", {"b"}),
        ("a: {}, b: {after: a}", "b: {}", "a", {"b"}),
        (f"r: {ROUTE('x')}, b: {{after: r.x}}", f"r: {ROUTE('y')}, b: {{after: r.y}}", "r", {"b"}),
        ("a: {}", "old: {id: a}, a: {id: new}", "new", {"a"}),
    ],
)
def test_chosen_nodes_take_along_what_they_need(admin, before, after, chosen, needed):
    flow = Flow(admin).publish(nodes(before))
    flow.save(nodes(after))
    preview = flow.post("publish/preview/", only=[chosen])
    assert (set(preview["needed"]), preview["problems"]) == (needed, [])
    flow.publish(only=[chosen])
    assert not {d["id"] for d in flow.get("compare/", old=2)} & {chosen, *needed}


def test_the_workflows_own_keys_go_along_only_if_the_node_uses_them(admin):
    flow = Flow(admin).publish(nodes("a: {}, b: {}"))
    head = HEAD + "parameters: {region: eu}\n"
    flow.save(nodes("a: {outputs: {r: '${region}'}}, b: {owner: x}", head))
    assert flow.post("publish/preview/", only=["a"])["needed"] == {"*": "a uses them"}
    assert flow.post("publish/preview/", only=["b"])["needed"] == {}


def test_publishing_is_refused_whole_for_an_error_or_a_newer_version(admin):
    flow = Flow(admin).publish(nodes("a: {}"))
    flow.save(nodes("a: {owner: x}, b: {type: shell}"))
    flow.post("publish/", 400, only=["a", "b"])
    flow.post("publish/", 400, only=["nothing"])
    flow.post("publish/", 409, only=["a"], replaces=0)
    assert Version.objects.count() == 1


def test_a_difference_has_its_lines_but_ignores_moves_and_renamed_references(admin):
    code = "\\n".join(f"line {number}" for number in range(20))
    flow = Flow(admin).publish(nodes(f'a: {{type: shell, code: "{code}"}}, b: {{after: a}}'))
    edited = code.replace("line 10", "ten")
    flow.save(
        nodes(f'z: {{id: a, type: shell, code: "{edited}"}}, b: {{after: z, position: [1, 2]}}')
    )
    [difference] = flow.get("compare/", old=1)
    changed = [
        (line["change"], line["text"]) for line in difference["lines"] if line["change"] != "same"
    ]
    assert changed == [
        *(("removed", "name: a"), ("added", "name: z"), ("skipped", "")),
        *(("removed", "  line 10"), ("added", "  ten")),
    ]


def test_the_preview_tells_what_becomes_of_todays_instances_and_who_is_downstream(
    site, admin, time_machine
):
    def at(time):
        return f"schedule: {{cycle: day, at: {time}}}"

    hours = "schedule: {{cycle: hour, hours: {}}}".format
    ingest = Flow(admin, name="ingest").publish(
        nodes(
            f"h: {{{hours([14, 16])}}}, m: {{{at('15:00')}}}, "
            f"o: {{{at('15:00')}}}, u: {{{at('15:00')}}}"
        )
    )
    Flow(admin, name="marts").publish(
        nodes("mart: {after: ingest/h, owner: ann}, end: {after: mart}, free: {}")
    )
    finance = Workspace.objects.create(name="finance")
    site.share("h", finance)
    site.publish(nodes("secret: {after: main/ingest/h}"), "books", finance)
    time_machine.shift(12 * 3600)
    ingest.save(
        nodes(
            f"h: {{{hours([16, 18])}}}, m: {{{at('17:00')}}}, "
            f"o: {{{at('9:00')}}}, u: {{{at('15:00')}, retries: 1}}"
        )
    )
    before = list(Instance.objects.values())
    preview = ingest.post("publish/preview/")
    assert [(s["node"], s["effect"], s["first"][11:16]) for s in preview["instances"]] == [
        *(
            ("ingest/h", "added", "18:00"),
            ("ingest/h", "deleted", "14:00"),
            ("ingest/h", "updated", "16:00"),
        ),
        *(
            ("ingest/m", "moved", "17:00"),
            ("ingest/o", "overdue", "09:00"),
            ("ingest/u", "updated", "15:00"),
        ),
        ("marts/mart", "paired_again", "00:00"),
    ]
    assert [(node["name"], node["owner"]) for node in preview["downstream"]] == [
        ("mart", "ann"),
        ("end", ""),
    ]
    assert (preview["hidden_downstream_count"], "secret" in str(preview)) == (1, False)
    assert list(Instance.objects.values()) == before


def test_history_says_who_changed_what(site, admin):
    flow = Flow(admin).publish(nodes("a: {}, b: {}"))
    Flow(Api(site.workspace, "analyst"), nodes("a: {owner: x}, b: {}"), id=flow.id)
    flow.publish(nodes("a: {owner: x}, c: {}"), message="Second")
    second, first = flow.get("versions/")["results"]
    assert [(c["name"], c["change"], c["editors"]) for c in second["changes"]] == [
        *(("a", "changed", ["analyst"]), ("c", "added", ["admin"]), ("b", "removed", ["admin"]))
    ]
    assert (second["message"], second["published_by"], len(first["changes"])) == (
        "Second",
        "admin",
        3,
    )
    assert flow.get("versions/", limit=1)["results"] == [second]
    assert [d["change"] for d in flow.get("compare/", old=2, new=1)] == [
        "changed",
        "added",
        "removed",
    ]


def test_a_rollback_restores_a_retired_node_and_keeps_unpublished_work(site, admin):
    flow = Flow(admin).publish(nodes("a: {owner: one}, b: {after: a}, c: {}"))
    site.work()
    flow.publish(nodes("a: {owner: two}, c: {}"))
    flow.save(nodes("a: {owner: two}, c: {owner: unpublished}"))
    assert flow.post("publish/", version=1)["message"] == "Back to version 1"
    assert {name: node.owner for name, node in flow.published().items()} == {
        "a": "one",
        "b": "",
        "c": "",
    }
    assert {name: node.get("owner") for name, node in flow.document["nodes"].items()} == {
        "a": "one",
        "b": None,
        "c": "unpublished",
    }
    assert site.states("b") == ["succeeded"]


def test_a_rollback_takes_the_bad_key_out_of_a_node_with_other_unpublished_changes(admin):
    flow = Flow(admin).publish(nodes("a: {retries: 1, parameters: {x: good}}"))
    flow.publish(nodes("a: {retries: 9, parameters: {x: bad}}, new: {}, unused: {}"))
    edited = "a: {retries: 9, parameters: {x: bad, y: 1}, owner: me}"
    flow.save(nodes(f"{edited}, new: {{}}, unused: {{}}, child: {{after: new}}"))
    flow.publish(version=1)
    draft = flow.document["nodes"]
    assert draft["a"] == {
        "id": "a",
        "retries": 1,
        "parameters": {"x": "good", "y": "1"},
        "owner": "me",
    }
    assert (set(draft), set(flow.published())) == ({"a", "new", "child"}, {"a"})


def test_the_preview_names_a_reader_that_does_not_wait_for_a_new_writer(admin):
    Flow(admin, name="marts").publish(nodes("mart: {reads: orders}, other: {reads: items}"))
    flow = Flow(admin, nodes("load: {writes: orders}"))
    [warning] = flow.post("publish/preview/")["problems"]
    assert "'marts/mart' reads orders" in warning["message"]
    flow.publish().save(nodes("load: {writes: orders, owner: x}"))
    assert flow.post("publish/preview/")["problems"] == []


def test_an_instance_that_expires_through_its_upstream_is_listed_once(admin, time_machine):
    time_machine.shift(3600)
    flow = Flow(admin, nodes("early: {}, late: {after: early, schedule: {cycle: day, at: 9:00}}"))
    preview = flow.post("publish/preview/")
    assert ([span["node"] for span in preview["expired"]], preview["instances"]) == (
        ["flow/early", "flow/late"],
        [],
    )


def test_other_workflows_follow_a_rename_in_their_drafts_and_their_history(site, admin):
    ingest = Flow(admin, name="ingest").publish(nodes("load: {outputs: {n: 1}}"))
    marts = Flow(admin, name="marts").publish(nodes("mart: {inputs: {n: ingest/load.n}}"))
    marts.publish(nodes("mart: {inputs: {n: ingest/load.n}, owner: x}"))
    ingest.publish(nodes("fetch: {id: load, outputs: {n: 1}}"))
    admin.ok("patch", ingest.path, {"name": "sources"})
    assert marts.document["nodes"]["mart"]["inputs"] == {"n": "sources/fetch.n"}
    assert (marts.get()["change_count"], ingest.get()["change_count"]) == (0, 0)
    marts.publish(version=1)
    admin.ok("patch", "", {"timezone": "Europe/Berlin"})
    assert site.waits(site.instance("mart"))[0].startswith("fetch ")
