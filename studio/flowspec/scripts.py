"""A node's script to its type and code."""

import json
import re
from contextlib import suppress
from pathlib import PurePosixPath

from studio.flowspec.model import Task, valid_name

_LANGUAGES = {
    **dict.fromkeys(["shell", "sh", "bash", "shell-script"], "shell"),
    **dict.fromkeys(["python", "python2", "python3", "py"], "python"),
    **dict.fromkeys(["sql", "odps", "odps-sql", "odps_sql", "odps-script", "hologres-sql"], "sql"),
}
_PYODPS = ("PY_ODPS", "PYODPS", "PYODPS2", "PYODPS3")
_COMMANDS = {
    **dict.fromkeys(["DIDE_SHELL", "SHELL", "ODPS_SHELL"], "shell"),
    **dict.fromkeys(["PYTHON", "PYTHON3", *_PYODPS], "python"),
    **dict.fromkeys(["ODPS_SQL", "ODPS_SQL_SCRIPT", "ODPS_SCRIPT", "HOLOGRES_SQL", "SQL"], "sql"),
    **dict.fromkeys(["MYSQL", "MARIADB", "POSTGRESQL", "SQLSERVER", "ORACLE", "CLICK_SQL"], "sql"),
    **dict.fromkeys(["STARROCKS", "DORIS", "ADB_FOR_MYSQL", "ADB_FOR_POSTGRESQL"], "sql"),
}
_VIRTUAL = (
    *("VIRTUAL", "VIRTUAL_WORKFLOW", "PARAM_HUB", "CONTROLLER_CYCLE_START"),
    *("CONTROLLER_TRAVERSE_START", "CONTROLLER_TRAVERSE_END"),
)
CYCLE_END = "CONTROLLER_CYCLE_END"
_NEEDS_MAXCOMPUTE = re.compile(
    r"\b(?:import|from) +odps\b|(?<![\w.])(?:o|odps|options)\.\w|(?<![\w.])DataFrame\("
)
_RENAMED = re.compile(
    r"\$\{(?:bdp\.system\.|dag\.input\.|dag\.(?=loopDataArray)|work(?:flow|space)\.)"
)
_NO_SCRIPT = "The export did not have this script."
# Each fails, should someone unfreeze the node as it is.
_IN_PLACE_OF_A_SCRIPT = {
    "shell": f"echo '{_NO_SCRIPT}' >&2\nexit 1\n",
    "python": f"raise SystemExit('{_NO_SCRIPT}')\n",
    "sql": f"-- {_NO_SCRIPT}\nSELECT * FROM the_script_is_missing\n",
}


def in_our_words(text: str) -> str:
    """DataWorks puts a prefix before some values that have plain names here."""
    return _RENAMED.sub("${", text)


def keep_frozen(task: Task, why: str, source: str) -> None:
    end = "SOURCE"
    while end in source:
        end += f"_{len(source)}"
    task.keys["type"] = "shell"
    task.keys["code"] = (
        "echo 'This DataWorks task has not been rewritten yet.' >&2\nexit 1\n"
        f": <<'{end}'\n{source}\n{end}\n"
    )
    task.freeze(f"{why} Its source is kept in its code, to be rewritten.")


def _content(task: Task) -> str:
    script, export = task.script, task.part.export
    content = script.text("content") or script.part("runtime").part("template").text("content")
    if path := script.text("path"):
        try:
            content = content or export.archive.script(path, export.name) or ""
        except ValueError:
            task.ask(f"The script '{path}' is not UTF-8 text. Save it as UTF-8.")
    export.allowance.spend(len(content))
    return content


def _language(task: Task) -> str | None:
    script = task.script
    named = [
        script.choice("language", _LANGUAGES),
        script.part("runtime").part("template").choice("language", _LANGUAGES),
        _LANGUAGES.get(PurePosixPath(script.peek("path")).suffix[1:].lower()),
    ]
    return next(filter(None, named), None)


def set_code(task: Task) -> None:
    command = task.command
    if command in _VIRTUAL or not (command or task.part.has("script")):
        task.keys["type"] = "virtual"
        if task.is_condition:
            keep_frozen(task, "The loop's condition has no script.", task.part.source())
        elif task.part and not command:
            task.approximate("It has no script, so it is a virtual node, which runs nothing.")
        return
    code, language = _content(task), _language(task)
    assigns = task.is_condition or command in ("CONTROLLER_ASSIGNMENT", CYCLE_END)
    if assigns:
        code, language = _unwrapped(code, language)
        task.script.choice("language", {"json": True})
    elif command:
        language = _COMMANDS.get(command)
    task.was = task.was or language or "script"
    if language is None:
        what = f"The task type {command}" if command else "A script of no known language"
        task.script.take("language")
        if not code.strip():
            named = task.script.peek("path") or task.part.peek("script")
            which = f"The script '{named}'" if named else "Its script"
            task.ask(f"{which} has no content in the export. Fetch it from DataWorks.")
        source = code if code.strip() else (task.script or task.part).source()
        keep_frozen(task, f"{what} cannot run here.", source)
    elif command in _PYODPS and _NEEDS_MAXCOMPUTE.search(code):
        keep_frozen(task, "PyODPS code that uses MaxCompute cannot run here.", code)
    else:
        task.keys |= {"type": language, "code": _runnable(task, code, language)}
    if assigns:
        task.keys |= {"type": "assignment", "language": task.keys["type"]}


def _unwrapped(code: str, language: str | None) -> tuple[str, str | None]:
    """Some exports give an assignment's language and code as JSON, in place of the code."""
    with suppress(ValueError, RecursionError):
        match json.loads(code):
            case {"language": str(named), "content": str(content), **others} if not others:
                return content, _LANGUAGES.get(named.lower())
    return code, language


def _runnable(task: Task, code: str, language: str) -> str:
    if language == "sql":
        _connect(task)
    if not code.strip():
        path = task.script.peek("path")
        which = f"The script '{path}'" if path else "Its script"
        task.freeze(f"{which} has no content in the export. Paste it in.")
        return _IN_PLACE_OF_A_SCRIPT[language]
    for name in re.findall(r'@resource_reference\{"([^"\n]{1,200})"\}', code):
        task.ask(f"It uses the resource '{name}', which is not imported. Put that in a repository.")
    code = in_our_words(code)
    if task.command in _PYODPS:
        task.approximate(
            "This PyODPS code does not seem to use MaxCompute, so it is plain Python 3."
        )
        if re.search(r"(?<![\w.])args(\[|\.get\()", code):
            values = ", ".join(f'"{name}": "${{{name}}}"' for name in task.value_names())
            task.approximate("A first line was added to make PyODPS's 'args'.")
            return f"args = {{{values}}}\n{code}"
    return code


def _connect(task: Task) -> None:
    source = task.part.part("datasource")
    engine = task.script.part("runtime").text("engine")
    engine = source.text("type") or ("" if engine.lower() == "general" else engine)
    name = valid_name(source.text("name") or engine.lower(), "warehouse")
    # DataWorks commits each statement by itself.
    task.keys |= {"connection": name, "autocommit": True}
    task.ask(
        f"Its SQL was written for {engine or 'DataWorks'} and is not translated. "
        f"Check that it suits the database of the connection '{name}'."
    )
