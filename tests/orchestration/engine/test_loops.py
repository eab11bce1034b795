from datetime import timedelta

import pytest

from orchestration.engine import attempts, logs, retention
from orchestration.engine.rekeying import encrypt_again
from orchestration.engine.upkeep import recover_attempts
from orchestration.models import Attempt, Instance, Round
from orchestration.runners.interface import Outcome
from tests.support.engine import Site, shown
from workspaces.encryption import encrypt

pytestmark = pytest.mark.django_db


class Loop:
    """A backfill of a workflow in which the node `loop` is under test."""

    def __init__(self, text, slots=8, **options):
        self.site = site = Site(slots=slots)
        site.workspace.secrets.create(name="KEY", encrypted_value=encrypt("hidden"))
        site.switch(False)
        self.workflow = site.publish(text)
        self.run = site.backfill(self.workflow, "2026-03-01", **options)

    @property
    def instance(self):
        return self.site.instance("loop", backfill=self.run)

    def work(self):
        return [
            f"{each.node.name} {each.round.offset}" for each in self.site.work() if each.round_id
        ]

    def begin(self):
        self.site.execute(self.site.start(self.instance))

    @property
    def message(self):
        return self.instance.attempts.latest("number").message

    @property
    def rounds(self):
        return [*self.instance.rounds.order_by("offset").values_list("state", flat=True)]


def for_each(items="a, b, c", code="true", keys="", first="echo 1"):
    return f"""
        nodes:
          loop:
            type: for_each
            items: "{items}"
            {keys}
            body:
              first: {{type: shell, code: '{first}'}}
              second: {{type: shell, after: first, code: '{code}'}}
          next: {{type: virtual, after: loop}}
        """


def test_each_round_gets_its_item_the_loops_values_and_a_log_of_its_own():
    loop = Loop(
        """
        nodes:
          find: {type: assignment, language: shell,
                 code: 'echo "[[\\"a b\\", 1], [\\"${secret.KEY}\\", 2]]"'}
          loop:
            type: for_each
            inputs: {rows: find.outputs}
            parameters: {day: "${yyyymmdd}", who: usual}
            items: ${rows}
            collect: join.outputs
            body:
              say:
                type: assignment
                language: shell
                code: echo "${dag.foreach.current[0]}|${dag.offset}|$DAG_LOOP_TIMES|${day}|${who}"
              join: {type: assignment, language: python, inputs: {said: say.outputs},
                     code: 'print("${said}", len("${rows}"))'}
          use: {type: assignment, language: python, inputs: {all: loop.outputs},
                code: 'print("${all[1]}"[::-1][-6:])'}
        """,
        parameters={"who": "given"},
    )
    assert loop.work() == ["say 0", "join 0", "say 1", "join 1"]
    assert loop.instance.outputs == {
        "outputs": [["a b|0|1|20260301|given 27"], ["***|1|2|20260301|given 27"]]
    }
    assert loop.site.instance("use", backfill=loop.run).outputs == {"outputs": "neddih"}
    assert [each.item for each in loop.instance.rounds.order_by("offset")][1] == ["***", "2"]
    # The secret, one item, and the outputs of find, say, join and the loop.
    assert encrypt_again(loop.site.now) == 6
    said = Attempt.objects.filter(node__name="say").order_by("id")
    assert [logs.read_all(each.pk)[:5] for each in said] == ["a b|0", "***|1"]
    assert (loop.instance.progress, loop.run.instances.count(), Instance.objects.count()) == (
        "2 rounds",
        3,
        3,
    )


def test_so_many_rounds_run_at_a_time_in_slots_that_the_loop_leaves_to_them():
    loop = Loop(for_each(keys="parallel: 2"), slots=2)
    loop.begin()
    assert (loop.instance.state, loop.instance.progress) == ("running", "0 of 3 rounds")
    assert (loop.rounds, len(loop.site.admitted())) == (["running", "running", "waiting"], 2)
    loop.work()
    assert loop.site.states("next", loop.run) == ["succeeded"]


def test_a_retry_resumes_at_the_nodes_that_failed(tmp_path):
    code = f'test "${{dag.foreach.current}}" != b -o -e {tmp_path}/ok'
    loop = Loop(for_each(code=code, keys="retries: 1"))
    assert len(loop.work()) == 6
    assert (loop.instance.wait, loop.rounds) == ("retry", ["succeeded", "failed", "succeeded"])
    assert loop.message == (
        "1 of 3 rounds failed. In round 2 (b), second failed: The code exited with status 1."
    )
    (tmp_path / "ok").touch()
    loop.site.wait(minutes=1)
    assert loop.work() == ["second 1"]
    assert Attempt.objects.filter(node__name="second").count() == 4

    loop.site.act("rerun", loop.instance)
    assert len(loop.work()) == 6


def test_a_rerun_after_a_mend_runs_what_was_edited_in_the_failed_rounds():
    code = 'test "${dag.offset}" != 1'
    loop = Loop(for_each(code=code))
    loop.work()
    loop.site.publish(for_each(code="true", first="echo 2"))
    loop.site.act("rerun", loop.instance)
    assert loop.work() == ["first 1", "second 1"]
    assert loop.instance.state == "succeeded"


def test_all_rounds_run_again_once_an_upstream_has():
    text = for_each(code='test "${dag.offset}" != 1', keys="after: before")
    loop = Loop(text + "  before: {type: virtual}")
    loop.work()
    loop.site.wait(seconds=5)
    loop.site.act("rerun", loop.site.instance("before", backfill=loop.run), downstream=True)
    assert len(loop.work()) == 6


def test_an_empty_list_succeeds_and_a_long_one_is_refused():
    loop = Loop(for_each(items="[]"))
    assert (loop.work(), loop.instance.outputs) == ([], {"outputs": "0"})
    assert "The list is empty" in logs.read_all(loop.instance.attempts.get().pk)
    loop.site.publish(for_each(keys="max_rounds: 2"))
    loop.site.act("rerun", loop.instance)
    assert (loop.work(), loop.message) == ([], "There are 3 items, and 'max_rounds' allows 2.")


def do_while(most):
    return f"""
        nodes:
          loop:
            type: do_while
            repeat_while: ${{count.outputs}} < 30
            max_rounds: {most}
            collect: count.outputs
            body:
              count: {{type: assignment, language: shell, code: "echo ${{dag.loopTimes}}0"}}
              route: {{type: branch, branches: {{never: {{when: "1 == 2"}}}}}}
              rare: {{type: virtual, after: route.never}}
        """


def test_do_while_repeats_up_to_its_limit_and_goes_on_from_there():
    loop = Loop(do_while(most=2))
    assert [each for each in loop.work() if "count" in each] == ["count 0", "count 1"]
    assert loop.message.startswith("Its condition still held after 2 rounds.")
    assert (loop.instance.progress, loop.rounds) == ("round 2", ["succeeded"] * 2)
    loop.site.act("rerun", loop.instance)
    assert loop.work()[0] == "count 0"
    loop.site.publish(do_while(most=5))
    loop.site.act("rerun", loop.instance)
    assert loop.work() == ["count 2", "route 2", "repeat_while 2"]
    assert loop.instance.outputs == {"outputs": [["10"], ["20"], ["30"]]}


@pytest.mark.parametrize("ending", ["stopped", "timeout"])
def test_a_stop_or_a_timeout_ends_the_rounds_first(ending):
    loop = Loop(for_each(keys="timeout: 10s"))
    loop.begin()
    site = loop.site
    claim = site.start(site.admitted()[0])
    site.act("stop", loop.instance) if ending == "stopped" else site.wait(seconds=10)
    assert loop.instance.state == "running"
    assert attempts.still_running([claim.attempt_id]) == {claim.attempt_id: True}
    site.finish(claim, "stopped")
    assert (shown(loop.instance), site.admitted()) == (f"failed:{ending}", [])
    site.act("rerun", loop.instance)
    assert len(loop.work()) == 6


def test_a_round_that_a_stopped_rerun_never_reached_is_not_taken_as_done():
    loop = Loop(for_each())
    loop.work()
    loop.site.act("rerun", loop.instance)
    loop.begin()
    loop.site.act("stop", loop.instance)
    loop.site.act("rerun", loop.instance)
    assert len(loop.work()) == 6


def test_a_loop_outlives_its_worker_and_keeps_its_cycle_to_itself():
    loop = Loop(for_each())
    site = loop.site
    claim = site.start(loop.instance)
    for _ in range(2):
        attempts.finish([attempts.Result(claim.attempt_id, Outcome(items=["a"]))], site.now)
    attempts.renew([claim.attempt_id], site.now)
    recover_attempts(site.now, all_of_them=True)
    site.wait(minutes=5)
    other = site.backfill(loop.workflow, "2026-03-01")
    assert (loop.rounds, site.instance("loop", backfill=other).wait) == (["running"], "slot")
    site.work()
    assert (loop.instance.state, loop.instance.attempt_count) == ("succeeded", 1)


def test_rounds_are_purged_with_their_loop():
    loop = Loop(for_each())
    loop.work()
    loop.site.workspace.keep_instances_days = 3
    loop.site.workspace.save()
    assert retention.purge(loop.site.now + timedelta(days=9))
    assert (Instance.with_rounds.count(), Round.objects.count(), Attempt.objects.count()) == (
        0,
        0,
        0,
    )
