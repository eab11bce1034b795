"""Values on their way through the store, from one instance to the next."""

import pytest

from orchestration.engine import logs

pytestmark = pytest.mark.django_db


def log(instance):
    return logs.read_all(instance.attempts.latest("number").pk)


def test_a_name_resolves_from_the_run_down_to_the_workspace(site):
    site.workspace.parameters = dict.fromkeys("abcde", "workspace")
    site.workspace.save()
    workflow = site.publish(
        """
        schedule: {cycle: manual}
        parameters: {a: workflow, b: workflow, c: workflow, d: workflow}
        nodes:
          up: {type: assignment, language: shell, code: echo input}
          down:
            type: shell
            parameters: {a: node, b: node, c: node}
            inputs: {a: up.outputs, b: up.outputs}
            code: echo ${a} ${b} ${c} ${d} ${e}
        """
    )
    backfill = site.backfill(workflow, "2026-01-01", parameters={"a": "run"})
    site.work()
    assert log(site.instance("down", backfill=backfill)) == "run input node workflow workspace\n"


def test_parameters_keep_their_order_in_the_store(site):
    site.publish("nodes: {a: {type: shell, parameters: {zz: 1, a: 2, m: 3}, code: echo $1$2$3}}")
    site.work()
    assert log(site.instance("a")) == "123\n"


def test_an_input_takes_the_latest_instance_waited_for(site):
    site.publish(
        """
        timezone: Asia/Shanghai
        nodes:
          up: {type: virtual, schedule: {cycle: hour, hours: [9, 10]}, outputs: {at: "${cyctime}"}}
          down: {type: shell, schedule: {cycle: day, at: "9:00"}, inputs: {at: up.at}, code: "echo ${at}"}
        """  # noqa: E501
    )
    site.move_to("03:00")
    early = site.start(site.instance("up", "09:00"))
    site.work()
    site.execute(early)
    site.work()
    assert log(site.instance("down")) == "20260304100000\n"


def test_an_input_from_a_dry_run_falls_back_to_a_parameter_or_fails(site):
    site.publish(
        """
        defaults: {type: shell, code: "echo ${x}"}
        nodes:
          up: {type: assignment, language: shell, code: echo 1, mode: dry_run}
          falls_back: {inputs: {x: up.outputs}, parameters: {x: spare}}
          fails: {inputs: {x: up.outputs}}
        """
    )
    site.work()
    assert (log(site.instance("falls_back")), site.states("fails")) == ("spare\n", ["failed:error"])
    assert "'up' was a dry run (configured)" in log(site.instance("fails"))


def test_bytes_that_are_not_text_break_nothing(site):
    site.publish(r"""nodes: {a: {type: assignment, language: shell, code: 'printf "a\0b\377c"'}}""")
    site.work()
    instance = site.instance("a")
    assert (instance.state, log(instance).rstrip()) == ("succeeded", "a\ufffdb\ufffdc")
    assert instance.outputs == {"outputs": "a\ufffdb\ufffdc"}
