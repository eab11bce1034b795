import sqlite3
from contextlib import closing

from tests.tidewheel.test_commands import DAY, Shell


def test_run_compares_its_dates_in_a_loop_and_prints_the_warnings(tmp_path):
    tidewheel = Shell(tmp_path)
    with closing(sqlite3.connect(tmp_path / "a.db")) as database:
        database.executescript("""CREATE TABLE t (day);
            INSERT INTO t VALUES ('20260301'), ('20260301'), ('20260302')""")
    file = tidewheel.write("""
        nodes:
          each:
            type: for_each
            items: t
            previous_cycle: self
            body:
              c:
                type: check
                connection: db
                table: ${dag.foreach.current}
                where: day = '${bizdate}'
                rules: {volume: {type: change, down: 10%, blocking: false}}""")
    url = f"db=sqlite:///{tmp_path}/a.db"
    assert tidewheel("run", file, *DAY, "--to", "2026-03-02", "--connection", url).stderr == (
        "warning: flow/c at 2026-03-03T00:00:00+00:00, round 1 (t): volume: The row count is 1, "
        "down 50% from 2 (data date 2026-03-01); expected at most 10% down.\n"
    )
