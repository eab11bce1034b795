"""A pytest plugin: `--store` chooses the database that Django's tests run on."""

import os
from contextlib import ExitStack
from tempfile import TemporaryDirectory

import pytest

from tests.support import services


def pytest_addoption(parser):
    parser.addoption("--store", choices=["sqlite", "postgresql"], default="sqlite")


@pytest.hookimpl(wrapper=True)
def pytest_load_initial_conftests(early_config):
    # Before pytest-django reads the settings, in this same hook.
    stack = ExitStack()
    early_config.add_cleanup(stack.close)
    if early_config.known_args_namespace.store == "postgresql":
        try:
            os.environ["TEST_STORE"] = stack.enter_context(services.postgres()).url
        except services.MissingProgram as missing:
            raise pytest.UsageError(str(missing)) from None
    else:
        os.environ["TEST_STORE"] = f"{stack.enter_context(TemporaryDirectory())}/store.sqlite3"
    return (yield)
