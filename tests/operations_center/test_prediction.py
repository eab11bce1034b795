import pytest
from hypothesis import given
from hypothesis import strategies as st

from operations_center.deadlines.prediction import Task, predict, whole_duration
from operations_center.deadlines.verdicts import forecast_of, status_of


def task(pk, seconds, after=(), state="waiting", **keys):
    keys = {"not_before": 0, "group": "default"} | keys
    return Task(pk, pk, state, durations=[seconds], upstreams=list(after), **keys)


def play(*tasks, slots=None, now=0):
    return predict({each.id: each for each in tasks}, {"default": slots} if slots else {}, now)


@pytest.mark.parametrize(("elapsed", "whole"), [(0, 12), (11.5, 13), (20, 60), (70, 99)])
def test_a_running_node_is_like_the_runs_that_lasted_longer(elapsed, whole):
    assert whole_duration([10, 11, 12, 13, 60], elapsed) == whole


def test_a_higher_priority_gets_the_slot_first():
    runs = play(task(1, 10, place_in_line=(1,)), task(2, 5, place_in_line=(0,)), slots=1)
    assert (runs[2].finish, runs[1].finish) == (5, 15)


def test_of_two_failures_the_one_with_more_work_below_it_is_the_cause():
    failed = task(1, 5, state="failed"), task(2, 5, state="failed")
    runs = play(*failed, task(3, 50, [2]), task(4, 10, [1, 3]))
    forecast = forecast_of(runs[4], runs, "at_risk", 100, 0)
    assert (forecast["cause"]["instance"], forecast["mend_by"]) == (2, 35)


def test_a_finish_that_hovers_at_the_margin_stays_at_risk():
    seen = []
    for seconds in (890, 905, 895, 902, 880, 700):
        was_late = seen[-1:] == ["at_risk"]
        seen.append(status_of(play(task(1, seconds))[1], 1000, 100, 0, was_late=was_late))
    assert seen == ["safe", "at_risk", "at_risk", "at_risk", "at_risk", "safe"]


def test_a_long_path_keeps_its_ends():
    runs = play(task(1, 1), *(task(pk, 1, [pk - 1]) for pk in range(2, 3001)))
    forecast = forecast_of(runs[3000], runs, "safe", 4000, 0)
    steps = [step["instance"] for step in forecast["path"]]
    assert (steps[0], steps[-1], len(steps) + forecast["omitted"]) == (1, 3000, 3000)


_SHAPES = st.tuples(st.integers(1, 50), st.integers(0, 80), st.sets(st.integers(1, 12), max_size=3))


@given(st.lists(_SHAPES, min_size=1, max_size=12), st.integers(1, 3))
def test_nothing_starts_early_or_waits_beside_a_free_slot(shapes, slots):
    tasks = [
        task(pk, seconds, [each for each in after if each < pk], not_before=at)
        for pk, (seconds, at, after) in enumerate(shapes, start=1)
    ]
    runs = play(*tasks, slots=slots)

    def busy(moment):
        return sum(run.start <= moment < run.finish for run in runs.values())

    for each in tasks:
        ready = max([each.not_before, *(runs[pk].finish for pk in each.upstreams)])
        run = runs[each.id]
        assert run.start >= ready
        assert run.finish == run.start + each.usual
        assert busy(run.start) <= slots
        assert all(busy(moment) == slots for moment in range(int(ready), int(run.start)))
