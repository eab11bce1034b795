"""The environment and the arguments that node code starts with."""

import os
from collections.abc import Mapping
from zoneinfo import ZoneInfo

from orchestration.rules.reserved_names import is_reserved, refusal
from orchestration.rules.values import output_text
from orchestration.runners.execution import Execution, Failure
from orchestration.runners.task_user import TaskUser

# Linux allows 128 KB for one variable or argument. macOS allows 1 MB for all of them.
MAX_STRING_BYTES = 128 * 1024 - 1
MAX_ENVIRONMENT_BYTES = 512 * 1024
# What programs need to be found and to behave. No setting of the server's is among them.
_INHERITED = (
    *("PATH", "HOME", "USER", "LOGNAME", "SHELL", "LANG", "LC_ALL", "LD_LIBRARY_PATH"),
    *("SSL_CERT_FILE", "SSL_CERT_DIR"),
)


def inherited_environment(user: TaskUser | None) -> dict[str, str]:
    return {
        "PATH": os.defpath,
        **{name: value for name in _INHERITED if (value := os.environ.get(name))},
        **({"HOME": user.home, "USER": user.name, "LOGNAME": user.name} if user else {}),
    }


def worker_settings(*prefixes: str) -> dict[str, str]:
    """The worker's own variables for a tool that reaches the network: these, and its proxies."""
    return {
        name: value
        for name, value in os.environ.items()
        if name.startswith(prefixes) or name.upper() in ("HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY")
    }


def base_environment(execution: Execution, user: TaskUser | None) -> dict[str, str]:
    built_in = execution.scope.built_in
    zone = execution.job.scheduled_at.tzinfo
    return {
        **inherited_environment(user),
        "TZ": zone.key if isinstance(zone, ZoneInfo) else "UTC",
        "PYTHONUNBUFFERED": "1",
        "SKYNET_BIZDATE": built_in["bizdate"],
        "SKYNET_CYCTIME": built_in["cyctime"],
        "SKYNET_GMTDATE": built_in["gmtdate"],
    }


def exported_values(execution: Execution) -> dict[str, str]:
    job, scope = execution.job, execution.scope
    declared = (job.node.parameters, job.node.inputs, job.workflow_parameters)
    exported = dict(scope.built_in)
    for name, value in scope.values.items():
        if is_reserved(name):
            raise Failure(refusal(name))
        # Whoever starts a run may fill the names that the author uses, but not set any variable
        # that some program obeys, such as GIT_SSH_COMMAND.
        if (
            name not in job.given
            or name in job.node.code
            or any(name in names for names in (*declared, job.workspace_parameters, exported))
        ):
            exported[name] = output_text(value)
    return exported


def fit(values: Mapping[str, str]) -> tuple[dict[str, str], dict[str, str]]:
    """The values that the environment can hold, smallest first, and those that it cannot."""
    held: dict[str, str] = {}
    left: dict[str, str] = {}
    total = 0
    for size, name in sorted(
        (len(f"{name}={text}".encode()), name) for name, text in values.items()
    ):
        total += size
        fits = size <= MAX_STRING_BYTES and total <= MAX_ENVIRONMENT_BYTES
        (held if fits else left)[name] = values[name]
    return held, left


def arguments(execution: Execution) -> list[str]:
    """The node's own parameters, in order, each with the value that its name resolves to."""
    values = {
        name: output_text(execution.scope.values[name]) for name in execution.job.node.parameters
    }
    for name in fit(values)[1]:
        raise Failure(
            f"The value of '{name}' is too large to be an argument: the limit is 128 KB for one "
            "and 512 KB for all. A workflow's parameter or an input alone has no such limit."
        )
    return list(values.values())
