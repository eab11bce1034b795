"""How a deadline would fare on a previewed day, if every run took its usual time."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from orchestration.rules.deadlines import margin_of, promised_at
from orchestration.rules.graph import Graph, reachable
from orchestration.rules.outlook import Foreseen, Place, place_of

# They run no code of the user's, so they need no history.
INSTANT_TYPES = ("virtual", "merge", "branch")


def deadline_sentences(
    graph: Graph, foreseen: Mapping[Place, Foreseen], place: Place, usual: Mapping[str, timedelta]
) -> list[str]:
    """`foreseen` has upstreams first, and `usual` goes by node key."""
    node, found = graph[place[0]], foreseen[place]
    due = promised_at(node.spec, node.timezone, place[1])
    if due is None or found.dry_run or found.earliest_start is None:
        return []

    def upstreams(each: Place) -> list[Place]:
        return [*filter(foreseen.__contains__, map(place_of, foreseen[each].waits_for))]

    above = reachable([place], upstreams)
    finishes: dict[Place, datetime] = {}
    unmeasured = False
    for each in filter(above.__contains__, foreseen):
        key, start = each[0], foreseen[each].earliest_start or each[1]
        runs = not foreseen[each].dry_run and graph[key].spec.type not in INSTANT_TYPES
        unmeasured |= runs and key not in usual
        took = usual.get(key, timedelta()) if runs else timedelta()
        finishes[each] = max([start, *map(finishes.__getitem__, upstreams(each))]) + took

    def clock(moment: datetime) -> str:
        local, own = (each.astimezone(ZoneInfo(node.timezone)) for each in (moment, place[1]))
        return f"{local:%H:%M}" if local.date() == own.date() else f"{local:%Y-%m-%d %H:%M}"

    finish = finishes[place]
    verdict = "too late" if finish > due else "inside its margin"
    is_safe = finish <= due - margin_of(node.spec)
    if unmeasured and is_safe:
        outlook = "Not all that it needs has run before, so its finish cannot be predicted."
    elif unmeasured:
        outlook = f"It cannot finish before {clock(finish)}, which is {verdict}."
    else:
        outlook = f"With recent durations it finishes at about {clock(finish)}"
        outlook += "." if is_safe else f", which is {verdict}."
    return [f"It promises to finish by {clock(due)}.", outlook]
