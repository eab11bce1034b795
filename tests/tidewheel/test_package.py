"""Installing with pip, from a wheel and from git, and using the result outside the checkout.

The environments borrow this one's dependencies, and the clone borrows `node_modules`.
"""

import ast
import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import venv
from contextlib import closing
from email import message_from_bytes
from importlib.metadata import packages_distributions, requires
from pathlib import Path
from zipfile import ZipFile

import httpx
import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import hatch_build
from tests.support import servers, services

ROOT = Path(__file__).parents[2]
PIP = ["-m", "pip", "--disable-pip-version-check", "--no-cache-dir"]
BORROWING = ["--no-deps", "--no-index", "--no-build-isolation"]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def copy_working_tree(folder):
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in listed.split("\0"):
        if (ROOT / name).is_file() and not name.startswith(("tests/", "docs/")):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    assert not (folder / "tidewheel/app").exists()


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """As `make setup` leaves it. A copy, so that no build replaces what other tests serve."""
    folder = tmp_path_factory.mktemp("checkout")
    copy_working_tree(folder)
    shutil.copytree(ROOT / "tidewheel/app", folder / "tidewheel/app", copy_function=shutil.copy)
    return folder


@pytest.fixture(scope="module")
def wheel(checkout, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    no_node = {"PATH": programs_without_node(folder / "programs")}
    run(sys.executable, *PIP, "wheel", *BORROWING, "--wheel-dir", folder, checkout, env=no_node)
    return next(folder.glob("*.whl"))


def repository_of_the_working_tree(folder):
    copy_working_tree(folder)
    # Or else the build would install them anew, through the link.
    assert hatch_build.has_packages(ROOT / "frontend"), "Run: make setup"
    (folder / "frontend/node_modules").symlink_to(ROOT / "frontend/node_modules")
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.com"]
    for command in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "All"]):
        run(*git, *command, cwd=folder)
    return f"git+{folder.as_uri()}"


def programs_without_node(folder):
    folder.mkdir()
    for name in ("bash", "sh", "cat", "env", "uname"):
        (folder / name).symlink_to(shutil.which(name))
    return str(folder)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_command_serves_the_app_and_runs_the_examples(source, request, tmp_path):
    home, no_node = tmp_path / "venv", {"PATH": programs_without_node(tmp_path / "programs")}
    venv.create(home, symlinks=True)
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": str(home)}))
    # A folder that is named so has its own .pth files ignored, and with them the checkout.
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    install = [
        home / "bin/python",
        *PIP,
        "install",
        *BORROWING,
        "--ignore-installed",
        "--no-compile",
    ]
    if source == "wheel":
        run(*install, request.getfixturevalue("wheel"), env=no_node, cwd=tmp_path)
    else:
        run(*install, repository_of_the_working_tree(tmp_path / "repository"), cwd=tmp_path)

    with servers.installation(**no_node) as server:
        command, outside = home / "bin/tidewheel", {"env": server.environment, "cwd": server.folder}
        paths = run(home / "bin/python", "-c", "import sys; print(*sys.path, sep='\\n')", **outside)
        assert str(ROOT) not in paths.splitlines()

        run(command, "examples", **outside)
        assert files_in(server.folder / "examples") == files_in(ROOT / "examples")
        example = ["examples/branch_tree.yaml", "--data-date", "2026-03-01", "--json"]
        states = {row["state"] for row in json.loads(run(command, "run", *example, **outside))}
        assert states == {"succeeded", "dry_run"}

        # The demo is made of the files that were just compared, so once is enough.
        demo = ["--demo"] if source == "wheel" else []
        serve = [str(command), "serve", "--port", str(server.port), *demo]
        with (
            services.running(
                serve, server.folder / "log", lambda: server.is_healthy("web"), **outside
            ),
            httpx.Client(base_url=server.url, trust_env=False) as browser,
            closing(server.api()) as api,
        ):
            named = re.findall(r'"/static/(assets/[^"]+)"', browser.get("/").text)
            built = files_in(packages / "tidewheel/app")
            assert set(named) < built.keys()
            assert any(name.endswith(".js") for name in named)
            for name in {*named, *(name for name in built if name.endswith(".js"))}:
                assert browser.get(f"/static/{name}").content == built[name]
            workflows = api.get("workspaces/1/workflows/").raise_for_status().text
            assert ("shop_marts" in workflows) == bool(demo)
        assert "Traceback" not in server.log()


def files_in(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc")
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}


def test_the_wheel_declares_its_licence_and_all_that_it_imports(wheel):
    with ZipFile(wheel) as packed:
        names = packed.namelist()
        metadata = message_from_bytes(packed.read(next(n for n in names if "/METADATA" in n)))
        sources = [packed.read(n) for n in names if n.endswith(".py") and "/examples/" not in n]
    assert metadata["License-Expression"] == "Apache-2.0"
    assert any(name.endswith("/licenses/LICENSE") for name in names)

    imported = set()
    for node in (node for source in sources for node in ast.walk(ast.parse(source))):
        if isinstance(node, ast.Import):
            imported |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and not node.level:
            imported.add(node.module)
    tops = {name.partition(".")[0] for name in imported}
    tops -= {*sys.stdlib_module_names, *(name.partition("/")[0] for name in names)}
    declared, owners = set(), packages_distributions()
    follow(metadata.get_all("Requires-Dist"), {"s3", "sftp"}, declared)
    declared = {name for name, _ in declared}
    assert "django" in tops
    assert [t for t in tops if not declared & {*map(canonicalize_name, owners.get(t, []))}] == []


def follow(requirements, extras, found):
    for each in map(Requirement, requirements or []):
        key = canonicalize_name(each.name), frozenset(each.extras)
        wanted = not each.marker or any(each.marker.evaluate({"extra": e}) for e in {"", *extras})
        if wanted and key not in found:
            found.add(key)
            follow(requires(each.name), each.extras, found)


def test_an_sdist_carries_the_app_and_makes_a_wheel_without_node(checkout, tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "--directory", tmp_path, "--target"]
    run(*build, "sdist", cwd=checkout)
    with tarfile.open(next(tmp_path.glob("*.tar.gz"))) as packed:
        packed.extractall(tmp_path / "source", filter="data")
    [source] = (tmp_path / "source").iterdir()
    no_node = {"env": {"PATH": programs_without_node(tmp_path / "programs")}, "cwd": source}
    run(*build, "wheel", **no_node)
    assert "tidewheel/app/index.html" in ZipFile(next(tmp_path.glob("*.whl"))).namelist()

    shutil.rmtree(source / "tidewheel/app")
    refused = subprocess.run([*build, "wheel"], capture_output=True, text=True, **no_node)
    assert (refused.returncode, "needs Node.js 20.19" in refused.stderr) == (1, True)


def test_the_app_is_built_only_when_it_is_missing_partial_or_stale(tmp_path, monkeypatch, capfd):
    def needs_node():
        try:
            hatch_build.ensure_app(tmp_path)
        except SystemExit:
            return "node is v18.0.0" in capfd.readouterr().err
        return False

    monkeypatch.setenv("PATH", programs_without_node(tmp_path / "programs"))
    page, script = tmp_path / "tidewheel/app/index.html", tmp_path / "tidewheel/app/main.js"
    for file, text in {
        tmp_path / "programs/node": "#!/bin/sh\necho v18.0.0",
        tmp_path / "scripts/check-node": (ROOT / "scripts/check-node").read_text(),
        tmp_path / "frontend/package.json": "{}",
        tmp_path / "frontend/src/main.ts": "",
        page: '<script src="/static/main.js">',
    }.items():
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
        file.chmod(0o755)
    assert needs_node()
    script.touch()
    assert not needs_node()
    os.utime(page, (0, 0))
    assert needs_node()

    # As in the Dockerfile.
    shutil.rmtree(tmp_path / "frontend")
    hatch_build.ensure_app(tmp_path)
    page.unlink()
    with pytest.raises(SystemExit, match=r"there is no .*frontend to build it from"):
        hatch_build.ensure_app(tmp_path)
