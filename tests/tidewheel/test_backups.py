"""Backing up, restoring and upgrading an embedded installation."""

import errno
import json
import os
import shutil
import subprocess
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from orchestration.models import Attempt, Workflow
from tests.support import folders, servers
from tests.support.engine import Site, shown
from tests.support.folders import every_row, tidewheel
from tests.support.jobs import eventually
from tests.support.remote import Workspace
from tidewheel import data_folder, installation
from tidewheel.backups import BackupError, archive, handover, stores, upgrading
from workspaces.encryption import decrypt, encrypt
from workspaces.models import AuditEntry, Secret

CHAIN = """
    nodes:
      a: {type: assignment, language: shell, code: echo kept}
      b: {type: assignment, language: shell, inputs: {x: a.outputs}, code: 'echo "${x}!"'}
    """


@pytest.fixture
def folder(tmp_path, monkeypatch, settings, django_db_blocker):
    with folders.installed(tmp_path / "data", monkeypatch, settings, django_db_blocker) as made:
        yield made


@pytest.fixture
def site(folder):
    site = Site()
    site.workspace.secrets.create(name="PASSWORD", encrypted_value=encrypt("hunter2"))
    return site


@pytest.fixture
def file(tmp_path):
    return tmp_path / "backup.zip"


def test_a_restore_gives_back_every_row_and_can_itself_be_undone(site, folder, tmp_path):
    site.publish(CHAIN)
    before, file = every_row(), Path(tidewheel("backup", tmp_path).strip())
    assert (file.parent, file.stat().st_mode & 0o777) == (tmp_path, 0o600)
    assert ZipFile(file).read("secret_key") == (folder / "secret_key").read_bytes()
    site.publish(CHAIN, "later")
    after = every_row()

    said = tidewheel("restore", file)
    assert every_row() == before != after
    assert AuditEntry.objects.latest("pk").target == file.name
    [kept] = (folder / "backups").iterdir()
    assert str(kept) in said
    tidewheel("restore", kept)
    assert every_row() == after


def test_a_backup_holds_what_was_committed_while_a_writer_is_at_work(site, file, tmp_path):
    key = data_folder.secret_key()
    with stores.opened(data_folder.store()) as writer:
        writer.execute("DELETE FROM workspaces_secret")
        tidewheel("backup", file)
    tidewheel("restore", file, "--data-dir", tmp_path / "new")
    assert data_folder.location().name == "new"
    assert data_folder.stored_keys() == [key]
    with stores.working_on(data_folder.store()):
        assert decrypt(Secret.objects.get().encrypted_value) == "hunter2"


def test_a_backup_that_fails_leaves_no_file(site, folder, file, tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    assert "no embedded installation" in tidewheel("backup", "--data-dir", file, status=2)
    monkeypatch.setenv("TIDEWHEEL_DATA_DIR", str(folder))
    assert "no folder" in tidewheel("backup", file / "deeper", status=2)
    assert f"no folder {tmp_path}/gone." in tidewheel("backup", f"{tmp_path}/gone/", status=2)
    assert "exists already" in tidewheel("backup", folder / "secret_key", status=2)
    (folder / ".unfinished-of-a-killed-backup").mkdir()
    monkeypatch.setattr(os, "fsync", full)
    assert "No space left" in tidewheel("backup", file, status=2)
    assert [*tmp_path.iterdir(), *folder.glob(".*")] == [folder]
    monkeypatch.setenv("DATABASE_URL", "postgresql://")
    assert "pg_dump" in tidewheel("backup", file, status=2)


def test_a_key_from_the_environment_stays_out_of_the_backup(site, folder, file, monkeypatch):
    key = data_folder.secret_key()
    (folder / "secret_key").unlink()
    monkeypatch.setenv("TIDEWHEEL_SECRET_KEY", key)
    assert "Keep the server's TIDEWHEEL_SECRET_KEY" in tidewheel("backup", file)
    assert ZipFile(file).namelist() == ["manifest.json", "tidewheel.sqlite3"]
    tidewheel("restore", file)
    assert data_folder.stored_keys() == []

    monkeypatch.setenv("TIDEWHEEL_SECRET_KEY", "another")
    assert "does not open the secrets" in tidewheel("restore", file, status=2)
    monkeypatch.delenv("TIDEWHEEL_SECRET_KEY")
    assert "does not hold the key" in tidewheel("restore", file, status=2)
    tidewheel("restore", file, "--ignore-key")
    assert data_folder.secret_key() not in ("", key)


def test_a_file_that_cannot_be_restored_changes_nothing(site, folder, file, tmp_path):
    def repacked(changes):
        with ZipFile(file) as old, ZipFile(tmp_path / "changed", "w") as new:
            for name, content in ({n: old.read(n) for n in old.namelist()} | changes).items():
                new.writestr(name, content)
        return (tmp_path / "changed").read_bytes()

    MigrationRecorder(connection).record_applied("orchestration", "9999_future")
    tidewheel("backup", tmp_path / "newer.zip")
    MigrationRecorder(connection).record_unapplied("orchestration", "9999_future")
    tidewheel("backup", file)
    whole, before = file.read_bytes(), (every_row(), data_folder.stored_keys())
    middle = len(whole) // 2
    later_format = json.dumps({"kind": "tidewheel-backup", "format": 2, "version": "7.0"})
    for content, words in [
        (b"", "is not a backup"),
        (whole[:middle], "is damaged"),
        (whole[:middle] + bytes(50) + whole[middle + 50 :], "is damaged"),
        (repacked({"tidewheel.sqlite3": b"another"}), "not the one that was backed up"),
        (repacked({"manifest.json": '{"name": "an extension"}'}), "is not a backup"),
        (repacked({"manifest.json": later_format}), "newer Tidewheel (7.0)"),
        ((tmp_path / "newer.zip").read_bytes(), "newer Tidewheel"),
    ]:
        (tmp_path / "bad").write_bytes(content)
        said = tidewheel("restore", tmp_path / "bad", status=2)
        assert words in said
        assert "Nothing was changed" in said
    assert (every_row(), data_folder.stored_keys()) == before
    assert not (folder / "backups").exists()


def test_a_damaged_store_is_not_backed_up_and_is_kept_by_a_restore(site, folder, file, tmp_path):
    tidewheel("backup", file)
    before = every_row()
    connection.close()
    data_folder.store().write_text(ruin := "This is no database. " * 100)
    assert "is damaged" in tidewheel("backup", tmp_path, status=2)
    assert "will run again" in tidewheel("restore", file)
    assert every_row() == before
    [kept] = (folder / "backups").iterdir()
    assert (kept / "tidewheel.sqlite3").read_text() == ruin
    assert (kept / "secret_key").exists()


def test_a_server_that_does_not_step_aside_keeps_its_store(site, file, monkeypatch):
    tidewheel("backup", file)
    site.publish(CHAIN)
    monkeypatch.setattr(handover, "PATIENCE_SECONDS", 0)
    with data_folder.lock():
        assert "did not stop" in tidewheel("restore", file, status=2)
    assert Workflow.objects.exists()
    assert not data_folder.restore_is_waiting()


def test_what_ran_since_the_backup_does_not_run_again(site, file, time_machine):
    def go_to(when):
        site.move_to(when)
        time_machine.move_to(site.now, tick=False)

    site.publish(f"""{CHAIN}
      broken: {{type: shell, code: exit 1}}
      each: {{type: for_each, items: "1,2", body: {{inside: {{type: shell, code: "true"}}}}}}
    """)
    go_to("00:01")
    site.start(site.instance("broken"))
    site.execute(site.start(site.instance("each")))
    tidewheel("backup", file)
    # The next day was not planned then. Its `b` is left to run.
    go_to("2026-03-05T00:01")
    while waiting := [i for i in site.admitted() if (i.node.name, i.data_date.day) != ("b", 4)]:
        site.execute(site.start(waiting[0]))
    assert site.states("each") == ["succeeded"] * 2

    # The second time, the store that is replaced knows these runs only from the first.
    for _ in range(2):
        assert "will not run again: 7." in tidewheel("restore", file)
    site.tick()
    assert [(each.node.name, each.data_date.day) for each in site.work()] == [("b", 4)]
    assert [each.outputs for each in site.instances("b")] == [{"outputs": "kept!"}] * 2
    assert site.states("a") == site.states("each") == ["succeeded:marked"] * 2
    assert site.states("broken") == ["failed:stopped"] * 2

    tidewheel("restore", file, "--run-again")
    assert shown(site.instance("a")) == "queued"


def test_a_released_store_is_upgraded_after_a_backup_or_else_left_as_it_was(
    site, folder, monkeypatch
):
    def schema():
        with stores.opened(data_folder.store()) as database:
            return list(database.iterdump())

    def fail_half_way():
        call_command("migrate", "workspaces", verbosity=0)
        raise ValueError("no good")

    site.switch(False)
    run = site.backfill(site.publish(CHAIN), "2026-03-01")
    site.execute(site.start(site.instance("a", backfill=run)))
    assert (upgrading.upgrade(), (folder / "backups").exists()) == (None, False)
    folders.back_to_the_release()
    released = schema()

    with monkeypatch.context() as patch:
        patch.setattr(installation, "migrate", fail_half_way)
        with pytest.raises(BackupError, match=r"no good\nIt was put back.*failed-upgrade\.zip"):
            upgrading.upgrade()
    assert schema() == released

    others = ["before-failed-upgrade.zip", "mine.zip", "before-upgrade-2.zip"]
    for name in (*others[1:], "before-upgrade-1.zip", "before-upgrade-20.zip"):
        (folder / "backups" / name).touch()
    kept = upgrading.upgrade()
    assert {each.name for each in kept.parent.iterdir()} == {
        *others,
        "before-upgrade-20.zip",
        kept.name,
    }
    with archive.scratch() as scratch, stores.opened(archive.unpack(kept, scratch).store) as old:
        assert list(old.iterdump()) == released

    # Once as upgraded, and once from the old version's backup.
    for _ in range(2):
        assert not installation.needs_migration()
        site.work()
        assert site.instance("b", backfill=run).outputs == {"outputs": "kept!"}
        assert Attempt.objects.earliest("pk").chunks.get().text == "kept\n"
        tidewheel("restore", kept, "--run-again")


def test_a_real_server_upgrades_is_backed_up_and_comes_back_from_a_restore(folder):
    folders.back_to_the_release()
    connection.close()
    with servers.installation() as server:
        shutil.copytree(folder, server.folder / "data")

        def run(*arguments):
            options = {"env": server.environment, "cwd": server.folder, "text": True}
            return subprocess.run([servers.TIDEWHEEL, *arguments], capture_output=True, **options)

        code = f"cd {server.folder}; echo ran >> runs; until test -e go; do sleep 0.05; done"
        with (
            server.start("serve", "--port", str(server.port), awaited=["web"]) as process,
            closing(server.api()) as client,
        ):
            assert "The store was upgraded" in server.log()
            workspace = Workspace(client)
            nodes = {"a": {"type": "shell", "code": code}}
            workflow = workspace.publish({"format": 1, "workflow": "w", "nodes": nodes})
            backfill = workspace.backfill(workflow)
            [instance] = eventually(lambda: workspace.instances(backfill))
            eventually((server.folder / "runs").exists)
            assert run("backup", "b.zip").returncode == 0
            (server.folder / "go").touch()
            workspace.wait_for(instance["id"], "succeeded")
            Workspace(client, "later")

            restored = run("restore", "b.zip")
            assert "The server is starting again" in restored.stdout, restored.stderr
            eventually(lambda: server.is_healthy("web"))
            assert process.poll() is None
            assert "later" not in client.get("workspaces/").text
            assert workspace.instance(instance["id"])["state"] == "succeeded"
            assert (server.folder / "runs").read_text() == "ran\n"
        assert "Traceback" not in server.log()

        with stores.working_on(server.folder / "data/tidewheel.sqlite3"):
            MigrationRecorder(connection).record_applied("studio", "9999_future")
        refused = run("serve", "--port", "0")
        assert (refused.returncode, "A newer version" in refused.stderr) == (2, True)
