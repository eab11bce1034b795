"""Small disks that a test can fill. They exist only for the processes that are started on them."""

import errno
import subprocess
from contextlib import contextmanager
from pathlib import Path

from tests.support.services import MissingProgram, find_program

_MOUNT = 'for each; do mount -t tmpfs -o size=200m tmpfs "$each" || exit; done; echo ready; cat'


class Disks:
    def __init__(self, holder):
        self._root = Path(f"/proc/{holder}/root")
        self.launcher = ["nsenter", f"--target={holder}", "-U", "-m", "--preserve-credentials"]

    @contextmanager
    def full(self, folder):
        filler = self._root / folder.relative_to("/") / "filler"
        try:
            with filler.open("wb", buffering=0) as file:
                while True:
                    file.write(bytes(1 << 20))
        except OSError as error:
            if error.errno != errno.ENOSPC:
                raise
        try:
            yield
        finally:
            filler.unlink()


@contextmanager
def small_disks(*folders):
    for folder in folders:
        folder.mkdir()
    command = [find_program("unshare"), "-r", "-m", "sh", "-c", _MOUNT, "sh", *folders]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        if holder.stdout.readline() != b"ready\n":
            raise MissingProgram("This system does not let a user mount a disk of their own.")
        yield Disks(holder.pid)
