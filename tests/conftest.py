import os
from contextlib import ExitStack

import pytest
from hypothesis import HealthCheck, settings

from tests.support import containment, outside, servers, services

# The same examples on every run, so that a failure is never a matter of luck.
settings.register_profile(
    "repeatable", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("repeatable")


def _refuse_skip(report):
    if os.environ.get("CI") == "true" and report.skipped and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"Nothing may be skipped under CI=true. {report.longrepr[-1]}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _refuse_skip((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _refuse_skip((yield))


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """These mostly wait for servers. Left for the end, they would keep one process busy alone."""
    long = "chaos package backups move embedded commands rotate_key oidc".split()  # noqa: SIM905
    items.sort(key=lambda item: item.path.stem.removeprefix("test_") not in long)


def _unless_missing(service):
    with ExitStack() as stack:
        try:
            started = stack.enter_context(service)
        except services.MissingProgram as missing:
            pytest.skip(str(missing))
        yield started


@pytest.fixture(scope="session")
def postgres_url():
    for server in _unless_missing(services.postgres()):
        yield server.url


@pytest.fixture(scope="session")
def redis_url():
    for server in _unless_missing(services.redis()):
        yield server.url


@pytest.fixture(scope="session")
def mariadb_url():
    yield from _unless_missing(services.mariadb())


@pytest.fixture(scope="session")
def embedded():
    with servers.embedded() as server:
        yield server


@pytest.fixture(scope="session")
def cluster():
    yield from _unless_missing(servers.cluster())


@pytest.fixture(params=["embedded", "cluster"])
def server(request):
    """An installation that runs in each of the two ways. Other tests share it."""
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="session")
def open_installation():
    with containment.open_installation() as installed:
        yield installed


@pytest.fixture
def smtp():
    with outside.smtp_server() as server:
        yield server


@pytest.fixture
def web():
    with outside.web_server() as server:
        yield server


@pytest.fixture
def repository(tmp_path, monkeypatch):
    monkeypatch.setenv("TIDEWHEEL_CACHE_DIR", str(tmp_path / "cache"))
    return outside.GitRepository(tmp_path / "repository")
