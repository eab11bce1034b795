"""What is wrong with a loop as a whole. Its body is also checked as a workflow of its own."""

import re
from collections.abc import Iterator
from dataclasses import replace

from orchestration.rules import loops
from orchestration.rules.binding import Surroundings
from orchestration.rules.graph import Graph
from orchestration.rules.placeholders import find_placeholders
from orchestration.rules.values import RESULT
from orchestration.spec.node import LOOPS, NodeSpec
from orchestration.spec.problems import Fix, Problem
from orchestration.spec.workflow import NOT_IN_A_BODY, WorkflowSpec


def loop_problems(loop: NodeSpec) -> Iterator[Problem]:
    if loop.type == "for_each" and not loop.items.strip():
        message = "Give the loop its 'items', such as ${files} for an input of that name."
        yield Problem("missing_key", message, ("items",))
    if loop.type == "do_while" and not loop.repeat_while.strip():
        yield Problem("missing_key", "Give the loop a condition to repeat by.", ("repeat_while",))
    if not loop.body:
        yield Problem("missing_key", "The loop's body has no nodes.", ("body",))
    if loop.collect and loop.collect not in (outputs := loops.body_outputs(loop)):
        hint = f" It has {', '.join(outputs)}." if outputs else ""
        message = f"The body has no output '{loop.collect}'.{hint}"
        yield Problem("unknown_output", message, ("collect",))
    for name, template in loop.outputs.items():
        if any(each.name != RESULT for each in find_placeholders(template)):
            message = "A loop's outputs can be made only of ${result}."
            yield Problem("invalid_value", message, ("outputs", name))
    for name, node in loop.body.items():
        yield from (problem.under("body", name) for problem in _in_a_body(name, node))
        if loop.type == "for_each" and _writes_over_itself(node):
            message = (
                "Each round writes over the one before. Use delete_insert with a condition on "
                f"${{{loops.CURRENT}}}, or a target that differs by round."
            )
            yield Problem("rounds_overwrite", message, ("body", name, "target"), "warning")


def _writes_over_itself(node: NodeSpec) -> bool:
    if not (target := node.target) or not (target.path or target.write not in (None, "append")):
        return False
    named = find_placeholders(" ".join([target.table, target.path, target.where]))
    return not any(each.name.startswith("dag.") or each.name in node.inputs for each in named)


def _in_a_body(name: str, node: NodeSpec) -> Iterator[Problem]:
    if name == loops.CONDITION:
        yield Problem("reserved_name", f"'{name}' is the name of a round's condition.")
    if node.type in LOOPS:
        yield Problem("invalid_value", "A loop cannot hold another loop.", ("type",))
    if node.mode == "frozen":
        yield Problem("invalid_value", "Freeze the loop, not a node of its body.", ("mode",))
    for key in sorted(NOT_IN_A_BODY & node.model_fields_set):
        fix = Fix.setting("Remove it", **{key: None})
        yield Problem("unsuited_key", f"'{key}' belongs to the loop itself.", (key,), fix=fix)
    for key, references in (("after", node.after), ("inputs", node.inputs.values())):
        if any("/" in reference for reference in references):
            message = (
                "A node of a body can depend only on others of that body. Give this to the loop."
            )
            yield Problem("unknown_node", message, (key,))


def in_a_loops_words(problem: Problem, name: str, workflow: WorkflowSpec) -> Problem:
    """A problem that was found in the body as a workflow."""
    if found := re.match(rf"The workflow '{name}' has no node '(.+?)'\.", problem.message):
        message = f"The body has no node '{found[1]}'.{problem.message[found.end() :]}"
        if found[1] in workflow.nodes:
            message = f"'{found[1]}' is outside the loop. Give this edge or input to '{name}'."
        problem = replace(problem, message=message)
    return problem.moved(("nodes",), ("body",))


def body_as_workflow(
    loop: NodeSpec, name: str, workflow: WorkflowSpec, surroundings: Surroundings
) -> tuple[WorkflowSpec, Surroundings]:
    given = [*workflow.parameters, *loop.parameters, *loop.inputs, *loops.variable_names(loop)]
    nodes = {
        # The loop's `rerun` says whether they run again.
        inner: node.model_copy(update={"rerun": loop.rerun, "id": None})
        for inner, node in loop.body.items()
    }
    body = WorkflowSpec(format=workflow.format, workflow=name, repository=workflow.repository)
    parameters = {**surroundings.parameters, **dict.fromkeys(given, "")}
    around = replace(surroundings, parameters=parameters, published=Graph([]))
    return body.model_copy(update={"nodes": nodes}), around
