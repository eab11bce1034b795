"""How well deadlines are predicted. The clock is simulated, so the machine's load has no part."""

import os
import secrets
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise
from multiprocessing import get_context
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, NamedTuple

from tidewheel.cli.startup import start_django

if TYPE_CHECKING:
    from benchmarks.nights import Course

DAYS = 30
_WARM_UP_DAYS = 5
_SEEDS = (1, 2)
_LEADS_IN_MINUTES = (180, 120, 60, 30, 10)

Table = tuple[list[str], list[list[str]]]


class _Scored(NamedTuple):
    course: "Course"
    # The baseline: it finishes at the median time of day of its last 15 finishes.
    usual_finish: float


def measure_deadlines() -> list[Table]:
    """In a process of its own, which has a store of its own."""
    with TemporaryDirectory() as folder, ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(_measure, folder).result()


def _measure(folder: str) -> list[Table]:
    key = secrets.token_urlsafe()
    os.environ.update(TIDEWHEEL_DATA_DIR=folder, TIDEWHEEL_SECRET_KEY=key)
    os.environ.update(DATABASE_URL="", REDIS_URL="")
    start_django()
    from django.core.management import call_command
    from django.db import transaction

    from benchmarks.nights import Nights

    call_command("migrate", verbosity=0)
    scored: list[_Scored] = []
    for seed in _SEEDS:
        with transaction.atomic():
            nights = Nights(seed)
            nights.replay(_WARM_UP_DAYS + DAYS)
            transaction.set_rollback(True)
        scored += _with_baseline(list(nights.courses.values()))
    errors = ["Error, median / 90th percentile", "Predicted", "Usual time of day"]
    warnings = [f"{len(scored)} deadlines in {len(_SEEDS)} × {DAYS} days", "Predicted"]
    return [
        (errors, [*_errors(scored)]),
        ([*warnings, "Unfinished at the margin"], [*_warnings([each.course for each in scored])]),
    ]


def _with_baseline(courses: list["Course"]) -> Iterator[_Scored]:
    earlier: dict[int, list[float]] = defaultdict(list)
    for course in sorted(courses, key=lambda each: each.due):
        past = earlier[course.node]
        if _WARM_UP_DAYS <= len(past) < _WARM_UP_DAYS + DAYS:
            assert course.finish, "A night did not end."
            yield _Scored(course, course.due + median(past[-15:]))
        past.append(course.finish - course.due)


def _spread(seconds: list[float]) -> str:
    return f"{median(seconds) / 60:.0f} / {quantiles(seconds, n=10)[-1] / 60:.0f} min"


def _errors(scored: list[_Scored]) -> Iterator[list[str]]:
    for lead in _LEADS_IN_MINUTES:
        ours, naive = [], []
        for course, usual in scored:
            moment = course.finish - 60 * lead
            at, _, predicted = max(each for each in course.looks if each[0] <= moment)
            ours.append(abs(predicted - course.finish))
            naive.append(abs(max(usual, at) - course.finish))
        yield [f"{lead} min before the finish", _spread(ours), _spread(naive)]


def _predicted_warning(course: "Course") -> float | None:
    return next((at for at, status, _ in course.looks if status == "at_risk"), None)


def _warning_at_the_margin(course: "Course") -> float | None:
    moment = course.due - course.margin
    return moment if course.finish > moment else None


def _warnings(courses: list["Course"]) -> Iterator[list[str]]:
    missed = [each for each in courses if each.finish > each.due]
    easy = [each for each in courses if each.finish <= each.due - each.margin]
    rows = defaultdict(list)
    for warning in (_predicted_warning, _warning_at_the_margin):
        leads = [(each.due - at) / 60 for each in missed if (at := warning(each))]
        rows[f"Warned of, of {len(missed)} missed"].append(str(len(leads)))
        rows["At least an hour ahead"].append(str(sum(lead >= 60 for lead in leads)))
        rows["How early, median / least"].append(f"{median(leads):.0f} / {min(leads):.0f} min")
        alarms = sum(warning(each) is not None for each in easy)
        rows[f"False alarms, of {len(easy)} met with their margin to spare"].append(str(alarms))
    yield from ([label, *values] for label, values in rows.items())
    failures = sum(any(":failed:" in key for key in each.alerts) for each in easy)
    yield ["Of those, for a failure that was mended in time", str(failures), ""]
    again = sum(
        sum(a[1] != "at_risk" == b[1] for a, b in pairwise(each.looks)) > 1 for each in courses
    )
    yield ["At risk, safe, and at risk again", str(again), ""]
