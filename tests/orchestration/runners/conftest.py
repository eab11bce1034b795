import pytest


@pytest.fixture(params=["sqlite", "duckdb", "postgres", "mariadb"])
def url(request, tmp_path):
    """A database of each kind."""
    if request.param in ("sqlite", "duckdb"):
        return f"{request.param}:///{tmp_path}/warehouse.db"
    return request.getfixturevalue(f"{request.param}_url")
