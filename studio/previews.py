"""What a draft would do on one date, from the engine's own rules. Nothing is stored or run."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from graphlib import CycleError
from itertools import groupby
from typing import Any
from zoneinfo import ZoneInfo

from django.apps import apps

from orchestration.engine.catalog import Catalog
from orchestration.engine.durations import typical_durations
from orchestration.engine.publishing import check_documents, surroundings_of
from orchestration.models import Instance
from orchestration.rules import conditions, schedule_words, schedules
from orchestration.rules.alert_words import alert_sentences
from orchestration.rules.deadline_outlook import deadline_sentences
from orchestration.rules.graph import Edge, GraphNode
from orchestration.rules.node_words import sentences
from orchestration.rules.outlook import Foreseen, outlook
from orchestration.rules.pairing import Rule, by_the_clock, whatever_the_validity
from orchestration.rules.pairing_words import MERGE_WORDS, explain
from orchestration.rules.states import Reason
from orchestration.rules.time_expressions import ExpressionError, built_ins, expand
from orchestration.rules.values import Scope, reads
from orchestration.rules.windows import BySchedule, in_window
from orchestration.spec.alerts import AlertRule
from studio.actions import read_document
from studio.models import Draft
from workspaces.models import User
from workspaces.refusals import Refusal


@dataclass(frozen=True)
class Moment:
    scheduled_at: str
    dry_run: Reason | None
    earliest_start: str | None
    chosen: Collection[str] | None
    only_if: list[str]


@dataclass(frozen=True)
class Row:
    name: str
    type: str | None
    # An upstream in another workflow.
    external: bool
    frozen: bool
    summary: str
    branches: list[str]
    instances: list[Moment]


@dataclass(frozen=True)
class Waits:
    node: str
    previous_cycle: bool
    branches: list[str]
    rule: str
    explanation: str
    times: list[str]
    # In a window: the times at which the upstream did not exist, or will not.
    left_out: Sequence[str] = ()


@dataclass(frozen=True)
class Value:
    name: str
    value: str
    source: str


@dataclass(frozen=True)
class Detail(Moment):
    waits_for: list[Waits]
    values: list[Value]
    does: Sequence[str] = ()


def _alert_rules(workspace_id: int) -> list[AlertRule]:
    """By the model's name, since its package lies above this one."""
    rules = apps.get_model("operations_center.WorkspaceRule").objects
    return [each.rule for each in rules.filter(workspace=workspace_id)]


class Preview:
    def __init__(
        self,
        draft: Draft,
        user: User,
        now: datetime,
        document: Any,
        data_date: date,
        choices: Mapping[str, list[str]],
    ) -> None:
        self._now = now
        self._alert_rules = _alert_rules(draft.workflow.workspace_id)
        spec, _ = read_document(draft, document)
        self._published = Catalog()
        self._around = surroundings_of(draft.workflow.workspace, user, self._published)
        checked = check_documents({draft.workflow: spec}, self._around, now)
        graph, self._own = checked.graph, checked.owners
        outside = {edge.upstream.key for key in self._own for edge in graph.edges_into(key)}
        shown = [*sorted(outside - self._own.keys()), *self._own]
        self._nodes = {self._name(graph[key]): graph[key] for key in shown}

        self.timezone = spec.timezone or self._around.timezone
        self.scheduled_date = day = schedules.scheduled_date_of(data_date)
        self.starts_at, self.ends_at = (
            datetime.combine(each, time(), ZoneInfo(self.timezone)).isoformat()
            for each in (day, day + schedules.DAY)
        )
        self._graph = graph
        self._choices = {
            node.key: choices[name] for name, node in self._nodes.items() if name in choices
        }
        try:
            self._foreseen = outlook(graph, self._own, day, self._choose)
        except CycleError:
            circle = next((e.message for e in checked.errors if e.code == "circle"), "")
            raise Refusal(
                "circle", circle or "On this date, instances would wait in a circle."
            ) from None
        except ValueError as error:
            raise Refusal("too_many_instances", str(error)) from None

    def _choose(self, node: GraphNode, at: datetime) -> Collection[str] | None:
        """A what-if, or else what the conditions give if they read no upstream's output."""
        if node.key in self._choices or node.workspace != self._around.workspace:
            return self._choices.get(node.key)
        outer = {**self._around.parameters, **node.definition.workflow_parameters}
        parameters = outer | node.spec.parameters
        try:
            scope = Scope.build(
                at.astimezone(ZoneInfo(node.timezone)),
                "scheduled",
                given={},
                inputs={},
                missing_inputs=node.spec.inputs,
                parameters={n: v for n, v in parameters.items() if n not in node.spec.inputs},
            )
        except ExpressionError:
            return None
        verdicts = conditions.decide(node.spec.branches, scope)
        known = not any(verdict.error for verdict in verdicts)
        return [verdict.branch for verdict in verdicts if verdict.holds] if known else None

    def _name(self, node: GraphNode) -> str:
        if node.workspace != self._around.workspace:
            return f"{node.workspace}/{node.label}"
        return node.name if node.key in self._own else node.label

    def _iso(self, moment: datetime) -> str:
        return schedules.local_iso(moment, self.timezone)

    def _moment(self, at: datetime, found: Foreseen) -> Moment:
        start = found.earliest_start
        only_if = sorted(
            f"{self._name(node)}.{branch}" if self._around.sees(node) else "another workspace"
            for key, branch in found.only_if
            for node in [self._graph[key]]
        )
        return Moment(
            self._iso(at), found.dry_run, self._iso(start) if start else None, found.chosen, only_if
        )

    @property
    def nodes(self) -> list[Row]:
        """In the order in which they could start."""
        instances = defaultdict(list)
        order: dict[str, tuple[datetime, int]] = {}
        never = datetime.max.replace(tzinfo=UTC)
        for number, ((key, at), found) in enumerate(self._foreseen.items()):
            instances[key].append((at, found))
            order[key] = min(
                order.get(key, (never, number)), (found.earliest_start or never, number)
            )
        return [
            Row(
                name=name,
                type=node.spec.type,
                external=node.key not in self._own,
                frozen=node.spec.mode == "frozen",
                summary=schedule_words.summary(node.schedule),
                branches=list(node.spec.branches),
                instances=[
                    self._moment(*each)
                    for each in sorted(instances[node.key], key=lambda each: each[0])
                ],
            )
            for name, node in sorted(
                self._nodes.items(),
                key=lambda item: (
                    item[1].key in self._own,
                    order.get(item[1].key, (never, len(self._foreseen))),
                ),
            )
        ]

    def detail(self, name: str, at: datetime) -> Detail:
        node, at = self._nodes.get(name), at.astimezone(UTC)
        if node is None or node.key not in self._own or (node.key, at) not in self._foreseen:
            raise Refusal(
                "unknown_instance", f"The draft has no instance of '{name}' at that time."
            )
        found = self._foreseen[node.key, at]
        waits = [
            Waits(
                node=self._name(edge.upstream),
                previous_cycle=edge.previous_cycle,
                branches=list(edge.branches),
                rule=rule,
                explanation=explain(rule, self._name(edge.upstream)),
                times=[self._iso(wait.scheduled_at) for wait in group if wait.scheduled_at],
            )
            for (edge, rule), group in groupby(found.waits_for, lambda wait: (wait.edge, wait.rule))
            if not edge.window
        ]
        if not schedules.is_off_day(node.schedule, self.scheduled_date):
            edges = self._graph.edges_into(node.key)
            waits += [self._window(node, at, edge) for edge in edges if edge.window]
        values = self._values(node, at.astimezone(ZoneInfo(node.timezone)))
        known = {each.name: each.value for each in values if each.source not in ("input", "error")}
        does = [
            *sentences(node.spec, known),
            *filter(None, [MERGE_WORDS.get(str(node.spec.continue_when))]),
        ]
        if not found.dry_run:
            does += [*self._deadline(node, at), *alert_sentences(node.spec, self._alert_rules)]
        if off_day := schedule_words.calendar_words(node.schedule, self.scheduled_date):
            does = [f"Nothing: {self.scheduled_date} is {off_day}."]
        return Detail(**vars(self._moment(at, found)), waits_for=waits, values=values, does=does)

    def _deadline(self, node: GraphNode, at: datetime) -> list[str]:
        if not node.spec.deadline:
            return []
        keys = {key for key, _ in self._foreseen}
        ids = {each.id: key for key, each in self._published.by_key.items() if key in keys}
        usual = {ids[pk]: took for pk, took in typical_durations(ids).items()}
        return deadline_sentences(self._graph, self._foreseen, (node.key, at), usual)

    def _window(self, node: GraphNode, at: datetime, edge: Edge) -> Waits:
        """Here alone, the past counts as it really was."""
        assert edge.window
        up, day, name = edge.upstream, self.scheduled_date, self._name(edge.upstream)
        possible, planned = (
            [then for _, then in in_window(edge.window, up, node, day, at, BySchedule(times))]
            for times in (whatever_the_validity, by_the_clock)
        )
        made = Instance.objects.filter(node__key=up.key, node__test_run=0, backfill=None)
        if planned:
            first, last = (schedules.local_date(t, up.timezone) for t in (planned[0], planned[-1]))
            made = made.filter(data_date__range=(first - schedules.DAY, last))
        existed = {*made.values_list("data_date", flat=True).distinct()} if planned else set()
        today = schedules.local_date(self._now, up.timezone)
        counted = [
            then
            for then in planned
            for its_day in [schedules.local_date(then, up.timezone)]
            if its_day >= today or schedules.data_date_of(its_day) in existed
        ]
        is_stuck = not counted and edge.window.if_empty == "wait"
        rule = Rule.EMPTY_WINDOW if is_stuck else Rule.WINDOW
        return Waits(
            node=name,
            previous_cycle=False,
            branches=list(edge.branches),
            rule=rule,
            explanation=explain(rule, name, edge.window),
            times=[*map(self._iso, counted)],
            left_out=[*map(self._iso, sorted({*possible} - {*counted}))],
        )

    def _values(self, node: GraphNode, at: datetime) -> list[Value]:
        """Its own, and those from further out that it reads."""
        values = {
            name: Value(name, text, "built_in") for name, text in built_ins(at, "scheduled").items()
        }
        for source, parameters in [
            ("workspace", self._around.parameters),
            ("workflow", node.definition.workflow_parameters),
            ("node", node.spec.parameters),
        ]:
            for name, text in parameters.items():
                try:
                    values[name] = Value(name, expand(text, at), source)
                except ExpressionError as error:
                    values[name] = Value(name, str(error), "error")
        values |= {name: Value(name, text, "input") for name, text in node.spec.inputs.items()}
        return [value for name, value in values.items() if reads(node.spec, name)]
