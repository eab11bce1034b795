import pytest

from tests.support.api import Api


@pytest.fixture
def root(site, admin):
    return Api(site.workspace, name="root", site_admin=True)
