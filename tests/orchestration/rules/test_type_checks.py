import pytest

from orchestration.rules.binding import Surroundings
from orchestration.rules.checks import check
from orchestration.rules.loops import items_of
from orchestration.rules.node_words import sentences
from orchestration.runners.connections import check_url, names_server_file
from orchestration.spec.files import parse_file
from orchestration.spec.writing import write_yaml
from tests.support.engine import moment, spec

DIALECTS = {"db": "postgresql", "in": "sftp", "mail": "smtp", "api": "https"}
AROUND = Surroundings(connections=DIALECTS, dialects=DIALECTS, resource_groups=["default"])
FILE = "source: {connection: in, path: a.csv}"
TABLE = "target: {connection: db, table: t, write: replace}"
LOOP = "type: for_each, items: a, body: "


def problems(keys):
    found = check({"1": spec(f"nodes: {{n: {{{keys}}}}}")}, AROUND, moment("2026-03-01").date())
    return [f"{p.place.removeprefix('nodes.n.')}: {p.message}" for p in found.problems["1"]]


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        (f"type: copy, {TABLE}", "source: Give the source either"),
        (f"type: copy, {FILE}, target: {{connection: db, table: t}}", "target.write: Say how"),
        (f"type: copy, {FILE}, {TABLE.replace('replace', 'append')}", "would append the same rows"),
        (f"type: copy, {FILE}, {TABLE.replace('replace', 'delete_insert')}", "target.where: Say"),
        (
            f"type: copy, {FILE.replace('in', 'db')}, {TABLE}",
            "'db' is a database, and this needs a",
        ),
        (f"type: copy, {FILE.replace('a.', '../a.')}, {TABLE}", "leads out of the connection's"),
        (f"type: copy, {FILE.replace('csv', 'dat')}, {TABLE}", "source.format: The file's name"),
        ("type: http, request: {url: 'https://a/${nope}'}", "request.url: Nothing assigns ${nope}"),
        ("type: http, request: {connection: api, url: 'https://b'}", "only what follows the URL"),
        ("type: sensor, wait_for: {url: 'http://a', at_least: 2}", "'at_least' is only for files"),
        (
            "type: report, connection: db, queries: {a: SELECT 1}, "
            "mail: {connection: mail, subject: S, to: 'a@example.com b@example.com'}",
            "is not a mail address",
        ),
        ("type: shell, file: a.sh", "file: This is a file of the workflow's repository"),
        ("type: python, code: pass, requirements: 'pandas=2'", "'pandas=2' is not a requirement"),
        ("type: python, code: pass, connections: [dbb]", "Did you mean 'db'?"),
        ("type: python, code: 'print(${dag.offset})'", "It is set inside a loop."),
        (LOOP + "{a: {type: sql, code: SELECT 1}}", "body.a.connection: SQL needs"),
        (LOOP + "{a: {type: virtual, after: a}}", "would wait in a circle"),
        (LOOP + "{a: {type: virtual, after: other/b}}", "only on others of that body"),
        (LOOP + "{a: {type: virtual, schedule: {cycle: hour}}}", "belongs to the loop itself"),
        (LOOP + "{a: {type: virtual}}, collect: a.outputs", "The body has no output 'a.outputs'"),
        (
            "type: do_while, repeat_while: '${b.outputs}', body: {a: {type: virtual}}",
            "repeat_while: The body has no output 'b.outputs'",
        ),
        (LOOP + "{a: {type: virtual, after: n}}", "'n' is outside the loop"),
        (LOOP + f"{{a: {{type: copy, {FILE}, {TABLE}}}}}", "Each round writes over the one before"),
    ],
)
def test_one_mistake_is_one_problem_at_its_place(keys, words):
    [problem] = problems(keys)
    assert words in problem


def test_a_file_with_the_new_keys_is_written_as_it_was_read():
    read = spec("""
        repository: {connection: code}
        nodes:
          each:
            type: for_each
            items: [a, 007]
            body:
              run: {type: shell, file: jobs\\a.sh, requirements: [pandas>=2,<3]}
              load: {type: copy, source: {delimiter: tab, decimal: ","}, target: {types: {a: Date}}}
        """)
    body = read.nodes["each"].body
    assert (body["run"].file, body["run"].requirements) == ("jobs/a.sh", ["pandas>=2,<3"])
    assert items_of(read.nodes["each"].items) == ["a", "007"]
    assert parse_file(write_yaml(read.document()).encode(), "a").spec.document() == read.document()


@pytest.mark.parametrize(
    ("value", "items"),
    [
        ('a, "b, c" ,', ["a", "b, c"]),
        ("a,1\r\n\nb\n", ["a,1", "b"]),
        ('[1, "a", {"b": null}, [2, null]]', ["1", "a", '{"b": null}', ["2", None]]),
        ([["a"], [None]], ["a", ""]),
        ([["a", "1"]], [["a", "1"]]),
        (" ", []),
    ],
)
def test_the_items_of_a_value(value, items):
    assert items_of(value) == items


def test_the_preview_says_what_a_node_will_do_with_the_values_that_are_known():
    keys = f"{FILE.replace('a.csv', repr('${day}/${shop}.csv'))}, {TABLE}"
    node = spec(f"nodes: {{n: {{type: copy, {keys}}}}}").nodes["n"]
    assert sentences(node, {"day": "20260301"}) == [
        "It copies 20260301/${shop}.csv on in to the table t on db.",
        "It replaces all that is there.",
    ]


@pytest.mark.parametrize(
    ("url", "is_the_servers"),
    [
        ("file:///srv/in", True),
        ("git+ssh://git@host/a.git", True),
        ("git+file:///srv/a", True),
        ("s3://bucket/in", True),
        ("sftp://me@host", True),
        ("sftp://me:pw@host?key_file=/etc/key", True),
        ("s3://key:a/b@bucket", False),
        ("git+https://host/a.git", False),
        ("smtp://host:25?from=a+b@example.com", False),
    ],
)
def test_urls_that_only_a_site_admin_may_give(url, is_the_servers):
    check_url(url)
    assert names_server_file(url) == is_the_servers


@pytest.mark.parametrize(
    ("url", "words"),
    [
        ("file://srv/in", "Write it like file:///"),
        ("git+ext://host/a", "Write it like git"),
        ("git+ssh://-oProxyCommand=x/a", "host cannot be read"),
        ("smtp://host", "Say whom mail comes from"),
        ("s3://a:b@bucket?regoin=x", "'regoin' is unknown"),
    ],
)
def test_a_url_that_cannot_work_is_refused(url, words):
    with pytest.raises(ValueError, match=words):
        check_url(url)
