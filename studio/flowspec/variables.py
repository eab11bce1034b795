"""Variables of every scope to parameters, inputs and outputs; and tables."""

import re
import shlex
from collections import ChainMap
from collections.abc import Mapping

from orchestration.rules.time_expressions import BUILT_INS
from orchestration.spec.node import ASSIGNMENT_OUTPUT
from studio.flowspec.collecting import loop_of
from studio.flowspec.links import Links, output_of
from studio.flowspec.model import Flow, Task, valid_name
from studio.flowspec.parts import Part
from studio.flowspec.scripts import in_our_words

_WIDE = ("workflow", "workspace", "tenant")
_RESULT = "${outputs}"


def _name(variable: Part, flow: Flow) -> str:
    written = variable.text("name") or variable.text("id")
    name = valid_name(re.sub(r"^work(flow|space)\.", "", written), "value")[:100]
    name = f"arg{name}" if name.isdecimal() else name
    if name != in_our_words(f"${{{written}")[2:]:
        flow.needs_person.add(f"The variable '{written}' is now '{name}'. Use that name in code.")
    variable.take("scope", "inputName")
    variable.choice("type", dict.fromkeys(["system", "constant", "nodeoutput", "passthrough"]))
    if variable.text("description"):
        flow.approximated.add("Variables have no description here, so theirs are left out.")
    return name


def _value(variable: Part, known: Mapping[str, str]) -> str:
    """A parameter cannot refer to another, so the other's value is written out."""

    def written_out(found: re.Match[str]) -> str:
        value = known.get(found[1], f"${found[1]}" if found[1] in BUILT_INS else found[0])
        variable.export.allowance.spend(len(value))
        return value

    return re.sub(r"\$\{([\w-]+)\}", written_out, in_our_words(variable.text("value")))


def set_workflow_parameters(flow: Flow) -> None:
    part = flow.part
    own = [*part.part("inputs").parts("variables"), *part.part("script").parts("parameters")]
    specs = {task.part.export.root for task in flow.tasks} | {part.export.root}
    holders = [root.part("spec") or root for root in sorted(specs, key=lambda r: r.export.name)]
    shared = [each for holder in (*holders, part) for each in holder.parts("variables")]
    for variable in [*(each for each in shared if each.peek("scope").lower() in _WIDE), *own]:
        if variable.has("referenceVariable") or variable.has("node"):
            continue
        name = _name(variable, flow)
        flow.parameters[name] = _value(variable, flow.parameters)
        if (scope := variable.peek("scope").lower()) in _WIDE[1:]:
            flow.approximated.add(
                f"The {scope}'s variable '{name}' is a parameter of this workflow. "
                "To share it, move it to the workspace's settings."
            )


def _hub(task: Task) -> list[Part]:
    return (task.part.part("param-hub") or task.part.part("paramHub")).parts("variables")


def set_values(task: Task, links: Links) -> None:
    part, flow = task.part, task.flow
    given = [
        *task.script.parts("parameters", section="variables"),
        *part.part("inputs").parts("variables"),
        *_hub(task),
    ]
    if (loop := loop_of(part)) and (array := loop[1].part("array", "variables")):
        given += [array] if _giver(task, array, links) else []
    for variable in given:
        if variable.peek("type").lower() == "nokvvariableexpression":
            _set_arguments(task, variable)
            continue
        name = _name(variable, flow)
        if source := _giver(task, variable, links):
            variable.take("value", "node")
            task.put("inputs", name, _input(task, source, links))
        elif variable.has("value") or name not in flow.parameters:
            known = ChainMap(task.keys.get("parameters", {}), flow.parameters)
            task.put("parameters", name, _value(variable, known))
    for variable in _hub(task):
        name = _name(variable, flow)
        task.put("outputs", name, f"${{{name}}}")
    for variable in part.part("outputs").parts("variables"):
        _set_output(task, variable, links)
    for ours, theirs in (("reads", "inputs"), ("writes", "outputs")):
        for table in part.part(theirs).parts("tables", section="artifacts"):
            if name := table.text("guid") or table.text("name"):
                task.append(ours, name.removeprefix("odps."))


def _giver(task: Task, variable: Part, links: Links) -> Part | None:
    """The variable of another node that this one takes its value from."""
    source = variable.part("referenceVariable", "variables") or variable
    giver = links.givers.get((source.export, source.path), task)
    return source if source.has("node") or giver is not task else None


def _input(task: Task, source: Part, links: Links) -> str:
    name = _name(source, task.flow)
    value = source.text("value")
    if source.peek("node"):
        node_id, output = source.identifier("node"), ""
    else:
        node = source.part("node")
        node.choice("type", {"normal": True})
        node_id, output = node.identifier("nodeId"), output_of(node)
    upstream = links.givers.get((source.export, source.path))
    if not upstream and (found := links.upstream(task, node_id, output)):
        upstream = found[0]
    if not upstream:
        return f"{links.reference(task, node_id, output)}.{name}"
    declared = [*upstream.part.part("outputs").parts("variables"), *_hub(upstream)]
    if value == _RESULT and name not in (_name(each, upstream.flow) for each in declared):
        name = ASSIGNMENT_OUTPUT
    return f"{links.path(task, upstream)}.{name}"


def _set_arguments(task: Task, variable: Part) -> None:
    """One text for all of a script's arguments."""
    variable.take("name", "scope", "type")
    text = _value(variable, task.flow.parameters)
    try:
        words = shlex.split(text)
    except ValueError:
        words = text.split()
    for word in words:
        task.put("parameters", f"arg{len(task.keys.get('parameters', ())) + 1}", word)
    task.approximate("Its arguments are the parameters arg1, arg2 and so on, in their order.")


def _set_output(task: Task, variable: Part, links: Links) -> None:
    name = _name(variable, task.flow)
    # It names the node itself.
    variable.take("node")
    if variable.has("referenceVariable") and (source := _giver(task, variable, links)):
        task.put("inputs", name, _input(task, source, links))
        variable.take("value")
        value = f"${{{name}}}"
    else:
        value = in_our_words(variable.text("value"))
    if name in task.keys.get("outputs", ()):
        return
    if value == _RESULT:
        if name == ASSIGNMENT_OUTPUT and task.command.startswith("CONTROLLER_"):
            return
        value = "${result}"
    elif "$" in value and value[2:-1] not in (*task.value_names(), *task.flow.parameters):
        # Time expressions are worked out in parameters, not in outputs.
        holder = f"{name}_output" if name in task.value_names() else name
        known = ChainMap(task.keys.get("parameters", {}), task.flow.parameters)
        task.put("parameters", holder, _value(variable, known))
        value = f"${{{holder}}}"
    task.put("outputs", name, value)
