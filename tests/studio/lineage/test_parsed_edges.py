import pytest

pytestmark = pytest.mark.django_db

WRITER = {"type": "sql", "connection": "db", "code": "INSERT INTO public.t VALUES (1)"}
READER = {"type": "sql", "connection": "db", "code": "SELECT * FROM t"}


@pytest.fixture
def save(admin):
    """Returns the parsed edges that were saved, and the codes of the check's problems."""
    for name in ("db", "other"):
        admin.ok("post", "connections/", {"name": name, "url": "sqlite://"})
    flow = f"workflows/{admin.ok('post', 'workflows/', {'name': 'flow'})['id']}/"

    def save(**nodes):
        body = {"document": {"format": 1, "workflow": "flow", "nodes": nodes}}
        problems = admin.ok("post", f"{flow}check/", body)["problems"]
        body["revision"] = admin.ok("get", flow)["revision"]
        saved = admin.ok("put", f"{flow}draft/", body)["document"]["nodes"]
        edges = {name: n["parsed_after"] for name, n in saved.items() if "parsed_after" in n}
        return edges, [problem["code"] for problem in problems]

    return save


def test_an_edge_follows_the_code_but_outlasts_typing(save):
    assert save(w=WRITER, r=READER) == ({"r": ["w"]}, [])
    had = READER | {"parsed_after": ["w"]}
    assert save(w=WRITER, r=had | {"code": "SELECT * FROM"}) == ({"r": ["w"]}, ["unparsed_sql"])
    assert save(w=WRITER, r=had | {"code": "SELECT * FROM u"}) == ({}, [])
    assert save(r=had) == ({}, [])


@pytest.mark.parametrize(
    "keys",
    [
        {"after": ["flow/w"]},
        {"previous_cycle": {"nodes": ["w"]}},
        {"dismissed_after": ["w", "gone"]},
        {"auto_parse": False},
        {"connection": "other"},
    ],
    ids=str,
)
def test_no_edge(save, keys):
    assert save(w=WRITER, r=READER | {"parsed_after": ["w"]} | keys) == ({}, [])


def test_an_edge_that_could_not_be_published_is_a_warning(site, save):
    manual = WRITER | {"schedule": {"cycle": "manual"}}
    assert save(w=manual, r=READER) == ({}, ["parsed_manual_upstream"])
    back = {"w": WRITER | {"reads": ["u"]}, "r": READER | {"writes": ["u"], "parsed_after": ["w"]}}
    assert save(**back) == ({"r": ["w"]}, ["parsed_circle"])
    site.publish("timezone: Asia/Tokyo\nnodes: {w: {type: virtual, writes: t}}", "far")
    assert save(r=READER) == ({}, ["parsed_time_zones_differ"])


def test_only_published_nodes_of_other_workflows_are_writers(site, save):
    site.draft("nodes: {w: {type: virtual, writes: t}}", "drafted")
    site.publish("nodes: {w: {type: virtual, writes: T}}", "loads")
    assert save(r=READER) == ({"r": ["loads/w"]}, [])


def test_no_edge_goes_around_a_merge(save):
    route = {"type": "branch", "branches": {"a": {"when": "1 == 1"}, "b": {"otherwise": True}}}
    nodes = {"route": route, "w": WRITER | {"after": ["route.a"]}}
    merge = {"type": "merge", "after": ["w", "route.b"]}
    assert save(**nodes, m=merge, r=READER | {"after": ["m"]}) == ({}, [])


def test_lineage_and_search(admin, save):
    save(w=WRITER, t=READER)
    listed = [(n["name"], n["reads"], n["writes"]) for n in admin.ok("get", "lineage/")]
    assert listed == [("w", [], ["t"]), ("t", ["t"], [])]
    assert admin.ok("get", "lineage/?published=true") == []

    def found(text):
        return [(hit["found"], hit["title"]) for hit in admin.ok("get", "search/", {"q": text})]

    assert found("FLO") == [("workflow", "flow")]
    assert found("values (1") == [("code", "flow/w")]
    assert found("t")[:2] == [("node", "flow/t"), ("table", "t")]
