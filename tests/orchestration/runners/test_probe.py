import socket

import pytest

from orchestration.runners import probe as probing
from orchestration.runners.probe import probe
from tests.support.jobs import attempt


def test_a_database_that_answers(url):
    assert attempt({"type": "sql", "code": "SELECT 1"}, connection_url=url)[0].failure is None
    assert probe(url) is None


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ("sqlite:///{}", "does not exist"),
        ("duckdb:///{}", "does not exist"),
        ("sqlite:///file:{}?uri=true&mode=rwc", "unable to open"),
    ],
)
def test_a_missing_file_is_not_made(form, cause, tmp_path):
    assert cause in probe(form.format(tmp_path / "absent.db"))
    assert list(tmp_path.iterdir()) == []


def test_a_file_that_is_no_database(tmp_path):
    (tmp_path / "notes").write_text("Not a database. " * 100)
    assert probe(f"sqlite:///{tmp_path}/notes") == "file is not a database"


def test_the_cause_is_one_line_without_the_password(postgres_url):
    # The server repeats the database's name, which here is also the password.
    url = postgres_url.replace("@", ":hunter2@").replace("/postgres", "/hunter2")
    cause = probe(url)
    assert 'database "***" does not exist' in cause
    assert "\n" not in cause
    assert "control character" in probe(f"{url}\0\ud800")


def test_it_gives_up_on_a_server_that_says_nothing(monkeypatch):
    monkeypatch.setattr(probing, "PATIENCE_SECONDS", 1.5)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        cause = probe(f"mysql://u:p@127.0.0.1:{silent.getsockname()[1]}/x")
    assert cause == "It did not answer within 1.5 seconds."
