"""From a waiting instance up to the instances that nothing else holds back."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from operations_center.diagnosis import Cause, Diagnosis
from operations_center.reach import Reach
from operations_center.walks import walk
from orchestration.engine import logs
from orchestration.engine.action_rules import Verb, rerun_refusal
from orchestration.models import Attempt, Instance, Node, Wait
from orchestration.rules.states import State

_MAX_SHOWN = 10
_MAX_MENDED_AT_ONCE = 1500
_PATH_ENDS = 4
# Without the stand-ins for instances that planning has yet to make.
AWAITED = "NOT d.met AND COALESCE(d.need, '') <> 'unplanned'"
_MISSING = "missing"
# What needs a person comes before what only needs time.
_URGENCY = (State.FAILED, State.FROZEN, _MISSING, State.QUEUED, State.RUNNING, State.WAITING)


class _Link(NamedTuple):
    id: int
    downstream: int
    upstream: int | None
    node: int
    state: str | None
    wait: str | None


@dataclass(frozen=True)
class Remedy:
    action: Verb
    instances: list[int]
    dependencies: list[int] = field(default_factory=list)


@dataclass(frozen=True)
class Root:
    """Instances of one node that are at the top of a wait for the same cause."""

    why: list[Cause]
    count: int
    # How many edges lie between.
    distance: int
    # The rest is empty for a node that the user cannot see. For an upstream that has no
    # instance, this is the instance that waits for it.
    instance: Instance | None = None
    log_tail: str = ""
    # The nodes between, from the root down. None stands for those left out of a long way.
    path: list[str | None] = field(default_factory=list)
    remedy: Remedy | None = None


class RootCauses:
    def __init__(self, instance: Instance, reach: Reach, now: datetime) -> None:
        self._reach, self._now = reach, now
        starts = [instance.pk] if instance.state == State.WAITING else []
        columns = "d.id, d.downstream_id, d.upstream_id, d.upstream_node_id, u.state, u.wait"
        above = defaultdict(list)
        for row in sorted(walk(starts, "up", "u.state = 'waiting'", columns, AWAITED)):
            above[row[1]].append(_Link(*row))

        # Breadth first, so that each instance is reached by its shortest way.
        self._reached_by: dict[int, _Link] = {}
        groups: dict[tuple[str, int, str | None], list[_Link]] = defaultdict(list)
        level = list(starts)
        for pk in level:
            for link in above[pk]:
                if link.upstream is None:
                    groups[_MISSING, link.node, None].append(link)
                elif link.upstream not in self._reached_by:
                    self._reached_by[link.upstream] = link
                    if link.upstream in above:
                        level.append(link.upstream)
                    else:
                        groups[str(link.state), link.node, link.wait].append(link)
        ranked = sorted(groups, key=lambda key: _URGENCY.index(key[0]))
        self.count = len(ranked)
        self.roots = [self._root(groups[key]) for key in ranked[:_MAX_SHOWN]]

    def _root(self, links: list[_Link]) -> Root:
        missing = links[0].upstream is None
        ids = list(dict.fromkeys(link.upstream or link.downstream for link in links))
        found = Instance.with_rounds.filter(pk__in=ids[:_MAX_MENDED_AT_ONCE]).defer("outputs")
        instance = found.select_related("node__workflow").order_by("scheduled_at", "id").first()
        way = self._way_down(instance.pk) if instance else []
        if instance is None or instance.workspace_id not in self._reach.visible:
            state = links[0].state or State.WAITING
            words = "has failed" if state == State.FAILED else f"is {state}"
            if instance and self._reach.knows(instance):
                message = f"It {words}. Its workspace shares only its state, so ask its owner."
                return Root([Cause("shared", message)], len(ids), len(way), instance)
            message = f"A node of a workspace that you cannot see {words}."
            return Root([Cause("hidden", message)], len(ids), len(way))

        causes = Diagnosis(instance, self._reach, self._now).causes()
        if missing:
            causes = [cause for cause in causes if cause.code == "upstream_missing"]
        remedy = None
        if instance.workspace_id in self._reach.operable and (
            verb := remedy_for(instance, missing=missing)
        ):
            released = [link.id for link in links[:_MAX_MENDED_AT_ONCE]] if missing else []
            remedy = Remedy(verb, ids[:_MAX_MENDED_AT_ONCE], released)
        attempt = (
            instance.attempts.exclude(state=State.QUEUED).order_by("number").only("message").last()
        )
        return Root(
            why=causes,
            count=len(ids),
            distance=len(way),
            instance=instance,
            log_tail=_tail(attempt) if attempt else "",
            path=self._names([link.node for link in way[1:]]),
            remedy=remedy,
        )

    def _way_down(self, pk: int) -> list[_Link]:
        way = []
        while link := self._reached_by.get(pk):
            way.append(link)
            pk = link.downstream
        return way

    def _names(self, node_ids: list[int]) -> list[str | None]:
        ids: list[int | None] = list(dict.fromkeys(node_ids))
        if len(ids) > 2 * _PATH_ENDS + 1:
            ids = [*ids[:_PATH_ENDS], None, *ids[-_PATH_ENDS:]]
        nodes = Node.objects.filter(pk__in=filter(None, ids)).select_related("workflow")
        named = {
            n.pk: n.label for n in nodes if self._reach.may_name(n.workflow.workspace_id, n.pk)
        }
        return [named.get(pk or 0) for pk in ids]


def _tail(attempt: Attempt) -> str:
    """A failed attempt's log ends with its message, which the answer has already."""
    return logs.read_tail(attempt.pk).removesuffix(attempt.message).rstrip()


def remedy_for(instance: Instance, *, missing: bool = False) -> Verb | None:
    if missing:
        return Verb.RELEASE
    if instance.state == State.FAILED:
        return Verb.MARK_SUCCEEDED if rerun_refusal(instance) else Verb.RERUN
    if instance.state == State.FROZEN:
        return Verb.UNFREEZE
    if instance.wait in (Wait.RETRY, Wait.LOOK, Wait.TIME):
        return Verb.RELEASE_CLOCK
    return Verb.SET_PRIORITY if instance.wait == Wait.SLOT else None
