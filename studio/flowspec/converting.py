"""From the files of an export to checked workflow documents and their report."""

from collections.abc import Iterable, Iterator
from datetime import date
from typing import Any

from orchestration.rules.binding import Surroundings
from orchestration.rules.checks import check
from orchestration.spec.files import InvalidFile, parse_file
from orchestration.spec.node import LOOPS, NodeSpec
from orchestration.spec.problems import InvalidDocument, Problem
from orchestration.spec.validation import validate
from orchestration.spec.workflow import FORMAT, WorkflowSpec
from orchestration.spec.writing import write_yaml
from studio.flowspec import control, timing, variables
from studio.flowspec.collecting import Collection, is_one_node
from studio.flowspec.links import Links
from studio.flowspec.model import Flow, Task
from studio.flowspec.parts import Allowance, Export
from studio.flowspec.reading import Upload, read_upload
from studio.flowspec.report import (
    Conversion,
    ConvertedNode,
    ConvertedWorkflow,
    LeftOut,
    Unreadable,
)
from studio.lineage.edges import parse_edges

_FIRST_KEYS = ("type", "description", "mode", "language", "connection")
_KEY_ORDER = list(dict.fromkeys([*_FIRST_KEYS, *NodeSpec.model_fields]))


def convert(
    files: Iterable[tuple[str, bytes]],
    surroundings: Surroundings,
    today: date,
    taken: Iterable[str] = (),
) -> Conversion:
    """`files` are names and contents. No workflow gets a name that is `taken`."""
    result, collection = Conversion(), Collection.beside(taken)
    uploads = list(_uploads(files, result))
    exports = list(_collect(uploads, collection, result))
    _translate(collection, result)
    written = {}
    for flow in collection.flows:
        text = write_yaml(_document(flow))
        try:
            written[flow] = text, parse_file(text.encode(), f"{flow.name}.yaml").spec
        except InvalidFile as error:
            _leave_out(flow, error.problems[0].problem.message, result)
    _report_leftovers(exports, list(written), result)
    for upload in uploads:
        message = "No node's script is at this path, and it is no FlowSpec export."
        result.left_out += [LeftOut(str(path), message) for path in upload.archive.unclaimed]

    specs = {flow.name: spec for flow, (_, spec) in written.items()}
    problems = check(specs, surroundings, today).problems
    parsed = parse_edges(specs, surroundings, surroundings.dialects)
    for flow, (text, spec) in written.items():
        for problem in (*problems[flow.name], *parsed[flow.name].problems):
            flow.needs_person.add(problem.message, _node_of(problem))
        result.workflows.append(_converted(flow, spec, text))
    return result


def _uploads(files: Iterable[tuple[str, bytes]], result: Conversion) -> Iterator[Upload]:
    for name, content in files:
        try:
            upload = read_upload(name, content)
        except Unreadable as error:
            result.left_out.append(LeftOut(name, str(error)))
        else:
            result.left_out += upload.left_out
            yield upload


def _collect(uploads: list[Upload], collection: Collection, result: Conversion) -> Iterator[Export]:
    exports = []
    for upload in uploads:
        allowance = Allowance()
        exports += [Export(*each, upload.archive, allowance) for each in upload.exports.items()]
    # A node's own file comes after that of the workflow or the loop that it is in.
    for export in sorted(exports, key=lambda e: e.name.count("/") + 1 if is_one_node(e) else 0):
        try:
            collection.add(export)
            yield export
        except Unreadable as error:
            result.left_out.append(LeftOut(export.name, str(error)))


def _report_leftovers(exports: list[Export], flows: list[Flow], result: Conversion) -> None:
    """What belongs to no workflow of a file is told with its first."""
    firsts = {
        part.export: flow
        for flow in reversed(flows)
        for part in (flow.part, *(task.part for task in flow.every_task()))
    }
    for export in exports:
        unheard: list[str] = []
        export.listeners[()] = (
            firsts[export].needs_person.add if export in firsts else unheard.append
        )
        export.tell_leftovers()
        result.left_out += [LeftOut(export.name, message) for message in unheard]


def _leave_out(flow: Flow, why: str, result: Conversion) -> None:
    message = f"The workflow '{flow.name}' is left out. {why}"
    result.left_out.append(LeftOut(flow.part.export.name, message))


def _translate(collection: Collection, result: Conversion) -> None:
    links = Links(collection)

    def declare(flow: Flow) -> None:
        if not flow.tasks:
            raise Unreadable("It has no nodes in these files.")
        links.declare(flow)
        for task in flow.every_task():
            links.declare(task)
            control.declare_branches(task, links)

    def set_values(flow: Flow) -> None:
        variables.set_workflow_parameters(flow)
        for task in list(flow.every_task()):
            variables.set_values(task, links)

    def set_types(flow: Flow) -> None:
        for task in list(flow.every_task()):
            control.set_type(task, links)

    def set_timing(flow: Flow) -> None:
        timing.set_schedules(flow)
        _describe(flow)
        for task in flow.every_task():
            timing.set_settings(task)

    # A step may add a node to another workflow, so all take each step before any takes the next.
    for step in (
        declare,
        links.add_dependencies,
        links.add_inputs,
        set_values,
        set_types,
        links.join_markers,
        set_timing,
    ):
        for flow in list(collection.flows):
            try:
                step(flow)
            except Unreadable as error:
                del collection.flows[flow]
                _leave_out(flow, str(error), result)


def _describe(flow: Flow) -> None:
    about = [flow.part, flow.part.part("metadata"), flow.part.export.root.part("metadata")]
    descriptions = dict.fromkeys(filter(None, (part.text("description") for part in about)))
    if descriptions:
        flow.keys["description"] = "\n".join(descriptions)
    owners = [part.text("owner") for part in about]
    for task in flow.every_task():
        if description := task.part.text("description"):
            task.keys["description"] = description
        own = [task.part.text("owner"), task.part.part("metadata").text("owner")]
        if owner := next(filter(None, [*own, *owners]), None):
            task.keys["owner"] = owner


def _node(task: Task) -> dict[str, Any]:
    keys = task.keys
    if "after" in keys:
        # An edge from a branch is also the edge from its node.
        branched = {each.partition(".")[0] for each in keys["after"] if "." in each}
        keys["after"] = [each for each in dict.fromkeys(keys["after"]) if each not in branched]
    try:
        spec = validate({"format": FORMAT, "workflow": "w", "nodes": {"n": keys}})
    except InvalidDocument as error:
        for problem in error.problems:
            key = str(problem.path[2])
            lost = str(keys.pop(key, ""))[:200]
            task.freeze(f"Its '{key}' is left out ({lost}). {problem.message}")
        return _node(task)
    written: dict[str, Any] = spec.document()["nodes"]["n"]
    if keys["type"] in LOOPS:
        written["body"] = {inner.name: _node(inner) for inner in task.body}
        written |= {"mode": keys["mode"]} if "mode" in keys else {}
    return {key: written[key] for key in _KEY_ORDER if written.get(key) not in (None, [], {})}


def _document(flow: Flow) -> dict[str, Any]:
    nodes = {task.name: _node(task) for task in flow.tasks}
    document = {"format": FORMAT, "workflow": flow.name}
    document |= {k: flow.keys[k] for k in ("description", "timezone", "schedule") if k in flow.keys}
    if flow.parameters:
        document["parameters"] = flow.parameters
    if any({"connection", "reads"} & set(task.keys) for task in flow.every_task()):
        # The export's edges are all the edges: none is to be added from the tables.
        document["defaults"] = {"auto_parse": False}
    return document | {"nodes": nodes}


def _node_of(problem: Problem) -> str:
    match problem.path:
        case ("nodes", loop, "body", name, *_):
            return f"{loop}/{name}"
        case ("nodes", name, *_):
            return str(name)
    return ""


def _converted(flow: Flow, spec: WorkflowSpec, text: str) -> ConvertedWorkflow:
    nodes = [
        ConvertedNode(task.label, task.was, task.keys["type"], task.keys.get("mode", "normal"))
        for task in flow.every_task()
        if not task.loop or task.loop.keys["type"] in LOOPS
    ]
    notes = flow.approximated.listed(), flow.needs_person.listed()
    return ConvertedWorkflow(flow.name, flow.part.export.name, nodes, *notes, spec, text)
