"""Running a child process group to its end, on the calling thread."""

import codecs
import os
import select
import signal
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, suppress

from orchestration.runners.environment import base_environment
from orchestration.runners.execution import Execution
from orchestration.runners.groups import kill_all, mark_of, signal_all, signal_group
from orchestration.runners.memory import MemoryLimit
from orchestration.runners.sandbox import Sandbox

# How long code has between SIGTERM and SIGKILL, to clean up or to cancel a statement.
GRACE_SECONDS = 2.0
# After `exec > >(tee file)`, a script's last lines are still on their way when it exits.
LINGER_SECONDS = 0.5
# How often a quiet attempt asks whether it should stop. Output and exits never wait for it.
_TICK_SECONDS = 0.1
_CHUNK_BYTES = 65536
# More than a pipe holds. A writer that could not be ended must not keep the attempt alive.
_LAST_CHUNKS = 32

Listener = Callable[[bytes], None]


def run_process(
    execution: Execution,
    sandbox: Sandbox,
    command: Sequence[str],
    variables: Mapping[str, str],
    listeners: Sequence[Listener | None] = (None, None),
    stdin: int = subprocess.DEVNULL,
) -> int:
    """The exit status. `listeners` see standard output and standard error as the log does."""
    if failure := execution.interruption():
        raise failure
    environment = base_environment(execution, sandbox.user) | {**variables, "TMPDIR": sandbox.work}
    mark = mark_of(sandbox.work)
    megabytes = execution.job.confinement.memory_mb
    limit = None if megabytes is None else MemoryLimit(megabytes)
    with ExitStack() as cleanup:
        execution.control.process_starting(sandbox.work)
        cleanup.callback(execution.control.process_ended)
        child = _Child(execution, cleanup, mark)
        limited = limit.command(command) if limit else command
        child.start(limited, environment, sandbox, listeners, stdin)
        execution.code_has_started = True
        try:
            execution.control.process_started(child.process.pid)
            while not child.has_exited():
                if failure := execution.interruption():
                    child.ask_to_end()
                    raise failure
                if limit and (failure := limit.excess(child.process.pid, mark)):
                    kill_all(child.process.pid, mark)
                    raise failure
                child.read(_TICK_SECONDS)
            child.wait_for_all(LINGER_SECONDS)
        finally:
            child.end()
        # The guardian may have killed the code, and that is not the code's error.
        if child.process.returncode and (failure := execution.interruption()):
            raise failure
        return child.process.returncode


class _Child:
    def __init__(self, execution: Execution, cleanup: ExitStack, mark: bytes) -> None:
        self._execution = execution
        self._cleanup = cleanup
        self._mark = mark
        self._poll = select.poll()
        self._pipes: dict[int, tuple[codecs.IncrementalDecoder, Listener | None]] = {}
        self._exit_notice: int | None = None

    def start(
        self,
        command: Sequence[str],
        environment: Mapping[str, str],
        sandbox: Sandbox,
        listeners: Sequence[Listener | None],
        stdin: int,
    ) -> None:
        with ExitStack() as write_ends:
            # Descendants inherit the third pipe even when their output is redirected, so its end
            # of file shows at no cost that none is left to search for.
            output, errors, presence = (self._pipe(write_ends, each) for each in (*listeners, None))
            # `echo > /dev/stderr` opens the pipe anew, which only its owner may do.
            sandbox.hand_over(output)
            sandbox.hand_over(errors)
            self.process = subprocess.Popen(
                sandbox.command(command),
                stdin=stdin,
                stdout=output,
                stderr=errors,
                pass_fds=(presence,),
                cwd=sandbox.work,
                env=environment,
                start_new_session=True,
            )
        # Only Linux can wake `poll` when a process exits.
        with suppress(AttributeError, OSError):
            self._exit_notice = os.pidfd_open(self.process.pid)
            self._cleanup.callback(os.close, self._exit_notice)
            self._poll.register(self._exit_notice, select.POLLIN)

    def _pipe(self, write_ends: ExitStack, listener: Listener | None) -> int:
        read_end, write_end = os.pipe()
        self._cleanup.callback(os.close, read_end)
        write_ends.callback(os.close, write_end)
        self._pipes[read_end] = (codecs.getincrementaldecoder("utf-8")("replace"), listener)
        self._poll.register(read_end, select.POLLIN)
        return write_end

    def has_exited(self) -> bool:
        return self.process.poll() is not None

    def read(self, seconds: float) -> bool:
        """Pass on whatever output arrives within that time. Says whether anything happened."""
        if not self._pipes and self._exit_notice is None:
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(seconds)
            return False
        events = self._poll.poll(seconds * 1000)
        for descriptor, _ in events:
            if descriptor == self._exit_notice:
                self._poll.unregister(descriptor)
                self._exit_notice = None
                continue
            chunk = os.read(descriptor, _CHUNK_BYTES)
            decoder, listener = self._pipes[descriptor]
            self._execution.log(decoder.decode(chunk, final=not chunk))
            if not chunk:
                self._poll.unregister(descriptor)
                del self._pipes[descriptor]
            elif listener:
                listener(chunk)
        return bool(events)

    def ask_to_end(self) -> None:
        signal_all(self.process.pid, signal.SIGTERM, self._mark)
        self.wait_for_all(GRACE_SECONDS)
        kill_all(self.process.pid, self._mark)

    def wait_for_all(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while (self._pipes or not self.has_exited()) and time.monotonic() < deadline:
            self.read(_TICK_SECONDS)

    def end(self) -> None:
        """Kill what is left, and read what it wrote."""
        group = self.process.pid
        if self._pipes or signal_group(group, 0):
            kill_all(group, self._mark)
        self.process.wait()
        for _ in range(_LAST_CHUNKS):
            if not self._pipes or not self.read(0):
                return
