"""HTTP nodes, and one look of a sensor."""

import json
from itertools import repeat

import pytest

from tests.support.jobs import attempt
from tests.support.services import free_port


def request(keys, **job):
    return attempt({"type": "http", "request": keys}, **job)


def look(keys, **job):
    return attempt({"type": "sensor", "wait_for": keys}, **job)[0]


def test_data_stays_data_in_the_url_and_the_body_and_the_response_is_the_result(web):
    web.answers["/v1/a%2Fb%22%26"] = (201, {"Content-Type": "text/plain; charset=latin-1"}, b"\xfc")
    keys = {
        "connection": "api",
        "method": "post",
        "url": "/${name}?q=${name}",
        "headers": {"X-Key": "${secret.KEY}"},
        "body": '{"name": "${name}", "ids": ${ids}}',
    }
    outcome, log = request(
        keys,
        connections={"api": web.url.replace("//", "//me:pw@") + "/v1/"},
        inputs={"name": 'a/b"&', "ids": "[1, 2]"},
        secrets={"KEY": "hidden-key"},
        masked=frozenset({"hidden-key"}),
    )
    assert (outcome.outputs, outcome.progress) == ({"outputs": "ü"}, "201 Created")
    [seen] = web.requests
    assert (seen.method, seen.path) == ("POST", "/v1/a%2Fb%22%26?q=a%2Fb%22%26")
    assert json.loads(seen.body) == {"name": 'a/b"&', "ids": [1, 2]}
    headers = [seen.headers[name] for name in ("X-Key", "Content-Type", "Authorization")]
    assert headers == ["hidden-key", "application/json", "Basic bWU6cHc="]
    assert "hidden-key" not in log + outcome.code


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ((500, {}, b"Out of\norder"), "The answer was 500 Internal Server Error: Out of order"),
        ((200, {}, repeat(b"x" * 65536)), "The response is over 2 MB"),
        ((200, {"Content-Length": "99"}, b"half"), "The request failed: peer closed connection"),
        ((302, {"Location": "http://localhost:1/x"}, b""), "302 Found, to localhost/x."),
    ],
)
def test_a_bad_answer_fails_the_node(web, answer, words):
    web.answers["/a"] = answer
    assert words in request({"url": f"{web.url}/a"})[0].message


def test_a_redirect_within_the_host_is_followed_and_a_status_may_be_named(web):
    web.answers["/a"] = (302, {"Location": "/b"}, b"")
    assert request({"url": f"{web.url}/a", "status": 404})[0].outputs == {"outputs": "No"}


def test_values_that_would_change_a_request_are_refused_before_it_is_sent(web):
    inputs = {"x": '1, "admin": true\r\nX: y'}
    for keys, words in (
        ({"body": '{"n": ${x}}'}, "must be JSON"),
        ({"headers": {"A": "${x}"}}, "line break"),
    ):
        assert words in request({"url": web.url, **keys}, inputs=inputs)[0].message
    assert web.requests == []


def test_a_look_at_a_url_waits_through_errors(web):
    assert look({"url": web.url}).look.seen == "404 Not Found"
    down = look({"url": f"http://127.0.0.1:{free_port()}"})
    assert (down.failure, down.look.found) == (None, False)
    assert look({"url": web.url, "status": [404]}).look.found


def test_a_look_at_files_counts_whole_visible_ones_and_notices_growth(tmp_path):
    keys = {"connection": "in", "files": "${shop}/*.csv", "at_least": 2}
    job = {"connections": {"in": f"file://{tmp_path}"}, "inputs": {"shop": "a[1]"}}
    assert look(keys, **job).look.seen == "0 of 2 files"
    (tmp_path / "a[1]/folder.csv").mkdir(parents=True)
    for name in ("b.csv", "a.csv", ".c.csv", "d.csv.part"):
        (tmp_path / "a[1]" / name).touch()
    first = look(keys, **job)
    assert first.outputs == {"outputs": [["a[1]/a.csv"], ["a[1]/b.csv"]]}
    (tmp_path / "a[1]/a.csv").write_text("more")
    assert look(keys, **job).look.fingerprint != first.look.fingerprint
    gone = look(keys, **job | {"connections": {"in": f"file://{tmp_path}/absent"}})
    assert gone.message.endswith("/absent, does not exist.")


def test_a_look_at_a_query_needs_a_true_first_cell(url):
    def found(query):
        return look({"connection": "db", "query": query}, connections={"db": url})

    assert not found("SELECT 1 = 0, 'x'").look.found
    assert found("SELECT 3, 'x'").outputs == {"outputs": [["3", "x"]]}
