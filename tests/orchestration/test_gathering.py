import threading
from concurrent.futures import ThreadPoolExecutor

from orchestration.gathering import Gathering
from tests.support.jobs import eventually


def behind_a_slow_one(items):
    """Returns the calls that succeeded, and each item's future."""
    calls, began, go_on = [], threading.Event(), threading.Event()

    def work(given):
        began.set()
        go_on.wait()
        answers = [1 / item for item in given]
        calls.append(sorted(given))
        return answers

    gathering = Gathering(work)
    with ThreadPoolExecutor(len(items) + 1) as pool:
        pool.submit(gathering.submit, 1)
        began.wait()
        futures = [pool.submit(gathering.submit, item) for item in items]
        eventually(lambda: len(gathering._waiting) == len(items))
        go_on.set()
    return calls, futures


def test_those_that_waited_share_one_call_and_get_their_own_answers():
    calls, futures = behind_a_slow_one([2, 4, 5])
    assert calls == [[1], [2, 4, 5]]
    assert [each.result() for each in futures] == [0.5, 0.25, 0.2]


def test_an_error_reaches_only_the_thread_whose_item_caused_it():
    calls, (good, bad, also_good) = behind_a_slow_one([2, 0, 5])
    assert sorted(calls) == [[1], [2], [5]]
    assert (good.result(), also_good.result()) == (0.5, 0.2)
    assert isinstance(bad.exception(), ZeroDivisionError)
