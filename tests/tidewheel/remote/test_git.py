"""`pull`, `diff` and `push`, against a real server."""

import shutil
from pathlib import Path

import pytest

from orchestration.spec.files import read_file
from tests.support.outside import GitRepository
from tidewheel.cli.remote.folders import files_in

pytestmark = pytest.mark.either_store

FILE = Path("flow.yaml")
TYPED = """
    # Ours.
    schedule: {cycle: manual}
    nodes:
      a: {type: shell, code: echo one}

      # The second.
      b:
        type: shell
        retries: 1  # It is flaky.
        code: echo two
        after: a
"""


def change(old, new, path=FILE):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def results(rows, key="result"):
    return {row["workflow"]: row[key] for row in rows}


def test_pull_edit_push_pull_gives_back_the_edited_file(cli, team):
    node = {"type": "shell", "code": "echo 1\necho 2\n", "position": [0, 10]}
    nodes = {"a": node, "b": {"type": "virtual", "after": ["a"]}}
    team.publish({"format": 1, "workflow": "flow", "schedule": {"cycle": "manual"}, "nodes": nodes})
    cli("pull --out one")
    file = Path("one/flow.yaml")
    for old, new in [("echo 2", "echo ü"), ("[0, 10]", "[5, 10]"), ("  b:", "  c:")]:
        change(old, new, file)
        assert new in cli("diff one", 1).stdout
        assert results(cli("push one --json"), "draft") == {"flow": "updated"}
    assert cli("diff one").output == ""
    cli("pull flow --out two")
    assert Path("two/flow.yaml").read_bytes() == file.read_bytes()
    assert Path("two/.tidewheel.lock").read_bytes() == Path("one/.tidewheel.lock").read_bytes()
    assert "+      echo ü" in cli("diff one --published", 1).stdout


def test_a_hand_written_file_keeps_its_comments_and_its_nodes_history(cli, team):
    typed = team.write(TYPED).read_text()
    Path("compose.yml").write_text("services: {}")
    assert "Published version 1." in cli("push --publish -m First").stdout
    ids = [node["id"] for node in team.call("GET", "nodes/")["results"]]
    assert results(cli("pull --json")) == {"flow": "unchanged"}
    assert FILE.read_text() == typed

    team.edit("b", retries=3)
    assert results(cli("pull --json")) == {"flow": "updated"}
    assert FILE.read_text() == typed.replace("retries: 1", "retries: 3")

    team.edit("a", position=[7, 7])
    change("echo two", "echo three")
    change("    after: a", "    after: a\n    id: foreign")
    assert results(cli("push --publish --json"), "version") == {"flow": 2}
    assert [node["id"] for node in team.call("GET", "nodes/")["results"]] == ids
    assert team.draft()["document"]["nodes"]["a"]["position"] == [7, 7]
    assert results(cli("push --publish --json"), "publication") == {"flow": "unchanged"}


def test_neither_side_is_overwritten_without_force(cli, team):
    team.write(TYPED)
    cli("push")
    change("echo one", "echo mine")
    assert results(cli("pull --json")) == {"flow": "kept"}
    team.edit("b", code="echo theirs")
    team.write("nodes: {}", "other")
    mine, theirs = FILE.read_text(), team.draft()
    assert results(cli("pull flow --json", 3)) == {"flow": "conflict"}
    assert "both changed since the pull. Compare them with" in cli("push", 3).stderr
    assert (FILE.read_text(), team.draft()) == (mine, theirs)
    assert len(team.call("GET", "workflows/")) == 1

    Path(".tidewheel.lock").unlink()
    assert "was not pulled" in cli("push flow.yaml", 3).stderr
    cli("pull --force")
    assert "echo theirs" in FILE.read_text()
    assert "echo mine" not in FILE.read_text()

    team.edit("b", code="echo again")
    assert results(cli("push --json", 3), "draft") == {"flow": "conflict", "other": "created"}
    change("echo theirs", "echo again")
    assert results(cli("push flow.yaml --json"), "draft") == {"flow": "unchanged"}
    team.edit("b", code="echo lost")
    cli("push --force")
    assert team.draft()["document"]["nodes"]["b"]["code"] == "echo again"

    team.call("PATCH", f"workflows/{theirs['id']}/", {"name": "renamed"})
    assert "deleted or renamed" in cli("push flow.yaml", 3).stderr


def test_ci_pushes_commit_after_commit_from_fresh_clones(cli, team, tmp_path):
    repository, file = GitRepository(tmp_path / "repo"), Path("repo/flow.yaml")
    team.write(TYPED).rename(file)
    cli("push repo")

    def ci(old, new, status=0, *options):
        change(old, new, file)
        repository.commit()
        shutil.rmtree("clone", ignore_errors=True)
        repository.git("clone", *options, f"file://{repository.folder}", tmp_path / "clone")
        return cli("push clone --publish", status)

    repository.commit()
    for old, new in [("one", "1st"), ("1st", "2nd"), ("2nd", "one"), ("one", "3rd")]:
        ci(f"echo {old}", f"echo {new}")
        assert team.draft()["document"]["nodes"]["a"]["code"] == f"echo {new}"
    team.edit("b", code="echo browser")
    assert results(cli("pull --out repo --json")) == {"flow": "updated"}
    ci("echo 3rd", "echo 4th")
    assert "whole history" in ci("echo 4th", "echo 5th", 3, "--depth=1").stderr
    # What git had before the last pull is, when it comes back, somebody's change.
    team.edit("a", code="echo 3rd")
    team.edit("b", code="echo two")
    ci("echo 5th", "echo 6th", 3)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("nodes:\n  a:\n    tpye: shell", "bad.yaml:5: nodes.a.tpye: Unknown key"),
        ("nodes:\n  a:\n    type: virtual\n    after: gone", "bad.yaml:6: nodes.a.after: "),
    ],
)
def test_an_invalid_file_changes_nothing(cli, team, text, words):
    team.write(TYPED)
    team.write(text, "bad")
    assert words in cli("push", 2).stderr
    assert team.call("GET", "workflows/") == []
    assert not Path(".tidewheel.lock").exists()


def test_workflows_that_depend_on_each_other_go_out_in_a_working_order(cli, team):
    head = "schedule: {cycle: manual}\ndefaults: {type: virtual}\nnodes: "
    team.write(head + "{x: {after: b/x}, reader: {reads: t}}", "a")
    team.write(head + "{x: {}, old: {}}", "b")
    team.write(head + "{writer: {writes: t}, y: {after: b/old}}", "c")
    assert results(cli("push --publish --json"), "version") == {"a": 1, "b": 1, "c": 1}
    assert team.draft("a")["document"]["nodes"]["reader"]["parsed_after"] == ["c/writer"]

    team.write(head + "{x: {}}", "b")
    team.write(head + "{writer: {writes: t}, y: {after: b/x}}", "c")
    assert results(cli("push --publish --json"), "version") == {"a": 1, "b": 2, "c": 2}

    team.write(head + "{first: {}, third: {after: e/second}, last: {after: third}}", "d")
    team.write(head + "{second: {after: d/first}}", "e")
    assert results(cli("push d.yaml e.yaml --publish --json"), "version") == {"d": 2, "e": 1}
    cli("diff --published")


def test_publishing_honours_review(cli, team):
    team.client.patch(f"workspaces/{team.id}/", json={"review_required": True}).raise_for_status()
    team.write(TYPED)
    team.write("schedule: {cycle: manual}\nnodes: {c: {type: virtual, after: flow/a}}", "below")
    found = results(cli("push --publish --json"), "publication")
    assert found == {"flow": "review_requested", "below": "awaits_review"}
    again = cli("push --publish").stdout
    [review] = team.call("GET", "reviews/")["results"]
    assert f"/w/{team.id}/studio/reviews?review={review['id']}" in again
    assert team.draft()["published_version"] is None
    team.call("POST", f"reviews/{review['id']}/approve/", {})
    found = results(cli("push --publish --json"), "publication")
    assert found == {"flow": "unchanged", "below": "review_requested"}


def test_publishing_says_what_becomes_of_past_instances(cli, team):
    team.write("nodes: {a: {type: virtual}, b: {type: virtual, mode: frozen}}")
    assert "1 overdue instance of flow/a will expire" in cli("push --publish").stdout
    change(", mode: frozen", "")
    assert "Give --unfrozen run or" in cli("push --publish", 2).stderr
    assert "1 unfrozen instance of flow/b will run" in cli("push --publish --unfrozen run").stdout


def test_a_file_as_windows_saves_it_is_the_same_file(cli, team):
    team.write(TYPED)
    cli("push")
    FILE.write_bytes(FILE.read_text().replace("\n", "\r\n").encode("utf-8-sig"))
    cli("diff")
    team.edit("b", code="echo new")
    cli("pull")
    assert b"    code: echo new\r\n" in FILE.read_bytes()
    assert read_file(FILE).spec.nodes["b"].code == "echo new"


@pytest.mark.parametrize(
    ("content", "ours"),
    [
        (b"# Note\rworkflow: w\r", True),
        ("workflow: w\nnodes: {}".encode("utf-16"), True),
        (b'{"format": 1, "workflow": "w"}', True),
        (b"format: 1\nname: mistyped\ntasks: {}", True),
        (b"services:\n  nodes: {}", False),
        (b'{"properties": {"workflow": {}, "nodes": {}}}', False),
    ],
)
def test_which_files_of_a_folder_are_workflows(tmp_path, content, ours):
    (tmp_path / "a.yaml").write_bytes(content)
    assert bool([*files_in(tmp_path)]) == ours
