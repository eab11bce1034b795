"""Branches, joins and loops."""

import ast
import json
import re
from contextlib import suppress

from orchestration.spec import limits
from studio.flowspec.collecting import loop_of
from studio.flowspec.links import Links, output_of
from studio.flowspec.model import Names, Task
from studio.flowspec.parts import Part
from studio.flowspec.scripts import CYCLE_END, in_our_words, keep_frozen, set_code

_ITEMS = "loopDataArray"
_STATES = {
    **dict.fromkeys(["success", "succeeded", "1"], "succeeded"),
    **dict.fromkeys(["failure", "failed", "fail", "3"], "failed"),
    **dict.fromkeys(["skip", "skipped", "not_run", "2"], "skipped"),
}
_MERGES = {
    ("and", "succeeded"): "all_succeeded",
    ("and", "skipped succeeded"): "all_succeeded",
    ("or", "succeeded"): "any_succeeded",
    ("or", "skipped succeeded"): "any_succeeded",
    ("or", "failed"): "any_failed",
    ("and", "failed succeeded"): "all_ended",
    ("and", "failed skipped succeeded"): "all_ended",
}


def declare_branches(task: Task, links: Links) -> None:
    """Branches that lead to one output become one, since a child hangs on only one."""
    names, by_output = Names(), dict[str, str]()
    for branch in task.part.part("branch").parts("branches"):
        output, when = output_of(branch), in_our_words(branch.text("when"))
        description = branch.text("desc") or branch.text("description")
        if name := by_output.get(output):
            known = task.keys["branches"][name]
            known["when"] = f"({known['when']}) or ({when})"
            known["description"] = "; ".join(filter(None, [known.get("description"), description]))
            task.approximate(f"The conditions that lead to '{output}' are joined with 'or'.")
            continue
        name = names.claim(output.rpartition(".")[2] or "branch")
        task.put("branches", name, {"when": when, "description": description})
        if output:
            by_output[output] = name
            links.declare_branch(task, output, name)


def set_type(task: Task, links: Links) -> None:
    part = task.part
    task.was = task.was or task.command
    hub = part.has("param-hub") or part.has("paramHub")
    if found := loop_of(part):
        _set_loop(task, *found)
    elif "branches" in task.keys:
        task.keys["type"] = "branch"
        for branch in task.keys["branches"].values():
            branch["when"] = _with_placeholders(branch["when"], task)
    elif part.part("join").parts("branches"):
        _set_merge(task, links)
    elif task.entry or hub:
        task.keys["type"] = "virtual"
        task.was = task.was or ("param-hub" if hub else "group")
    elif part.has("subflow") or part.has("combined"):
        keep_frozen(task, "A node here cannot run a workflow or a group.", part.source())
    else:
        set_code(task)
    task.was = task.was or next((key for key in ("branch", "join") if part.has(key)), "no script")
    # Once the type is settled, these add nothing.
    task.script.take("path", "extension")
    if "code" not in task.keys:
        task.script.take("language")
    task.script.part("runtime").take("engine", "commandTypeId")


def _with_placeholders(condition: str, task: Task) -> str:
    known = {*task.value_names(), *task.flow.parameters}
    return re.sub(
        r"""\$\{[^{}]*\}|'[^']*'|"[^"]*"|\.?\w+""",
        lambda word: f"${{{word[0]}}}" if word[0] in known else word[0],
        condition,
    )


def _set_merge(task: Task, links: Links) -> None:
    join = task.part.part("join")
    task.keys["type"] = "merge"
    names, wanted, upstreams = set(), [], set()
    for branch in join.parts("branches"):
        names.add(branch.text("name"))
        upstreams.add(links.reference(task, branch.identifier("nodeId"), output_of(branch)))
        assertion = branch.part("assertion")
        assertion.choice("field", {"status": True})
        listed = assertion.data.get("in", "success")
        assertion.take("in")
        states = [str(each).lower() for each in (listed if isinstance(listed, list) else [listed])]
        wanted.append(" ".join(sorted({_STATES.get(word, word) for word in states})))
    for upstream in sorted(upstreams):
        task.append("after", upstream)
    expression = join.part("logic").text("expression")
    words = set(re.findall(r"[^\s()]+", expression))
    operators = {word.lower() for word in words - names} or {"and"}
    if len(wanted) == 1:
        operators = {"or"} if wanted == ["failed"] else {"and"}
    condition = None
    if len(operators) == len(set(wanted)) == 1 and (not words or names <= words):
        condition = _MERGES.get((operators.pop(), wanted[0]))
    join.choice("resultStatus", {"1": True, "success": True})
    others = {each.partition(".")[0] for each in task.keys["after"]} - {
        each.partition(".")[0] for each in upstreams
    }
    if condition is None or (others and condition != "all_succeeded"):
        asked = "; ".join(dict.fromkeys(each.replace(" ", " or ") for each in wanted))
        task.ask(
            f"No merge condition says '{expression}' of upstreams that have {asked}. It waits "
            "for all its upstreams to succeed. Several merge nodes can say more."
        )
        return
    if condition != "all_succeeded":
        task.keys["continue_when"] = condition
    task.approximate(
        f"The join is a merge on {condition}. It does not fail when its condition is not met, "
        "and an upstream on an unchosen branch does not hold it back."
    )


def _set_loop(task: Task, kind: str, loop: Part) -> None:
    task.was = task.was or kind.replace("_", "-")
    if task.loop or not 0 < len(task.body) <= limits.MAX_BODY_NODES:
        why = f"A loop here has 1 to {limits.MAX_BODY_NODES} nodes, and none of them is a loop."
        sources = [task.part, *(n.part for n in task.body if n.part.export is not loop.export)]
        keep_frozen(task, why, "\n".join(part.source() for part in sources))
        return
    task.keys["type"] = kind
    if most := loop.number("maxIterations"):
        task.keys["max_rounds"] = most
    if kind == "for_each":
        task.keys["items"] = _items(task, loop.part("array", "variables"))
        if (parallel := loop.number("parallelism") or 1) > 1:
            task.keys["parallel"] = parallel
        return
    ends = (each for each in task.body if each.is_condition or each.command == CYCLE_END)
    if end := next(ends, None):
        task.keys["repeat_while"] = f"'${{{end.name}.outputs}}'.strip().lower() in ['true', '1']"
        if "after" not in end.keys:
            below = {name for each in task.body for name in each.keys.get("after", ())}
            if end.name not in below:
                end.keys["after"] = [
                    n.name for n in task.body if n is not end and n.name not in below
                ]


def _items(task: Task, array: Part) -> str:
    array.take("scope", "type")
    name = array.text("name") or _ITEMS
    if name in task.keys.get("inputs", ()):
        array.take("value", "node")
        return f"${{{name}}}"
    text = array.text("value") or task.keys.get("parameters", {}).get(name, "")
    if text.strip() in ("", "[]"):
        task.freeze("The export gives the loop no items.")
        return "[]"
    if len(text) < 100_000:
        # A list may be written with single quotes, which JSON does not allow.
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            if isinstance(items := ast.literal_eval(text.strip()), list):
                return json.dumps(items, ensure_ascii=False)
    return text
