"""Keeping child processes alive, and leaving none behind."""

import ctypes
import logging
import os
import resource
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Final, Self

import click

from rummy_service.launch import logs
from rummy_service.settings import MAX_CONNECTIONS, CannotStart, log_level

log = logging.getLogger(__name__)

_STOP_SIGNALS: Final = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
_STOP_SECONDS: Final = 10
_RESTART_SECONDS: Final = 1
_PR_SET_PDEATHSIG: Final = 1


def die_with_parent() -> None:
    """Have Linux kill this process when its parent dies.

    Then even `kill -9` of the parent leaves no orphan holding the port or the data folder.
    """
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)


def allow_open_files() -> None:
    """Every connection is an open file, and the usual soft limit is 1,024."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = MAX_CONNECTIONS if hard < 0 else min(hard, MAX_CONNECTIONS)
    with suppress(ValueError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


@dataclass(frozen=True)
class Program:
    name: str
    command: Sequence[str]
    inherits: Sequence[int] = ()
    prepare: Callable[[], Sequence[str]] = tuple
    """Called before each start. It returns extra arguments for the command."""
    log: object = "the lines above"
    environ: Mapping[str, str] = field(default_factory=dict)
    socket: Path | None = None
    """The program's Unix socket. If a /tmp cleaner removes it, the program is restarted."""


class Child:
    def __init__(self, program: Program, environ: Mapping[str, str]) -> None:
        self.program = program
        self.started, self.was_listening = time.monotonic(), False
        # Each child gets its own process group, so it misses the terminal's Ctrl-C and can be
        # stopped in order. It does not get its own session, because Linux shares the cores evenly
        # among sessions, whatever `nice` says.
        self.process = subprocess.Popen(
            [*program.command, *program.prepare()],
            env={**environ, **program.environ},
            stdin=subprocess.DEVNULL,
            pass_fds=program.inherits,
            process_group=0,
            preexec_fn=die_with_parent,  # noqa: PLW1509 (the supervisor has no threads)
        )

    @property
    def is_dead(self) -> bool:
        return self.process.poll() is not None

    def finish(self, seconds: float) -> None:
        """Wait for the child, then end it and whatever it forked."""
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(seconds)
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()


class Supervisor:
    """Starts groups of programs, and on leaving stops the groups in reverse order."""

    def __init__(self, environ: Mapping[str, str]) -> None:
        self._environ = environ
        self._groups: list[list[Child]] = []
        self._stopping = False

    def __enter__(self) -> Self:
        logs.configure(log_level(self._environ))
        for number in _STOP_SIGNALS:
            # Under nohup SIGHUP is ignored, and it must stay ignored.
            if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:
                signal.signal(number, self._stop)
        return self

    def __exit__(self, *_: object) -> None:
        for group in reversed(self._groups):
            for child in group:
                child.process.terminate()
            for child in group:
                child.finish(_STOP_SECONDS)

    def start(self, *programs: Program) -> None:
        self._groups.append([Child(program, self._environ) for program in programs])

    def wait_until(self, ready: Callable[[], bool]) -> None:
        """During start-up a child's death is an error, since restarting would only repeat it."""
        while not ready():
            if self._stopping:
                raise click.Abort
            for group in self._groups:
                for child in group:
                    if child.is_dead:
                        name, where = child.program.name, child.program.log
                        raise CannotStart(f"The {name} could not start: see {where}.")
            time.sleep(0.05)

    def keep_running(self, meanwhile: Callable[[], None] = lambda: None) -> None:
        while not self._stopping:
            meanwhile()
            for group in self._groups:
                group[:] = map(self._revived, group)
            time.sleep(0.1)

    def _revived(self, child: Child) -> Child:
        if (socket := child.program.socket) and socket.exists():
            child.was_listening = True
        elif child.was_listening:
            child.was_listening = False
            child.process.terminate()
        if not child.is_dead or time.monotonic() < child.started + _RESTART_SECONDS:
            return child
        child.finish(0)
        ending = f"The {child.program.name} ended with status {child.process.returncode}"
        log.warning("%s: see %s. Starting it again.", ending, child.program.log)
        return Child(child.program, self._environ)

    def _stop(self, *_: object) -> None:
        self._stopping = True
