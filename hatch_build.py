"""Puts the browser app into every wheel and sdist, and builds it first if it must."""

import json
import re
import shutil
import subprocess
from pathlib import Path
from typing import Any, NoReturn

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_NO_NODE_NEEDED = "A wheel of Tidewheel carries the app, and installs without Node.js."


class AppHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # An editable install serves the checkout's app, which `make setup` keeps current.
        if version != "editable":
            ensure_app(Path(self.root))


def ensure_app(root: Path) -> None:
    app, frontend = root / "tidewheel/app", root / "frontend"
    # An sdist's app was checked when it was packed, and unpacking makes its times meaningless.
    has_sources = (frontend / "package.json").exists()
    is_given = not has_sources or (root / "PKG-INFO").exists()
    if _is_whole(app) and (is_given or not _is_stale(app, frontend)):
        return
    if not has_sources:
        _fail(f"The browser app is not in {app}, and there is no {frontend} to build it from.")
    if subprocess.run(["bash", root / "scripts/check-node"]).returncode:
        _fail(f"The browser app cannot be built without Node.js and npm. {_NO_NODE_NEEDED}")
    if not has_packages(frontend):
        # Vite is a development package, which NODE_ENV=production would leave out.
        _npm(frontend, "ci", "--include=dev", "--no-audit", "--no-fund")
    shutil.rmtree(app, ignore_errors=True)
    _npm(frontend, "run", "build")
    if not _is_whole(app):
        _fail(f"The frontend's build left no whole app in {app}.")


def _is_whole(app: Path) -> bool:
    page = app / "index.html"
    named = re.findall(r'"/static/([^"]+)"', page.read_text("utf-8")) if page.exists() else []
    return bool(named) and all((app / name).is_file() for name in named)


def _is_stale(app: Path, frontend: Path) -> bool:
    """As the Makefile decides it. Folders count too, so that deleting a file rebuilds."""
    built = (app / "index.html").stat().st_mtime
    tops = [top for top in frontend.glob("[!.]*") if top.name != "node_modules"]
    return any(path.stat().st_mtime > built for top in tops for path in (top, *top.rglob("*")))


def has_packages(frontend: Path) -> bool:
    """Whether `node_modules` is what the lock file asks for."""
    record = frontend / "node_modules/.package-lock.json"
    if not record.exists():
        return False
    wanted, present = (
        json.loads(file.read_bytes())["packages"]
        for file in (frontend / "package-lock.json", record)
    )
    return all(
        present[name].get("version") == package.get("version")
        if name in present
        else package.get("optional")
        for name, package in wanted.items()
        if name
    )


def _npm(frontend: Path, *arguments: str) -> None:
    if subprocess.run(["npm", *arguments], cwd=frontend).returncode:
        _fail(f"The browser app was not built, because 'npm {' '.join(arguments)}' failed.")


def _fail(message: str) -> NoReturn:
    # Unlike other exceptions, this reaches pip's output without a traceback.
    raise SystemExit(message)
