"""Edges that may be published, but that seldom do what their author meant."""

from collections.abc import Iterator
from datetime import date
from functools import cached_property
from zoneinfo import ZoneInfo

from orchestration.rules.binding import Binder
from orchestration.rules.fixes import previous_cycle_fix, reference_fix, window_fix
from orchestration.rules.graph import GraphNode, reachable
from orchestration.rules.pairing import whatever_the_validity
from orchestration.rules.schedule_words import sentence
from orchestration.rules.schedules import off_days_among
from orchestration.spec.problems import Fix, Path, Problem

_LATE = "23:00"


class EdgeWarnings:
    def __init__(self, binder: Binder, today: date) -> None:
        self.binder = binder
        self.graph = binder.graph
        self.today = today

    def problems(self) -> Iterator[tuple[str, Problem]]:
        """Each with the key of its workflow."""
        for key, workflow_key in self.binder.owners.items():
            node = self.graph[key]
            found = [*self._dry_for_ever(node), *self._inputs(node)]
            for upstream in map(self.graph.__getitem__, self.graph.parents(key)):
                if self.binder.surroundings.sees(upstream):
                    path = self.binder.places[key, upstream.key]
                    if upstream.key in node.definition.windows:
                        found += self._misses_last_day(node, upstream, path)
                    else:
                        found += self._starts_late(node, upstream, path)
                        found += self._always_off(node, upstream, path)
                    found += self._both_kinds(node, upstream)
            yield from ((workflow_key, problem) for problem in found)

    def _spreads_to(self, key: str) -> list[str]:
        return [
            child for child in self.graph.children(key) if self.graph[child].spec.type != "merge"
        ]

    @cached_property
    def _under_a_branch(self) -> set[str]:
        on_a_branch = (
            key
            for key, node in self.graph.items()
            if any(node.definition.after.values()) and node.spec.type != "merge"
        )
        return reachable(on_a_branch, self._spreads_to)

    def _dry_for_ever(self, node: GraphNode) -> Iterator[Problem]:
        definition, graph = node.definition, self.graph
        if not node.spec.follow_upstream_dry_run or node.key not in self._under_a_branch:
            return
        # A dry run also comes back to it through the previous cycle of a node below it.
        below = reachable([node.key], self._spreads_to) if definition.previous_cycle else set()
        back = [graph[key].name for key in definition.previous_cycle if key in below]
        if definition.self_dependent or back:
            through = (
                "itself" if definition.self_dependent else f"the previous cycle of '{back[0]}'"
            )
            message = (
                f"This node depends on {through} under a branch, so it stays a dry run for ever "
                "after its branch is first not chosen. Set 'follow_upstream_dry_run: false'."
            )
            path = ("nodes", node.name, "follow_upstream_dry_run")
            fix = Fix.setting("Do not follow dry runs", path[:2], follow_upstream_dry_run=False)
            yield Problem("dry_for_ever", message, path, "warning", fix=fix)

    def _starts_late(self, node: GraphNode, upstream: GraphNode, path: Path) -> Iterator[Problem]:
        if node.schedule.sub_daily or node.manual or node.schedule.at >= _LATE:
            return
        if not upstream.schedule.sub_daily or upstream.definition.self_dependent:
            return
        times = whatever_the_validity(upstream, self.today)
        last = f"{times[-1].astimezone(ZoneInfo(upstream.timezone)):%H:%M}" if times else ""
        if last >= _LATE:
            inputs = [n for n, (key, _) in node.definition.inputs.items() if key == upstream.key]
            first = f"remove the input '{inputs[0]}', which needs today's, and " if inputs else ""
            message = (
                f"This cannot start before {last}, although it is due at {node.schedule.at}: it "
                f"waits for all of today's instances of '{upstream.label}'. "
                f"To wait for yesterday's, {first}depend on that node's previous cycle instead."
            )
            fix = None if inputs else previous_cycle_fix("Wait for yesterday's", node.spec, path)
            yield Problem("starts_late", message, path, "warning", fix=fix)

    def _always_off(self, node: GraphNode, upstream: GraphNode, path: Path) -> Iterator[Problem]:
        if not node.manual and off_days_among(node.schedule, upstream.schedule) == "all":
            message = (
                f"Whenever this runs, '{upstream.label}' is on an off day, so this never waits for "
                f"a real run of it. Its schedule: {sentence(upstream.schedule)}. "
                "A window can wait for its latest run instead."
            )
            fix = window_fix("Wait for its latest run", node.spec, path, over="latest_run")
            yield Problem("upstream_always_off", message, path, "warning", fix=fix)

    def _misses_last_day(
        self, node: GraphNode, upstream: GraphNode, path: Path
    ) -> Iterator[Problem]:
        window = node.definition.windows[upstream.key]
        unsaid = "dates" not in window.model_fields_set
        if window.over == "previous_month" and upstream.schedule.cycle == "day" and unsaid:
            message = (
                f"'{upstream.label}' handles the month's last day on the 1st, which this window "
                "leaves out. Count by data date, or write 'dates: scheduled' if that is meant."
            )
            fix = window_fix("Count by data date", node.spec, path, dates="data")
            yield Problem("window_misses_last_day", message, path, "warning", fix=fix)

    def _both_kinds(self, node: GraphNode, upstream: GraphNode) -> Iterator[Problem]:
        if path := self.binder.previous_places.get((node.key, upstream.key)):
            message = (
                f"This waits for both the same cycle and the previous cycle of '{upstream.label}'. "
                "If only one was meant, remove the other."
            )
            changes = reference_fix(node.spec, path, None).changes
            yield Problem(
                "both_kinds_of_edge",
                message,
                path,
                "warning",
                fix=Fix("Keep only the same cycle", changes),
            )

    def _inputs(self, node: GraphNode) -> Iterator[Problem]:
        definition = node.definition
        fallbacks = (
            node.spec.parameters,
            definition.workflow_parameters,
            self.binder.surroundings.parameters,
        )
        for name, (key, _) in definition.inputs.items():
            if key not in self.graph or any(name in parameters for parameters in fallbacks):
                continue
            if cause := self._why_dry(node, self.graph[key]):
                message = (
                    f"The input '{name}' may have no value, because its upstream {cause}. "
                    "A parameter of the same name would stand in."
                )
                path = ("nodes", node.name, "inputs", name)
                fix = Fix.setting("Add a fallback", (*path[:2], "parameters"), **{name: ""})
                yield Problem("input_may_be_dry", message, path, "warning", fix=fix)
            elif self._is_past_a_merge(node, key):
                message = (
                    f"The input '{name}' is an edge that goes round a merge. When its upstream's "
                    "branch is not chosen, this is a dry run too. "
                    "Pass the value on through the merge."
                )
                yield Problem(
                    "input_may_be_dry", message, ("nodes", node.name, "inputs", name), "warning"
                )

    def _why_dry(self, node: GraphNode, upstream: GraphNode) -> str | None:
        """Only dry runs that do not spread to the node leave it without a value."""
        if upstream.spec.mode == "dry_run":
            return "is a dry run ('mode: dry_run')"
        windowed = upstream.key in node.definition.windows
        if not windowed and off_days_among(node.schedule, upstream.schedule) != "none":
            return "is a dry run on its off days"
        if node.spec.type == "merge" and upstream.key in self._under_a_branch:
            return "is a dry run when its branch is not chosen"
        return None

    def _is_past_a_merge(self, node: GraphNode, key: str) -> bool:
        if key not in self._under_a_branch:
            return False
        others = [parent for parent in self.graph.parents(node.key) if parent != key]
        above = reachable(others, self.graph.parents)
        return key in above and not self._under_a_branch.issuperset(others)
