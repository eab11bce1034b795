"""What tests of contained code need: root, and an installation that other users can run."""

import os
import shutil
import sys
import sysconfig
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import pytest
from uv import find_uv_bin

from orchestration.runners.task_user import obstacle_to_switching

ROOT = Path(__file__).parents[2]
_PACKAGES = ("operations_center", "orchestration", "studio", "tidewheel", "workspaces")

needs_root = pytest.mark.skipif(
    bool(obstacle_to_switching()),
    reason=f"This process cannot switch user, because {obstacle_to_switching()}",
)


@contextmanager
def open_folder():
    """Every user can enter it, which is not so for pytest's `tmp_path`."""
    with tempfile.TemporaryDirectory(prefix="tidewheel-open-") as folder:
        os.chmod(folder, 0o755)
        yield Path(folder)


@dataclass(frozen=True)
class OpenInstallation:
    python: str
    packages: Path
    environment: dict[str, str]


@contextmanager
def open_installation():
    """This Python, its packages and Tidewheel, which may all lie in somebody's closed home."""
    with open_folder() as prefix:
        python = prefix / "bin/python"
        python.parent.mkdir()
        shutil.copy(os.path.realpath(sys.executable), python)
        _link(find_uv_bin(), prefix / "bin/uv")
        standard = Path(sysconfig.get_path("stdlib"))
        library = prefix / standard.relative_to(sys.base_prefix)
        _mirror(standard, library, "site-packages", "test", "config-*")
        for shared in Path(sys.base_prefix, "lib").glob("*.so*"):
            if shared.is_file():
                _link(shared, prefix / "lib" / shared.name)
        packages = prefix / "packages"
        _mirror(sysconfig.get_path("purelib"), packages, "*.pth", "playwright", "mypy*", "*-stubs")
        for name in _PACKAGES:
            _mirror(ROOT / name, packages / name)
        # Debian's Python looks for packages under the second name.
        (library / "site-packages").symlink_to(packages)
        (prefix / "lib/python3").mkdir()
        (prefix / "lib/python3/dist-packages").symlink_to(packages)
        yield OpenInstallation(str(python), packages, {"LD_LIBRARY_PATH": str(prefix / "lib")})


def _mirror(source, target, *left_out):
    """`left_out` are patterns for the top level only."""

    def ignore(folder, names):
        return shutil.ignore_patterns(*left_out)(folder, names) if folder == str(source) else ()

    shutil.copytree(
        str(source),
        target,
        ignore=ignore,
        copy_function=_link,
        dirs_exist_ok=True,
        ignore_dangling_symlinks=True,
    )


def _link(source, target):
    try:
        os.link(os.path.realpath(source) if os.path.islink(source) else source, target)
    except OSError:
        shutil.copy2(source, target)
