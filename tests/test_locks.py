"""The lock files say what pyproject.toml asks for. `make lock` mends a failure."""

import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]


def pins(lock):
    lines = (ROOT / lock).read_text().splitlines()
    pinned = [Requirement(line) for line in lines if line[:1].isalnum()]
    return {(canonicalize_name(pin.name), next(iter(pin.specifier)).version) for pin in pinned}


@pytest.mark.parametrize(
    ("lock", "declared"),
    [
        ("requirements.txt", PROJECT["dependencies"]),
        ("requirements-dev.txt", PROJECT["optional-dependencies"]["dev"]),
    ],
)
def test_the_lock_satisfies_what_is_declared(lock, declared):
    for wanted in map(Requirement, declared):
        versions = [v for name, v in pins(lock) if name == canonicalize_name(wanted.name)]
        assert versions, f"{wanted} is not in {lock}"
        assert all(version in wanted.specifier for version in versions), wanted


def test_the_tests_run_on_the_versions_that_are_deployed():
    assert pins("requirements.txt") <= pins("requirements-dev.txt")
