"""Code that runs as another system user."""

import json
import os
import pwd
import re
import subprocess
import sys
import sysconfig
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from hypothesis import given, settings

from orchestration.runners import containment, own_process, process
from orchestration.runners.guardian import Guardian
from orchestration.runners.interface import Confinement
from orchestration.runners.probe import probe
from tests.support.containment import needs_root, open_folder
from tests.support.jobs import Recorder, attempt, eventually, is_alive
from tests.support.texts import AWKWARD_TEXT

pytestmark = needs_root
NOBODY = Confinement(user="nobody")


@pytest.fixture(scope="module", autouse=True)
def installed(open_installation):
    """Children start from the installation that every user can run."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "executable", open_installation.python)
        patch.setattr(own_process, "ROOT", str(open_installation.packages))
        patch.setattr(containment, "_PACKAGES", str(open_installation.packages))
        patch.setattr(process, "GRACE_SECONDS", 0.3)
        for name, value in open_installation.environment.items():
            patch.setenv(name, value)
        yield


@pytest.fixture
def folder():
    with open_folder() as made:
        yield made


def contained(kind, code, node=None, control=None, confinement=NOBODY, **job):
    node = {"type": kind, "code": code, **(node or {})}
    return attempt(node, control, confinement=confinement, connection_url="sqlite://", **job)


def log_of(*arguments, **options):
    outcome, log = contained(*arguments, **options)
    assert outcome.failure is None, log
    return log


@contextmanager
def meanwhile(kind, code, node=None, **job):
    """Runs code that says `ready`, and gives its control until the block ends."""
    control = Recorder()
    with ThreadPoolExecutor() as pool:
        running = pool.submit(contained, kind, code, node, control, **job)
        try:
            eventually(lambda: "ready" in control.text or running.done())
            assert not running.done(), control.text
            yield control
        finally:
            control.stop_when = lambda log: True


def test_code_has_the_users_identity_and_no_privilege(monkeypatch):
    monkeypatch.setenv("TIDEWHEEL_TASK_USER", "daemon")
    user = pwd.getpwnam("daemon")
    code = 'cat /proc/self/status; echo "Names: $HOME $USER $LOGNAME"'
    lines = log_of("shell", code, confinement=Confinement()).splitlines()
    status = {name: rest.split() for name, _, rest in (line.partition(":") for line in lines)}
    assert status["Uid"] == [str(user.pw_uid)] * 4
    assert status["Gid"] == [str(user.pw_gid)] * 4
    assert {*map(int, status["Groups"])} == {*os.getgrouplist("daemon", user.pw_gid)}
    assert {int(status[f"Cap{kind}"][0], 16) for kind in ("Inh", "Prm", "Eff", "Bnd", "Amb")} == {0}
    assert status["NoNewPrivs"] == ["1"]
    assert status["Names"] == [user.pw_dir, "daemon", "daemon"]
    assert log_of("shell", "id -un") == "nobody\n"


@pytest.mark.parametrize("kind", ["shell", "python", "sql"])
@pytest.mark.parametrize(
    ("user", "cause"),
    [("no-such-user", "has no such user"), ("a\0b", "has no such user"), ("root", "that is root")],
)
def test_a_user_that_cannot_be_used_starts_nothing(kind, user, cause):
    control = Recorder()
    outcome, _ = contained(kind, "1", control=control, confinement=Confinement(user=user))
    assert (outcome.failure, control.started) == ("error", [])
    assert cause in outcome.message


@pytest.mark.parametrize(
    ("as_worker", "user", "cause"),
    [
        (["--bounding-set=-setuid,-kill"], "nobody", "lacks the capabilities KILL, SETUID"),
        (["--reuid=daemon"], "nobody", "does not run as root"),
        (["--reuid=daemon"], "daemon", "the worker's own user"),
    ],
)
def test_a_worker_that_cannot_switch_says_why(as_worker, user, cause):
    code = f"from orchestration.runners.containment import choose_user; choose_user({user!r})"
    command = ["setpriv", *as_worker, sys.executable, "-c", code]
    assert cause in subprocess.run(command, cwd="/", capture_output=True, text=True).stderr


def test_a_groups_user_that_could_read_the_data_folder_is_refused(folder, monkeypatch):
    monkeypatch.setattr(containment, "_private_folders", {str(folder)})
    folder.chmod(0o700)
    os.chown(folder, pwd.getpwnam("nobody").pw_uid, -1)
    assert "could read the data folder" in contained("shell", "true")[0].message
    assert log_of("shell", "id -un", confinement=Confinement(user="daemon")) == "daemon\n"


def test_an_interpreter_out_of_the_users_reach_is_named(tmp_path):
    tmp_path.chmod(0o700)
    (python := tmp_path / "python").touch(0o755)
    outcome, _ = contained("python", "", confinement=Confinement("nobody", str(python)))
    assert f"'nobody' cannot use {python}" in outcome.message


@settings(max_examples=15)
@given(AWKWARD_TEXT)
def test_values_arrive_unchanged(text):
    job = {"node": {"parameters": {"x": "", "y": ""}}, "inputs": {"x": text, "a-b": text}}
    code = 'printf "%s|" "$#" "${x}" "$1" "${a-b}"; printenv x a-b'
    assert log_of("shell", code, **job) == f"2|{text}|{text}|{text}|{text}\n{text}\n"
    code = "import os, sys\nprint(ascii([os.environ['x'], os.environ['a-b'], sys.argv[1:]]))"
    assert log_of("python", code, **job) == f"{[text, text, [text, '']]!a}\n"


def test_a_script_runs_as_it_does_uncontained():
    code = 'test -z "$(ls -A)" && touch made && echo ${#x} $LINENO > /dev/stderr'
    assert log_of("shell", code, inputs={"x": "x" * 200_000}) == "200000 1\n"
    code = (
        "import multiprocessing\ndef square(n): return n * n\nif __name__ == '__main__':\n"
        "    with multiprocessing.get_context('spawn').Pool(1) as pool:\n"
        "        print(pool.map(square, [3]), [n for n in dir() if n[0] != '_'])\n"
        "    raise KeyError('boom')"
    )
    logs = [contained("python", code, confinement=each)[1] for each in (NOBODY, Confinement())]
    assert logs[0].startswith("[9] ['multiprocessing', 'pool', 'square']\nTraceback")
    assert len({re.sub('File "/.*node.py"', "", log) for log in logs}) == 1


WAITING = {
    "shell": "echo ready; sleep 600; : private-code",
    "python": "import time; print('ready'); time.sleep(600); 'private-code'",
    "sql": "SELECT 'ready'; WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n FROM r) "
    "SELECT count(*), 'private-code' FROM r",
}


@pytest.mark.parametrize("kind", WAITING)
def test_another_groups_user_can_read_nothing_of_a_running_node(kind):
    with meanwhile(kind, WAITING[kind], {"parameters": {"x": "private-value"}}) as running:
        own = Path(f"/proc/{running.started[0]}")
        work = (own / "cwd").resolve()
        (work / "result").write_text("private-result")
        files = [own / "environ", work / "result", *work.parent.glob("work.*")]
        code = (
            f'for file in {" ".join(map(str, files))}; do cat "$file" >/dev/null && echo read; done'
        )
        other = contained("shell", code, confinement=Confinement(user="daemon"))[1]
        assert len(re.findall("(?m)^cat: .* Permission denied", other)) == len(files) > 3
        assert log_of("shell", code) == "read\n" * len(files)
        assert b"private" not in (own / "cmdline").read_bytes()
        # This is what the program that drops root's privileges was started with.
        assert b"private" not in (own / "environ").read_bytes()
    assert not is_alive(running.started[0])
    assert not work.parent.exists()


@pytest.mark.parametrize("ending", ["stopped", "timeout", None])
def test_no_process_outlives_the_attempt(ending):
    code = "trap '' TERM; echo pid $$; sleep 600 & echo pid $!; setsid sleep 600 & echo pid $!"
    code += "; sleep 0.1; echo ready" + "; wait" * bool(ending)
    control = Recorder(lambda log: ending == "stopped" and "ready" in log)
    outcome, log = contained(
        "shell", code, {"timeout": "1s"} if ending == "timeout" else {}, control
    )
    assert outcome.failure == ending
    assert [is_alive(int(each)) for each in re.findall(r"pid (\d+)", log)] == [False] * 3


def test_the_guardian_ends_contained_code():
    with meanwhile("shell", WAITING["shell"]) as running, closing(Guardian()) as guardian:
        guardian.watch(running.folders[0], running.started[0], 0)
        assert eventually(lambda: "signal 9" in running.text)


def test_cleaning_up_removes_all_and_follows_no_link(folder):
    (kept := folder / "kept").write_text("kept")
    code = f"""
        pwd; ln -s {folder} link; mkfifo pipe; mkdir -p a/b; ln -s {kept} a/b/link; chmod 0 a/b a
        mkdir -p $(printf 'd/%.0s' {{1..1500}}); chmod 0 .
    """
    assert not Path(log_of("shell", code).strip()).parent.exists()
    assert (kept.read_text(), folder.stat().st_mode & 0o777) == ("kept", 0o755)


def test_code_can_replace_neither_its_folder_nor_a_file_beside_it(folder):
    code = f'ln -sf {folder} "$0"; ln -s {folder} "$PWD.reply.json"; mv "$PWD" "$PWD.old"; true'
    assert log_of("shell", code).count("Permission denied") == 3


@pytest.mark.parametrize("forged", ['{"rows": 5}', "[", '{"error": ["x"]}'])
def test_a_forged_reply_is_a_plain_failure(forged, folder, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    control = Recorder()
    control.process_ended = lambda: next(folder.glob("*/work.reply.json")).write_text(forged)
    outcome, _ = contained("sql", "SELECT 1", control=control)
    assert outcome.message == "The process that ran the SQL left no answer that can be read."


def test_a_connection_is_tested_as_the_task_user(folder, monkeypatch):
    (folder / "closed.db").touch(0o600)
    assert probe(f"sqlite:///{folder}/closed.db") is None
    monkeypatch.setenv("TIDEWHEEL_TASK_USER", "nobody")
    assert probe(f"sqlite:///{folder}/closed.db") == "unable to open database file"
    monkeypatch.setenv("TIDEWHEEL_TASK_USER", "no-such-user")
    assert "no such user" in probe("sqlite://")


@pytest.mark.parametrize("user", ["", "nobody"])
def test_a_groups_interpreter_brings_its_own_packages(user, folder):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
    packages = sysconfig.get_path("purelib", "venv", {"base": folder})
    Path(packages, "only_here.py").write_text("")
    code = "import json, only_here, sys; print(json.dumps([sys.prefix, '' in sys.path]))"
    log = log_of("python", code, confinement=Confinement(user, f"{folder}/bin/python"))
    assert json.loads(log) == [str(folder), False]
    outcome, _ = contained("python", code, confinement=Confinement(user, f"{folder}/absent"))
    assert outcome.message.startswith(f"{folder}/absent is not installed on the worker")


def test_a_memory_limit_cannot_be_raised():
    code = "ulimit -d; ulimit -d unlimited"
    outcome, log = contained("shell", code, confinement=Confinement("nobody", memory_mb=50))
    assert log.startswith("51200\n")
    assert "Operation not permitted" in outcome.message
