"""Starts `streamer` in a process of its own, forked from one that has already paid for importing torch."""

import ctypes
import multiprocessing
import os
import signal
import sys
from pathlib import Path

from streamer import model_process

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(
    [
        *("pytest", "faust", "faust.transport.drivers.aiokafka", "streamer.http.server", "streamer.commands.replay"),
        *("streamer_models.composer", "streamer_models.features"),
    ]
)


def _as_if_spawned():
    """A spawned process inherits neither the state's lock nor its parent's end of the pipe, which would never close."""
    ctypes.CDLL(None).prctl(1, signal.SIGKILL)  # PR_SET_PDEATHSIG
    for link in list(Path("/proc/self/fd").iterdir()):
        if link.resolve().name == "lock":
            os.close(int(link.name))


def _main(arguments, environment, patch, streams):
    for number, path in enumerate(streams):
        os.dup2(os.open(path, os.O_WRONLY | os.O_APPEND if number else os.O_RDONLY), number)
    sys.stdin, sys.argv = open(0), ["streamer", *arguments]  # noqa: SIM115
    os.environ.update(environment)
    if arguments[0] == "worker":  # it has no threads yet, so its models can share the imports too
        model_process._PROCESSES = multiprocessing.get_context("fork")
        os.register_at_fork(after_in_child=_as_if_spawned)
    exec(patch, {})
    from streamer.cli import main

    main()


class Process:
    """`patch` is Python to run in the process first: a fault to inject, or a guard to take out."""

    def __init__(self, arguments, environment, streams, patch=""):
        self._process = _FORKS.Process(target=_main, args=(list(map(str, arguments)), environment, patch, streams))
        self._process.start()
        self.pid = self._process.pid

    def poll(self):
        return self._process.exitcode

    def wait(self, seconds=60):
        self._process.join(seconds)
        assert self.poll() is not None, "the process did not end"
        return self.poll()

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def kill(self):
        self._process.kill()
