"""What a test run of a draft would do, and what it takes from production's records."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from functools import cached_property

from orchestration.engine.backfill_forecasts import count_instances
from orchestration.engine.catalog import Catalog
from orchestration.engine.publishing import check_documents, surroundings_of
from orchestration.engine.records import Records
from orchestration.engine.store import batches
from orchestration.models import Instance, Node, Workflow
from orchestration.rules.graph import GraphNode, reachable
from orchestration.rules.pairing import newest_in, whatever_the_validity
from orchestration.rules.schedules import is_off_day, scheduled_date_of
from orchestration.rules.selection import select
from orchestration.rules.states import SPREADING, State
from orchestration.rules.uses import connections_named, has_report
from orchestration.rules.values import output_text, reads, secrets_named
from orchestration.spec.fields import suggest
from orchestration.spec.problems import Problem
from orchestration.spec.workflow import WorkflowSpec
from workspaces.models import User
from workspaces.refusals import Refusal

# They are all made in one step of the engine.
MAX_INSTANCES = 20_000


@dataclass(frozen=True)
class Request:
    data_date: date
    # Names. Without any, the whole workflow.
    nodes: Collection[str] = ()
    downstream: bool = False
    # Of a minute or hour node, only the day's first instance.
    first_only: bool = False
    parameters: Mapping[str, str] = field(default_factory=dict)
    # For upstreams that do not run: count it as having succeeded, and chosen these branches.
    decisions: Mapping[str, list[str]] = field(default_factory=dict)
    send_reports: bool = False
    # Of the workflow's repository.
    commit: str = ""


@dataclass(frozen=True)
class Running:
    name: str
    mode: str
    instance_count: int
    next_real_data_date: date | None


@dataclass(frozen=True)
class Decision:
    """An upstream that does not run, and yet decides whether a tested node does."""

    node: str
    # Those that tested nodes hang on. None, if it matters only by having been a dry run.
    branches: list[str]
    # What production chose that day; None if that is not on record.
    recorded: list[str] | None


@dataclass(frozen=True)
class MissingInput:
    node: str
    name: str
    reference: str
    # What the latest test run of its upstream gave.
    tested: str | None


@dataclass(frozen=True)
class ProductionValue:
    kind: str
    name: str


class Plan:
    def __init__(
        self,
        workflow: Workflow,
        spec: WorkflowSpec,
        request: Request,
        user: User | None,
        now: datetime,
    ) -> None:
        self.workflow, self.request = workflow, request
        self.day = scheduled_date_of(request.data_date)
        self.published = Catalog()
        surroundings = surroundings_of(workflow.workspace, user, self.published)
        surroundings = replace(surroundings, commits={spec.workflow: request.commit})
        checked = check_documents({workflow: spec}, surroundings, now)
        graph, own = checked.graph, set(checked.owners)
        self._own = own

        keys = {graph[key].name: key for key in own}
        for name in set(request.nodes) - keys.keys():
            raise Refusal(
                "unknown_node", f"There is no node '{name}'.{suggest(name, keys)}", "nodes"
            )
        named = [keys[name] for name in request.nodes]
        below = reachable(named, graph.children) & own if request.downstream else set()
        selection = select(graph, [below if named else own], named)
        running = selection.running & own
        # These keep the order. The other stand-ins are not waited for.
        self.between = (selection.running | selection.between) - running
        outside = {parent for key in running for parent in graph.parents(key)} - running
        self.running = [
            _as_normal(node) if key in named else node
            for key, node in graph.items()
            if key in running
        ]
        self.stand_ins = [
            node for key, node in graph.items() if key in self.between or key in outside
        ]
        self.held_back = {graph[key].name: cause for key, cause in selection.held_back.items()}

        names = {node.name for node in self.running}
        self.errors = [error for error in checked.errors if _concerns(error, names)]
        if sum(len(self.times(node)) for node in (*self.running, *self.stand_ins)) > MAX_INSTANCES:
            message = (
                f"A test run has at most {MAX_INSTANCES:,} instances. Test fewer nodes or times."
            )
            raise Refusal("too_many_instances", message, "nodes")
        self.records = self._find_records()

    def times(self, node: GraphNode, day: date | None = None) -> Sequence[datetime]:
        times = whatever_the_validity(node, day or self.day)
        return times[:1] if self.request.first_only and node.key in self._own else times

    def name(self, node: GraphNode) -> str:
        if node.workspace != self.workflow.workspace.name:
            return f"{node.workspace}/{node.label}"
        return node.name if node.key in self._own else node.label

    def _find_records(self) -> dict[str, dict[datetime, Instance]]:
        records = Records(self.published, self.day)
        ids = {
            (node.key, at): pk
            for node in self.stand_ins
            if node.key in self.published.by_key
            for at in self.times(node)
            if (pk := records.find(node, at))
        }
        ids |= self._records_in_windows()
        stored = {
            pk: row
            for batch in batches(ids.values())
            for pk, row in Instance.objects.in_bulk(batch).items()
        }
        found: dict[str, dict[datetime, Instance]] = {node.key: {} for node in self.stand_ins}
        for (key, at), pk in ids.items():
            found[key][at] = stored[pk]
        return found

    def _records_in_windows(self) -> Iterator[tuple[tuple[str, datetime], int]]:
        """Where there is a window on a stand-in, it holds the record of that window's newest."""
        stand_ins = {node.key: node for node in self.stand_ins}
        for node in self.running:
            for key, window in node.definition.windows.items():
                if (up := stand_ins.get(key)) is None or key not in self.published.by_key:
                    continue
                run = newest_in(window, up, node, self.day)
                if run and (pk := Records(self.published, run[0]).find(up, run[1])):
                    yield from (((key, own), pk) for own in self.times(up)[-1:])

    def _will_give(self, node: GraphNode, key: str, output: str) -> bool:
        if key in self.records:
            return any(output in record.outputs for record in self.records[key].values())
        if (window := node.definition.windows.get(key)) is None:
            return True
        # An upstream that is tested too runs only for this one day.
        up = next(each for each in self.running if each.key == key)
        run = newest_in(window, up, node, self.day)
        return is_off_day(node.schedule, self.day) or (run is not None and run[0] == self.day)

    @property
    def nodes(self) -> list[Running]:
        return [
            Running(n.name, n.spec.mode, len(self.times(n)), count_instances(n, [self.day])[2])
            for n in self.running
        ]

    @property
    def has_reports(self) -> bool:
        return any(has_report(node.spec) for node in self.running)

    @cached_property
    def production_values(self) -> list[ProductionValue]:
        """What it would take from production, for want of a development value."""
        workspace, specs = self.workflow.workspace, [node.spec for node in self.running]
        used = {
            "connection": {name for spec in specs for name in connections_named(spec)},
            "secret": {name for spec in specs for name in secrets_named(spec)},
            "parameter": {
                name
                for name in workspace.parameters.keys() - self.request.parameters.keys()
                for node in self.running
                if name not in {**node.definition.workflow_parameters, **node.spec.parameters}
                and reads(node.spec, name)
            },
        }
        connections = workspace.connections.filter(encrypted_development_url="")
        secrets = workspace.secrets.filter(encrypted_development_value="")
        lacking = {
            "connection": set(connections.values_list("name", flat=True)),
            "secret": set(secrets.values_list("name", flat=True)),
            "parameter": workspace.parameters.keys() - workspace.development_parameters.keys(),
        }
        return [
            ProductionValue(kind, name)
            for kind in used
            for name in sorted(lacking[kind] & used[kind])
        ]

    @property
    def decisions(self) -> Iterator[Decision]:
        hung_on: dict[str, set[str]] = {}
        for node in self.running:
            if node.spec.type != "merge":
                for key, branches in node.definition.after.items():
                    hung_on.setdefault(key, set()).update(branches)
        for node in self.stand_ins:
            records = self.records[node.key].values()
            branches = [name for name in node.spec.branches if name in hung_on.get(node.key, ())]
            was_dry = any(record.reason in SPREADING for record in records)
            if branches or (was_dry and node.key in hung_on):
                chosen = {name for record in records for name in record.branches or ()}
                yield Decision(self.name(node), branches, sorted(chosen) if records else None)

    @property
    def missing_inputs(self) -> Iterator[MissingInput]:
        """Inputs that will have no value unless one is given for the run."""
        for node in self.running:
            definition = node.definition
            parameters = (
                self.workflow.workspace.parameters,
                definition.workflow_parameters,
                node.spec.parameters,
            )
            for name, (key, output) in definition.inputs.items():
                if any(name in each for each in parameters):
                    continue
                if not self._will_give(node, key, output):
                    tested = self._tested(key, output)
                    yield MissingInput(node.name, name, node.spec.inputs[name], tested)

    def _tested(self, key: str, output: str) -> str | None:
        nodes = Node.objects.filter(workflow=self.workflow, key=key, test_run__gt=0)
        runs = Instance.objects.filter(node__in=nodes, state=State.SUCCEEDED, left_out=False)
        outputs = runs.order_by("finished_at", "id").values_list("outputs", flat=True).last()
        return output_text(outputs[output]) if outputs and output in outputs else None


def _as_normal(node: GraphNode) -> GraphNode:
    """A node is often frozen while it is being mended, so one that is tested by name runs."""
    spec = node.spec.model_copy(update={"mode": "normal"})
    return replace(node, definition=node.definition.model_copy(update={"spec": spec}))


def _concerns(error: Problem, names: Collection[str]) -> bool:
    """Other nodes may be half finished, and what would break production is no harm to a test."""
    if error.code in ("has_dependants", "breaks_dependant"):
        return False
    return error.code == "circle" or error.path[:1] != ("nodes",) or error.path[1] in names
