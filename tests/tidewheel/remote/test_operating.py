"""Watching and acting on instances from the command line, against a real server."""

from pathlib import Path

import pytest

pytestmark = pytest.mark.either_store

DAY = "--data-date 2026-03-01"


def test_a_failure_is_found_explained_and_mended(cli, team, tmp_path):
    team.write(f"""
        nodes:
          load:
            type: shell
            code: printf "day ${{bizdate}} \\033]0;title\\007\\n"; test -e {tmp_path}/mended
          mart: {{type: virtual, after: load}}
    """)
    cli("push --publish")
    assert cli(f"backfill flow {DAY} --to 2026-03-03 --preview --json")["instance_count"] == 6
    assert cli(f"backfill flow/load {DAY} --downstream --preview --json")["instance_count"] == 2
    assert "No node reads 'typo'." in cli(f"backfill flow {DAY} --param typo=1 --preview").stderr
    assert cli("instances --kind backfill --json") == []

    ended = cli(f"backfill flow {DAY} --wait", 1)
    assert "failed: 1 waiting, 1 failed." in ended.stdout
    assert "[#####-----] 1/2" in ended.stderr
    [load] = cli("instances flow --state failed --json")
    assert "flow/load" in cli(f"instances {DAY} --limit 1 --state failed").stdout
    why = cli(f"why flow/mart {DAY}").stdout
    assert "Root cause: flow/load" in why
    assert f"tidewheel rerun {load['id']}" in why
    log = cli(f"logs {load['id']}").stdout
    assert "day 20260301 \\x1b]0;title\\x07" in log
    assert "\x1b" not in why + log
    cli(f"logs flow/load {DAY} --follow", 1)
    assert "until somebody acts" in cli(f"logs flow/mart {DAY} --follow", 1).stderr

    assert "This would rerun 1 instance." in cli(f"rerun flow/load {DAY} --preview").stdout
    assert "is left: " in cli(f"rerun flow/mart {DAY}", 1).stdout
    again = cli(f"rerun {load['id']} --downstream --wait --json", 1)
    assert (again["status"], again["counts"]) == ("failed", {"failed": 1, "waiting": 1})
    Path("mended").touch()
    done = cli(f"rerun flow {DAY} --state failed --downstream --wait --json")
    assert (done["status"], done["counts"]) == ("succeeded", {"succeeded": 2})
    assert cli(f"rerun flow {DAY} --state failed --json")["touched"] == []
    assert cli(f"logs {load['id']} --follow --json")["attempts"][0]["number"] == 3
    assert cli(f"logs {load['id']} --attempt 1 --json")["attempts"][0]["state"] == "failed"


def test_following_goes_through_retries_and_waiting_can_time_out(cli, team, tmp_path):
    team.write(f"""
        nodes:
          a:
            type: shell
            retries: 1
            retry_interval: 0s
            code: |
              cd {tmp_path}
              until test -e go; do sleep 0.05; done
              if test -e tried; then echo second; else touch tried; echo first; exit 1; fi
          held: {{type: virtual, mode: frozen, schedule: {{cycle: hour, every: 12}}}}
    """)
    cli("push --publish")
    line = f"backfill flow/a {DAY} --request-id once --wait --json"
    waited = cli(f"{line} --timeout 0s", 5)
    Path("go").touch()
    assert cli(f"logs flow/a {DAY} --follow").stdout.count("second") == 1
    assert cli(line).items() >= {"id": waited["id"], "status": "succeeded"}.items()

    assert cli(f"backfill flow/held {DAY} --wait --json", 1)["status"] == "blocked"
    assert "has 2 instances that day" in cli(f"why flow/held {DAY}", 2).stderr
    assert cli(f"why flow/held {DAY} --at 12:00 --json")["state"] == "frozen"
    assert "Did you mean 'held'?" in cli(f"why flow/helt {DAY}", 2).stderr
    assert "has no instance 987654321" in cli("logs 987654321", 2).stderr
