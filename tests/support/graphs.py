"""Checked graphs for tests of the rules, and random ones for their properties."""

from datetime import date

from hypothesis import strategies as st

from orchestration.rules.binding import Surroundings
from orchestration.rules.checks import check
from orchestration.spec.validation import validate

# In 2026 Berlin's clocks go forward on 29 March and back on 25 October.
ZONES = ["UTC", "Europe/Berlin", "Asia/Kolkata", "America/Santiago", "Australia/Lord_Howe"]
DAYS = [date(2026, 3, 4), date(2026, 3, 29), date(2026, 3, 30), date(2026, 10, 25)]


def workflow(nodes, **keys):
    return validate(
        {"format": 1, "workflow": "w", "defaults": {"type": "virtual"}, "nodes": nodes, **keys}
    )


def checked(*workflows):
    drafts = {each.workflow: each for each in workflows}
    return check(drafts, Surroundings(files_only=True), date(2026, 3, 4))


def _some(values, most):
    return st.lists(st.sampled_from(values), min_size=1, max_size=most, unique=True)


_at = st.sampled_from(["00:00", "02:30", "09:15", "23:30"])
schedules = st.one_of(
    st.fixed_dictionaries(
        {
            "cycle": st.just("minute"),
            "every": st.sampled_from([20, 30, 45]),
            "minute": st.sampled_from([0, 7]),
            "hours": _some([0, 1, 2, 3, 23], 2),
        }
    ),
    st.fixed_dictionaries(
        {
            "cycle": st.just("hour"),
            "minute": st.sampled_from([0, 30]),
            "hours": _some([0, 1, 2, 3, 12, 23], 3),
        }
    ),
    st.fixed_dictionaries({"cycle": st.just("day"), "at": _at}),
    st.fixed_dictionaries({"cycle": st.just("week"), "days": _some(["wed", "sun"], 2), "at": _at}),
    st.fixed_dictionaries({"cycle": st.just("month"), "days": _some([4, "last"], 2), "at": _at}),
)


@st.composite
def workflows(draw, most=5):
    """Same-cycle edges make no circle of nodes; previous-cycle edges may make one of instances."""
    names = [f"n{index}" for index in range(draw(st.integers(2, most)))]
    nodes = {}
    for index, name in enumerate(names):
        nodes[name] = {
            "schedule": draw(schedules),
            "after": draw(st.lists(st.sampled_from(names[:index]), max_size=2)) if index else [],
            "previous_cycle": {
                "self": draw(st.booleans()),
                "children": draw(st.booleans()),
                "nodes": draw(st.lists(st.sampled_from(names), max_size=1)),
            },
        }
    return workflow(nodes, timezone=draw(st.sampled_from(ZONES)))
