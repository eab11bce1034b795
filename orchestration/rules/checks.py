"""The checks that publishing makes. The editor and `tidewheel check` make the same."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date

from orchestration.rules import calendars
from orchestration.rules.alert_checks import alert_problems
from orchestration.rules.binding import Binder, Surroundings
from orchestration.rules.connection_checks import connection_problems
from orchestration.rules.deadline_checks import deadline_problems
from orchestration.rules.edge_checks import EdgeChecks
from orchestration.rules.edge_warnings import EdgeWarnings
from orchestration.rules.graph import Graph
from orchestration.rules.loop_checks import body_as_workflow, in_a_loops_words, loop_problems
from orchestration.rules.node_checks import node_problems
from orchestration.rules.schedule_checks import calendar_problems, schedule_problems
from orchestration.rules.type_checks import REQUIREMENTS_FILE
from orchestration.rules.uses import Use
from orchestration.rules.value_checks import parameter_problems, value_problems
from orchestration.rules.values import secrets_named
from orchestration.spec.node import LOOPS, NodeSettings, NodeSpec
from orchestration.spec.problems import Problem, errors
from orchestration.spec.workflow import WorkflowSpec


@dataclass(frozen=True)
class Checked:
    # Every node that would be published afterwards, in these workflows and in others.
    graph: Graph
    # The key of the workflow that each checked node belongs to.
    owners: dict[str, str]
    problems: dict[str, list[Problem]]
    # See `Binder.bindings`.
    bindings: dict[str, dict[str, str]]

    @property
    def errors(self) -> list[Problem]:
        return [error for found in self.problems.values() for error in errors(found)]


def check(drafts: Mapping[str, WorkflowSpec], surroundings: Surroundings, today: date) -> Checked:
    """Check documents, by workflow key, that would be published together."""
    binder = Binder(drafts, surroundings)
    problems = binder.problems
    for key, workflow in drafts.items():
        problems[key] += _workflow_problems(workflow, surroundings, today)
    edges = EdgeChecks(binder, {workflow.workflow: key for key, workflow in drafts.items()})
    for key, problem in (*edges.problems(today), *EdgeWarnings(binder, today).problems()):
        problems[key].append(problem)
    return Checked(binder.graph, binder.owners, problems, binder.bindings)


def _under(prefix: tuple[str, ...], problems: Iterable[Problem]) -> Iterator[Problem]:
    return (problem.under(*prefix) for problem in problems)


def _workflow_problems(
    workflow: WorkflowSpec, surroundings: Surroundings, today: date
) -> Iterator[Problem]:
    yield from _under(("parameters",), parameter_problems(workflow.parameters))
    yield from alert_problems(workflow, surroundings)
    timezone = workflow.timezone or surroundings.timezone
    if workflow.repository:
        use = Use(("repository", "connection"), workflow.repository.connection, "git")
        yield from connection_problems([use], surroundings)

    def of_schedule(holder: WorkflowSpec | NodeSettings) -> Iterable[Problem]:
        if "schedule" in holder.model_fields_set:
            schedule = calendars.bind(holder.schedule, surroundings.calendars)
            yield from calendar_problems(schedule, surroundings, today)
            yield from schedule_problems(schedule, timezone, today)

    yield from of_schedule(workflow)
    yield from _under(("defaults",), of_schedule(workflow.defaults))
    names_by_id: dict[str, str] = {}
    for name, written in workflow.nodes.items():
        node, path = workflow.effective(name), ("nodes", name)
        if node.id and names_by_id.setdefault(node.id, name) != name:
            message = f"'{names_by_id[node.id]}' has the same id. Remove the id from the copy."
            yield Problem("repeated_id", message, (*path, "id"))
        yield from _under(path, node_problems(node, surroundings))
        yield from _under(path, of_schedule(written))
        yield from _under(path, deadline_problems(node))
        if not workflow.repository:
            yield from _under(path, _needing_a_repository(node))
        if node.type in LOOPS:
            yield from _under(path, loop_problems(node))
            yield from _under(path, _body_problems(node, name, workflow, surroundings, today))
        secrets = surroundings.secrets
        if surroundings.files_only:
            for secret in sorted(
                secrets_named(node.model_copy(update={"body": {}})).difference(secrets)
            ):
                message = (
                    f"The secret '{secret}' was not given. 'run' takes --secret {secret}=VALUE."
                )
                yield Problem("unknown_secret", message, path, "warning")
            secrets = secrets_named(node)
        found = value_problems(node, workflow.parameters, surroundings.parameters, secrets)
        yield from _under(path, found)


def _needing_a_repository(node: NodeSpec) -> Iterator[Problem]:
    message = "This is a file of the workflow's repository, but the workflow names none."
    if node.file:
        yield Problem("no_repository", message, ("file",))
    if any(map(REQUIREMENTS_FILE.fullmatch, node.requirements)):
        yield Problem("no_repository", message, ("requirements",))


def _body_problems(
    loop: NodeSpec, name: str, workflow: WorkflowSpec, surroundings: Surroundings, today: date
) -> Iterator[Problem]:
    body, around = body_as_workflow(loop, name, workflow, surroundings)
    for problem in check({name: body}, around, today).problems[name]:
        if problem.path[:1] == ("nodes",) and problem.code != "unknown_workflow":
            yield in_a_loops_words(problem, name, workflow)
