"""A pytest plugin with the fixtures of tests that use the store."""

import pytest


@pytest.fixture
def site(db):
    """At midnight on Wednesday 4 March 2026, in UTC."""
    from tests.support.engine import Site

    return Site()


@pytest.fixture
def admin(site, time_machine):
    """The API as the workspace's admin, with the server's clock at the site's."""
    from tests.support.api import Api

    time_machine.move_to(site.now, tick=False)
    return Api(site.workspace, "admin")
