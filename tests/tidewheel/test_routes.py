"""Every route of the OpenAPI schema: who may call it, and that no input makes it fail."""

import json
import os
import re
from collections import Counter
from contextlib import suppress
from unittest import SkipTest
from urllib.parse import urlencode

import pytest
import schemathesis
from django.db import connection, transaction
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.renderers import OpenApiJsonRenderer
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from hypothesis.errors import Unsatisfiable

from orchestration.engine.publishing import Options
from orchestration.models import Attempt
from orchestration.spec.node import NodeSpec
from orchestration.spec.problems import InvalidDocument
from orchestration.spec.schedule import Schedule
from orchestration.spec.validation import validate
from studio.publishing import Choice
from studio.reviews import request_review
from tests.support import (
    alert_routes,
    calendar_routes,
    check_routes,
    deadline_routes,
    people_routes,
)
from tests.support.api import Api
from tests.support.callers import ADMINS, ANYONE, EDITORS, MEMBERS, OPERATORS, ROOT, SIGNED_IN, W
from tests.support.graphs import checked
from workspaces.models import ResourceGroup, Workspace

pytestmark = pytest.mark.django_db

ALLOWED = {
    **people_routes.ALLOWED,
    **alert_routes.ALLOWED,
    **calendar_routes.ALLOWED,
    **check_routes.ALLOWED,
    **deadline_routes.ALLOWED,
    "/time-zones/": {"get": SIGNED_IN},
    "/containment/": {"get": SIGNED_IN},
    "/audit/": {"get": ROOT},
    "/audit/export/": {"get": ROOT},
    "/resource-groups/": {"get": ROOT, "post": ROOT},
    "/resource-groups/{id}/": {"patch": ROOT, "delete": ROOT},
    "/workspaces/": {"get": SIGNED_IN, "post": ROOT},
    "/workspaces/{id}/": {"get": MEMBERS, "patch": ADMINS},
    W + "connections/": {"get": MEMBERS, "post": ADMINS},
    W + "connections/{id}/": {"patch": ADMINS, "delete": ADMINS},
    W + "connections/{id}/test/": {"post": ADMINS},
    W + "secrets/": {"get": MEMBERS, "post": ADMINS},
    W + "secrets/{id}/": {"patch": ADMINS, "delete": ADMINS},
    W + "resource-groups/": {"get": MEMBERS},
    W + "shares/": {"get": MEMBERS},
    W + "shares/{id}/": {"put": ADMINS},
    W + "shared-nodes/": {"get": MEMBERS},
    W + "audit/": {"get": ADMINS},
    W + "audit/export/": {"get": ADMINS},
    W + "reviews/": {"get": MEMBERS},
    W + "reviews/{id}/": {"get": MEMBERS},
    W + "reviews/{id}/preview/": {"post": EDITORS},
    W + "reviews/{id}/approve/": {"post": EDITORS},
    W + "reviews/{id}/reject/": {"post": EDITORS},
    W + "reviews/{id}/withdraw/": {"post": EDITORS},
    W + "workflows/": {"get": MEMBERS, "post": EDITORS},
    W + "workflows/check/": {"post": MEMBERS},
    W + "workflows/import/": {"post": EDITORS},
    W + "workflows/convert/": {"post": EDITORS},
    W + "workflows/convert/preview/": {"post": EDITORS},
    W + "workflows/{id}/": {"get": MEMBERS, "patch": EDITORS, "delete": EDITORS},
    W + "workflows/{id}/restore/": {"post": EDITORS},
    W + "workflows/{id}/clone/": {"post": EDITORS},
    W + "workflows/{id}/export/": {"get": MEMBERS},
    W + "workflows/{id}/compare/": {"get": MEMBERS},
    W + "workflows/{id}/preview/": {"post": MEMBERS},
    W + "workflows/{id}/preview/instance/": {"post": MEMBERS},
    W + "try/cron/": {"post": MEMBERS},
    W + "try/parameters/": {"post": MEMBERS},
    W + "try/conditions/": {"post": MEMBERS},
    W + "test-runs/": {"get": MEMBERS, "post": EDITORS},
    W + "test-runs/preview/": {"post": EDITORS},
    W + "test-runs/peek/": {"post": EDITORS},
    W + "test-runs/{id}/": {"get": MEMBERS},
    W + "test-runs/{id}/stop/": {"post": EDITORS},
    W + "workflows/{id}/draft/": {"put": EDITORS},
    W + "workflows/{id}/check/": {"post": MEMBERS},
    W + "workflows/{id}/publish/": {"post": EDITORS},
    W + "workflows/{id}/publish/preview/": {"post": EDITORS},
    W + "workflows/{id}/versions/": {"get": MEMBERS},
    W + "workflows/{id}/versions/{number}/": {"get": MEMBERS},
    W + "nodes/": {"get": MEMBERS},
    W + "nodes/{id}/": {"get": MEMBERS},
    W + "nodes/{id}/mode/": {"post": OPERATORS},
    W + "nodes/{id}/mode/preview/": {"post": OPERATORS},
    W + "overview/": {"get": MEMBERS},
    W + "owners/": {"get": MEMBERS},
    W + "actions/": {"post": OPERATORS},
    W + "actions/preview/": {"post": OPERATORS},
    W + "lineage/": {"get": MEMBERS},
    W + "search/": {"get": MEMBERS},
    W + "instances/": {"get": MEMBERS},
    W + "instances/{id}/": {"get": MEMBERS},
    W + "instances/{id}/rerun/": {"post": OPERATORS},
    W + "instances/{id}/stop/": {"post": OPERATORS},
    W + "instances/{id}/release/": {"post": OPERATORS},
    W + "instances/{id}/graph/": {"get": MEMBERS},
    W + "instances/{id}/rounds/": {"get": MEMBERS},
    W + "instances/counts/": {"get": MEMBERS},
    W + "instances/export/": {"get": MEMBERS},
    W + "instance-grid/": {"get": MEMBERS},
    W + "instance-graph/": {"get": MEMBERS},
    W + "attempts/{id}/log/": {"get": MEMBERS},
    W + "attempts/{id}/log/download/": {"get": MEMBERS},
    W + "backfills/{id}/pause/": {"post": OPERATORS},
    W + "backfills/{id}/resume/": {"post": OPERATORS},
    W + "backfills/{id}/cancel/": {"post": OPERATORS},
    W + "backfills/": {"get": MEMBERS, "post": OPERATORS},
    W + "backfills/preview/": {"post": OPERATORS},
    W + "backfills/{id}/": {"get": MEMBERS},
}
ROUTES = [(route, method) for route, methods in ALLOWED.items() for method in methods]
NO_LISTS = "graph|grid|test-runs|overview|export|counts|resource-groups"
NONSENSE = [
    None,
    "",
    "x" * 300,
    "\0",
    "\ud800",
    -1,
    10**30,
    1.5,
    True,
    [],
    [[]],
    [10**30],
    {"\0": {}},
]
UNSTORABLE = ["x" * 300, "\0", "\ud800", 10**30, [10**30], {"\0": {}}]


@pytest.fixture(scope="module")
def schema():
    return SchemaGenerator().get_schema(public=True)


@pytest.fixture
def fill(site, admin):
    """Turns a route into a path to real objects of the site's workspace."""
    workflow = site.publish("nodes: {a: {type: virtual}}")
    ids = {
        "resource-groups": ResourceGroup.objects.get().pk,
        "workspaces": site.workspace.pk,
        **people_routes.make_objects(site.workspace),
        "connections": admin.ok("post", "connections/", {"name": "db", "url": "sqlite://"})["id"],
        "workflows": workflow.pk,
        "versions": 1,
        "secrets": admin.ok("post", "secrets/", {"name": "KEY", "value": "hunter2"})["id"],
        "shares": site.instance("a").node_id,
        "reviews": request_review(workflow.draft, Choice(None), Options(admin.user), site.now).pk,
        "instances": site.instance("a").pk,
        "nodes": site.instance("a").node_id,
        "attempts": Attempt.objects.get().pk,
        "backfills": site.backfill(workflow, "2026-01-01").pk,
        "test-runs": admin.ok(
            "post", "test-runs/", {"workflow": workflow.pk, "data_date": "2026-01-01"}
        )["id"],
    }

    for routes in (alert_routes, calendar_routes, check_routes, deadline_routes):
        ids |= routes.make_objects(site, workflow)

    def fill(route, **other):
        return re.sub(r"([\w-]+)/\{\w+\}", lambda at: f"{at[1]}/{(ids | other)[at[1]]}", route)

    fill.ids = ids
    return fill


def status(api, method, path, body=None):
    with transaction.atomic():
        cookies = api.client.cookies.copy()
        found = api.call(method, path, body).status_code
        api.client.cookies.update(cookies)
        transaction.set_rollback(True)
    return found


def test_the_table_has_every_route(schema):
    found = {
        (p.removeprefix("/api/v1"), m) for p, methods in schema["paths"].items() for m in methods
    }
    assert found == set(ROUTES)


@pytest.mark.parametrize("who", sorted(ANYONE))
def test_who_may_call_each_route(site, admin, fill, who):
    home = Workspace.objects.create(name="other") if who == "outsider" else site.workspace
    role = who if who in MEMBERS - ROOT else "admin"
    api = Api(home, role, name=f"the-{who}", site_admin=who == "root")
    for route, method in sorted(ROUTES, key=lambda each: each == ("/session/", "delete")):
        if who == "nobody":
            api.client.logout()
        found = status(api, method, fill(route))
        if who in ALLOWED[route][method]:
            assert found in (200, 201, 204, 400, 409, 415), (route, method)
        else:
            hidden = who == "outsider" and route.startswith("/workspaces/{")
            assert found == (401 if who == "nobody" else 404 if hidden else 403), (route, method)


def test_objects_cannot_be_reached_through_another_workspace(fill):
    other = Workspace.objects.create(name="other")
    api = Api(other, "admin", name="outsider")
    for route, method in ROUTES:
        if route.startswith(W) and "{id}" in route:
            assert status(api, method, fill(route, workspaces=other.pk)) == 404, (route, method)
        elif route.startswith(W) and method == "get" and not re.search(NO_LISTS, route):
            listed = api.ok(method, fill(route, workspaces=other.pk))
            rows = listed["results"] if isinstance(listed, dict) else listed
            assert [row.get("username") for row in rows] in ([], ["outsider"]), route


def test_nonsense_in_any_field_is_refused_or_taken_but_never_fails(site, fill, schema):
    api = Api(site.workspace, name="root", site_admin=True)
    # The wrong types never reach a store, so one of the two is enough for them.
    values = NONSENSE if connection.vendor == "sqlite" else UNSTORABLE
    for route, method in ROUTES:
        operation = schema["paths"][f"/api/v1{route}"][method]
        names = [p["name"] for p in operation.get("parameters", []) if p["in"] == "query"]
        if body := operation.get("requestBody"):
            name = next(iter(body["content"].values()))["schema"]["$ref"].rpartition("/")[2]
            names = schema["components"]["schemas"][name]["properties"]
        for name in names:
            for value in values:
                if method == "get":
                    query = {name: str(value).encode(errors="replace")}
                    found = api.client.get(api.url(fill(route)), query)
                else:
                    found = api.client.generic(
                        method, api.url(fill(route)), json.dumps({name: value}), "application/json"
                    )
                assert found.status_code < 500, (route, name, value)


@pytest.mark.parametrize("mode", schemathesis.GenerationMode, ids=lambda mode: mode.value)
@pytest.mark.either_store
def test_schemathesis_finds_no_failure(site, fill, schema, mode):
    """TEST_EXAMPLES sets how many requests each route gets. They are the same on every run."""
    api, ids = Api(site.workspace, name="root", site_admin=True), fill.ids
    operations = schemathesis.openapi.from_dict(json.loads(OpenApiJsonRenderer().render(schema)))
    real = {
        "workflow": ids["workflows"],
        "revision": 1,
        **{name: [ids[name]] for name in ("workflows", "instances")},
    }
    sent = Counter()

    def with_real_ids(values):
        """Or nearly every request would end at its first look-up."""
        valid = mode == schemathesis.GenerationMode.POSITIVE and isinstance(values, dict)
        return {key: real.get(key, value) for key, value in values.items()} if valid else values

    def send(route, method, case):
        api.client.force_login(api.user)
        query = urlencode(with_real_ids(dict(case.query or {})), doseq=True, errors="replace")
        body = with_real_ids(case.body)
        text = body if isinstance(body, bytes) else json.dumps(body, default=str)
        with transaction.atomic():
            found = api.client.generic(
                method, f"{api.url(fill(route))}?{query}", text, "application/json"
            )
            transaction.set_rollback(True)
        assert found.status_code < 500, (route, query, text)
        sent[found.status_code // 100] += 1

    examples = int(os.environ.get("TEST_EXAMPLES", "3"))
    for route, method in ROUTES:
        operation = operations[f"/api/v1{route}"][method]
        if operation.body or operation.query:
            fixed = {each.name: 1 for each in operation.path_parameters}
            cases = operation.as_strategy(generation_mode=mode, path_parameters=fixed)
            bounded = settings(max_examples=examples, suppress_health_check=list(HealthCheck))

            def send_one(route, method, case):
                send(route, method, case)

            # Some routes take anything, so that no request to them is invalid.
            with suppress(Unsatisfiable, SkipTest):
                bounded(given(st.just(route), st.just(method), cases)(send_one))()
    assert sent[2 if mode.value == "positive" else 4] > 50, sent


@pytest.mark.either_store
def test_nonsense_anywhere_in_a_document_is_a_problem_at_its_place(admin, fill):
    nodes = [{key: value} for key in NodeSpec.model_fields for value in NONSENSE]
    nodes += [
        {"schedule": {"cycle": cycle, key: value}}
        for cycle in ("minute", "year")
        for key in Schedule.model_fields
        for value in NONSENSE
    ]
    nodes += [
        {key: {"x": value}}
        for key in ("parameters", "inputs", "outputs", "branches")
        for value in NONSENSE
    ]
    url = admin.url(fill(W + "workflows/{id}/check/"))
    for node in nodes:
        document = {"format": 1, "workflow": "flow", "nodes": {"a": node}}
        # A request is slow, and adds nothing for a value that any answer can quote.
        if "\\u" in (body := json.dumps({"document": document})):
            found = admin.client.post(url, body, content_type="application/json")
            paths = [problem["path"] for problem in found.json()["problems"]]
        else:
            paths = [problem.path for problem in problems_of(document)]
        assert {tuple(path[:2]) for path in paths} == {("nodes", "a")}, node


def problems_of(document):
    try:
        return checked(validate(document)).problems["flow"]
    except InvalidDocument as invalid:
        return invalid.problems


@pytest.mark.parametrize(
    ("body", "code", "words"),
    [
        (b"{", 400, "not valid JSON"),
        (b"\xff\xfe\xfd", 400, "not valid JSON"),
        (b"[]", 400, "must be a JSON object"),
        (b'{"name": "a", "name": "b"}', 400, "'name' is repeated"),
        (b'{"name": NaN}', 400, "not a number"),
        (b"[" * 100_000, 400, "nested too deeply"),
        (b" " * 5_000_001, 413, "at most 5,000,000 bytes"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_malformed_request_names_the_cause(admin, body, code, words):
    response = admin.client.post(admin.url("workflows/"), body, content_type="application/json")
    assert (response.status_code, words in response.json()["message"]) == (code, True)


def test_an_unknown_route_or_host_gets_the_same_shape_of_error(admin):
    assert admin.refused("get", "/nothing/", status=404)["code"] == "not_found"
    assert admin.refused("get", f"instances/{10**30}/", status=404)["code"] == "not_found"
    response = admin.client.get("/api/v1/session/", headers={"host": "elsewhere.example"})
    assert "TIDEWHEEL_ALLOWED_HOSTS" in response.json()["message"]
