"""Problems that lie between nodes, also those that a draft makes for published dependants."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from zoneinfo import ZoneInfo

from orchestration.rules.binding import Binder
from orchestration.rules.circles import instance_circle, node_circle
from orchestration.rules.fixes import member_fix, window_fix
from orchestration.rules.graph import GraphNode
from orchestration.rules.pairing import whatever_the_validity
from orchestration.rules.windows import most_days
from orchestration.spec.fields import nearest, suggest
from orchestration.spec.limits import MAX_WINDOW_WAITS
from orchestration.spec.problems import Path, Problem
from orchestration.spec.windows import Window

# A problem, and the key of the workflow that it is reported in.
Found = tuple[str, Problem]

_MAX_NAMED_IN_CIRCLE = 20


def _most_waits(node: GraphNode, upstream: GraphNode, window: Window, today: date) -> int:
    own, theirs = (len(whatever_the_validity(each, today)) for each in (node, upstream))
    return own * (1 if window.over == "latest_run" else theirs * most_days(window))


class EdgeChecks:
    def __init__(self, binder: Binder, workflow_keys: dict[str, str]) -> None:
        self.binder = binder
        self.graph = binder.graph
        self.workflow_keys = workflow_keys

    def problems(self, today: date) -> Iterator[Found]:
        for node in self.graph.values():
            for key in dict.fromkeys([*node.definition.after, *node.definition.previous_cycle]):
                if key not in self.graph:
                    yield self._removed(node, self.binder.surroundings.published[key])
                elif node.key in self.binder.owners or key in self.binder.owners:
                    yield from self._edge(node, self.graph[key], today)
        yield from self._circles(today)

    def _name(self, node: GraphNode) -> str:
        seen = self.binder.surroundings.sees(node)
        return f"'{node.label}'" if seen else "a node of another workspace"

    def _removed(self, node: GraphNode, removed: GraphNode) -> Found:
        message = (
            f"The node '{removed.name}' cannot be removed while {self._name(node)} depends on it."
        )
        return self.workflow_keys[removed.workflow], Problem("has_dependants", message, ("nodes",))

    def _at(
        self,
        node: GraphNode,
        upstream: GraphNode,
        code: str,
        message: str,
        member: str = "",
        meant: str | None = None,
    ) -> Found:
        """At the reference if its node is being published, and otherwise at its target."""
        owners = self.binder.owners
        if node.key in owners:
            path: Path = self.binder.places.get(
                (node.key, f"{upstream.key}.{member}" if member else upstream.key),
                ("nodes", node.name, "previous_cycle"),
            )
            # Removing the edge mends any of these, but is offered only for want of better.
            fix = member_fix(node.spec, path, meant) if len(path) > 3 else None
            return owners[node.key], Problem(code, message, path, fix=fix)
        message = f"This would break {self._name(node)}, which depends on it. {message}"
        return owners[upstream.key], Problem("breaks_dependant", message, ("nodes", upstream.name))

    def _edge(self, node: GraphNode, upstream: GraphNode, today: date) -> Iterator[Found]:
        name = self._name(upstream)
        window = node.definition.windows.get(upstream.key)
        if node.timezone != upstream.timezone:
            yield from self._across_zones(node, upstream)
        if window and (count := _most_waits(node, upstream, window, today)) > MAX_WINDOW_WAITS:
            message = (
                f"A day's instances would wait for up to {count:,} of {name} through this window, "
                f"and the limit is {MAX_WINDOW_WAITS:,}. Put a daily node between the two."
            )
            yield self._at(node, upstream, "window_too_large", message)
        if upstream.manual and not node.manual:
            message = f"A scheduled node cannot depend on {name}, which is manual."
            yield self._at(node, upstream, "manual_upstream", message)

        branches = node.definition.after.get(upstream.key, [])
        for branch in branches:
            if branch not in upstream.spec.branches:
                hint = suggest(branch, upstream.spec.branches)
                message = f"{name} has no branch '{branch}'.{hint}"
                meant = nearest(branch, upstream.spec.branches)
                yield self._at(node, upstream, "unknown_branch", message, branch, meant)
        if len(branches) > 1 and node.spec.type != "merge":
            message = f"Only a merge node may hang on two branches of {name}. Put one in between."
            yield self._at(node, upstream, "several_branches", message, branches[1])

        outputs = upstream.spec.output_names
        for key, output in node.definition.inputs.values():
            if key == upstream.key and output not in outputs:
                hint = f"It has {', '.join(outputs)}." if outputs else "Declare it in 'outputs'."
                message = f"{name} has no output '{output}'. {hint}"
                meant = outputs[0] if len(outputs) == 1 else nearest(output, outputs)
                yield self._at(node, upstream, "unknown_output", message, output, meant)

    def _across_zones(self, node: GraphNode, upstream: GraphNode) -> Iterator[Found]:
        definition = node.definition
        previous = upstream.key in definition.previous_cycle
        if upstream.key in definition.windows and not previous:
            return
        message = (
            f"An edge cannot join two time zones unless it names a window: {self._name(upstream)} "
            f"runs in {upstream.timezone}, and {self._name(node)} in {node.timezone}."
        )
        owner, problem = self._at(node, upstream, "time_zones_differ", message)
        if previous and (path := self.binder.previous_places.get((node.key, upstream.key))):
            problem = replace(problem, path=path, fix=member_fix(node.spec, path, None))
        elif node.key in self.binder.owners:
            fix = window_fix("Wait for its latest run", node.spec, problem.path, over="latest_run")
            problem = replace(problem, fix=fix)
        yield owner, problem

    def _circles(self, today: date) -> Iterator[Found]:
        graph, drafted = self.graph, set(self.binder.owners)
        keys = node_circle(graph, drafted)
        what, names = "nodes", [self._name(graph[key]) for key in keys]
        if not keys:
            instances = instance_circle(graph, drafted, today)
            what, keys = "instances", [key for key, _ in instances]
            names = [
                f"{self._name(graph[key])} at {at.astimezone(ZoneInfo(graph[key].timezone)):%H:%M}"
                for key, at in instances
            ]
        if not keys:
            return
        start = next((index for index, key in enumerate(keys) if key in drafted), None)
        if start is not None:
            keys, names = keys[start:] + keys[:start], names[start:] + names[:start]
        if len(names) > _MAX_NAMED_IN_CIRCLE:
            names[_MAX_NAMED_IN_CIRCLE - 1 : -1] = [f"{len(names) - _MAX_NAMED_IN_CIRCLE} more"]
        message = (
            f"These {what} would wait in a circle: "
            f"{names[0]} waits for {', which waits for '.join([*names[1:], names[0]])}."
        )
        if start is None:
            yield next(iter(self.workflow_keys.values())), Problem("circle", message)
        else:
            yield self._at(graph[keys[0]], graph[keys[1 % len(keys)]], "circle", message)
