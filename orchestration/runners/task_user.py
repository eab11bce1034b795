"""The system user that contained code runs as, and how a process becomes it."""

import os
import pwd
import re
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from orchestration.runners.execution import Failure
from orchestration.runners.programs import find_program

# What root needs to start another user's processes, to find and end them, and to share files with
# them. The numbers are those of linux/capability.h.
CAPABILITIES = {
    "CHOWN": 0,
    "DAC_OVERRIDE": 1,
    "KILL": 5,
    "SETGID": 6,
    "SETUID": 7,
    "SETPCAP": 8,
    "SYS_PTRACE": 19,
}


@dataclass(frozen=True)
class TaskUser:
    name: str
    uid: int
    gid: int
    groups: tuple[int, ...]
    home: str

    def command(self, command: Sequence[str]) -> list[str]:
        """The command, run as this user for good.

        Popen's own `user` would copy the whole worker with fork, and cannot bar setuid programs.
        setpriv starts as root, so its environment must hold no name that a node's author chose.
        """
        return [
            find_program("setpriv"),
            f"--reuid={self.uid}",
            f"--regid={self.gid}",
            f"--groups={','.join(map(str, self.groups))}",
            *("--inh-caps=-all", "--bounding-set=-all", "--no-new-privs", "--"),
            *command,
        ]

    def succeeds(self, script: str, *arguments: str, seconds: float = 30) -> bool:
        """Run a line of sh as this user. The kernel knows best what a user may do."""
        try:
            done = subprocess.run(
                self.command(["/bin/sh", "-c", script, "sh", *arguments]),
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                cwd="/",
                env={"PATH": os.environ.get("PATH", os.defpath)},
                start_new_session=True,
                timeout=seconds,
            )
        except subprocess.TimeoutExpired:
            return False
        return done.returncode == 0


def default_name() -> str:
    """Empty if code is not contained."""
    return os.environ.get("TIDEWHEEL_TASK_USER", "").strip()


def look_up(name: str) -> TaskUser:
    """The user, if this process can contain code as it."""
    refusal = f"Code cannot run as the system user '{name}'"
    try:
        entry = pwd.getpwnam(name)
    except (KeyError, ValueError):
        raise Failure(f"{refusal}: the worker's machine has no such user.") from None
    if entry.pw_uid in (0, os.getuid(), os.geteuid()):
        who = "the worker's own user" if entry.pw_uid else "root"
        raise Failure(f"{refusal}: that is {who}, so nothing would be contained.")
    if obstacle := obstacle_to_switching():
        raise Failure(f"{refusal}: the worker cannot switch user, because {obstacle}.")
    groups = tuple(os.getgrouplist(entry.pw_name, entry.pw_gid))
    return TaskUser(entry.pw_name, entry.pw_uid, entry.pw_gid, groups, entry.pw_dir)


def obstacle_to_switching() -> str | None:
    if sys.platform != "linux":
        return "that needs Linux"
    if os.geteuid():
        return "it does not run as root"
    if missing := _missing_capabilities():
        return f"it lacks the capabilities {', '.join(missing)}"
    try:
        find_program("setpriv")
    except Failure:
        return "setpriv, of util-linux, is not on its PATH"
    return None


@cache
def _missing_capabilities() -> list[str]:
    found = re.search(r"CapEff:\s*(\w+)", Path("/proc/self/status").read_text())
    held = int(found[1], 16) if found else 0
    return [name for name, bit in CAPABILITIES.items() if not held >> bit & 1]
