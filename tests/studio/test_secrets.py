import pytest
from django.apps import apps
from django.db import connection

from orchestration.engine.jobs import CannotStart, job_for
from orchestration.engine.logs import read_all
from orchestration.engine.rekeying import ENCRYPTED, Unreadable, encrypt_again
from orchestration.models import Instance
from workspaces.models import Secret, Workspace

pytestmark = pytest.mark.django_db

VALUE = 'tr0ub4dor\'s "h0rse" \\ $(x) {b4ttery}'
PARTS = ("tr0ub4dor", "h0rse", "b4ttery")


@pytest.fixture
def secret(admin):
    admin.ok("post", "connections/", {"name": "db", "url": "sqlite://"})
    return f"secrets/{admin.ok('post', 'secrets/', {'name': 'KEY', 'value': VALUE})['id']}/"


def whole_store():
    with connection.cursor() as cursor:
        tables = connection.introspection.table_names()
        rows = []
        for table in tables:
            cursor.execute(f"SELECT * FROM {table}")
            rows += cursor.fetchall()
    return str(rows)


def log(site, node, **which):
    return read_all(site.instance(node, **which).attempts.latest("number").pk)


def test_a_secret_reaches_code_whole_and_is_nowhere_to_be_read(site, admin, secret):
    workflow = site.publish(
        f"""
        defaults: {{outputs: {{said: "${{result}}"}}}}
        nodes:
          shell: {{type: shell, code: 'set -x; echo "${{secret.KEY}}"'}}
          sql: {{type: sql, connection: db, code: "SELECT '${{secret.KEY}}'"}}
          cut: {{type: sql, connection: db, code: "SELECT '{"x" * 178}${{secret.KEY}}'"}}
          route: {{type: branch, branches: {{go: {{when: "${{secret.KEY}} > 1"}}}}}}
          raising:
            type: python
            code: |
              print("${{secret.KEY}}")
              raise ValueError("refused: ${{secret.KEY}}")
          length:
            type: python
            inputs: {{a: shell.said, b: sql.said}}
            code: print(len("${{a}}"), "${{a}}" == "${{b}}" == "${{secret.KEY}}", "${{a}}")
        """
    )
    site.work()
    assert log(site, "length") == f"{len(VALUE)} True ***\n"
    assert "ValueError: refused: ***" in log(site, "raising")

    shown = [admin.call("get", path).content for path in ("secrets/", "audit/", "overview/")]
    shown.append(admin.call("get", f"workflows/{workflow.pk}/export/").content)
    for instance in Instance.objects.all():
        shown.append(admin.call("get", f"instances/{instance.pk}/").content)
        shown.append(
            admin.call("get", f"attempts/{instance.attempts.get().pk}/log/download/").content
        )
    assert admin.ok("get", f"instances/{site.instance('shell').pk}/")["outputs"] == {"said": "***"}
    assert [part for part in PARTS if part in str(shown) + whole_store()] == []


def test_a_connections_password_is_masked_in_any_node(site, admin):
    admin.ok("post", "connections/", {"name": "db", "url": "postgresql://a:hun%40ter2@127.0.0.1/b"})
    site.publish("nodes: {a: {type: shell, code: 'echo hun@ter2'}}")
    site.work()
    assert log(site, "a") == "***\n"


def test_a_secret_does_not_leave_its_workspace_in_an_output(site, secret):
    site.publish("nodes: {a: {type: virtual, outputs: {key: '${secret.KEY}'}}}")
    other = Workspace.objects.create(name="other")
    site.share("a", other)
    reader = "{type: shell, inputs: {k: main/flow/a.key}, code: 'echo \"${k}\"'}"
    site.publish(f"nodes: {{b: {reader}}}", "theirs", other)
    site.work()
    assert log(site, "b") == "***\n"


def test_a_secret_must_exist_and_stays_while_it_is_used(site, admin, secret):
    draft = site.draft("nodes: {a: {type: shell, code: 'echo ${secret.KYE}'}}")
    refusal = admin.refused("post", f"workflows/{draft.pk}/publish/", {"revision": draft.revision})
    assert "no secret 'KYE'" in refusal["message"]
    site.publish("nodes: {a: {type: shell, code: 'echo ${secret.KEY}'}}")
    admin.refused("delete", secret, status=409)
    admin.refused("patch", secret, {"name": "OTHER"}, status=409)
    assert "cannot be masked" in admin.refused("patch", secret, {"value": "abc"})["message"]


USES_ALL = """
    nodes:
      a: {type: sql, connection: db, code: "SELECT length('${secret.KEY}'), '${region}'"}
"""


@pytest.mark.parametrize("review_required", [False, True])
def test_a_test_run_takes_development_values_and_names_what_has_none(
    site, admin, secret, review_required
):
    admin.ok("patch", "", {"parameters": {"region": "eu", "unread": "x"}})
    form = {"workflow": site.publish(USES_ALL).pk, "data_date": "2026-01-01"}
    site.work()
    admin.ok("patch", "", {"review_required": review_required})
    named = admin.ok("post", "test-runs/preview/", form)["production_values"]
    assert [each["name"] for each in named] == ["db", "KEY", "region"]
    assert admin.call("post", "test-runs/", form).status_code == (400 if review_required else 201)
    site.work()

    [db] = admin.ok("get", "connections/")
    admin.ok("patch", f"connections/{db['id']}/", {"development_url": "duckdb:///:memory:"})
    admin.ok("patch", secret, {"development_value": "12345"})
    admin.ok("patch", "", {"development_parameters": {"region": "test"}})
    assert admin.ok("post", "test-runs/preview/", form)["production_values"] == []
    run = admin.ok("post", "test-runs/", form)["id"]
    job = job_for(site.start(site.instance("a", backfill=run)))
    assert (job.connection_url, job.secrets) == ("duckdb:///:memory:", {"KEY": "12345"})
    assert job.workspace_parameters == {"region": "test"} | (
        {} if review_required else {"unread": "x"}
    )
    assert f"{len(VALUE)} | eu" in log(site, "a")


def test_a_test_run_that_was_accepted_still_gets_no_production_value_under_review(
    site, admin, secret
):
    draft = site.draft("nodes: {a: {type: shell, code: 'echo ${secret.KEY}'}}")
    run = admin.ok("post", "test-runs/", {"workflow": draft.pk, "data_date": "2026-01-01"})["id"]
    admin.ok("patch", "", {"review_required": True})
    with pytest.raises(CannotStart, match="no development value"):
        job_for(site.start(site.instance("a", backfill=run)))


def test_rotating_the_key_covers_every_encrypted_column_or_changes_nothing(site, secret, settings):
    columns = {
        (m, f.name) for m in apps.get_models() for f in m._meta.fields if "encrypted" in f.name
    }
    assert columns == {(model, name) for model, names in ENCRYPTED.items() for name in names}

    old, settings.SECRET_KEY = settings.SECRET_KEY, "new"
    with pytest.raises(Unreadable, match="connection 'db' of 'main'"):
        encrypt_again(site.now)
    settings.SECRET_KEY_FALLBACKS = [old]
    assert encrypt_again(site.now) == 2
    settings.SECRET_KEY_FALLBACKS = []
    assert Secret.objects.get().value == VALUE
