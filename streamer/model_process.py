"""One of a worker's models, in a process of its own.

On threads, the tagger, the composer and Faust would share the interpreter's lock, and take turns on one core.
"""

import gc
import logging
import multiprocessing
import signal
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from multiprocessing.connection import Connection, wait
from threading import Lock
from typing import Any, TypeVar, cast

from prometheus_client import ProcessCollector

from streamer.logs import log_as_json
from streamer_agents.worker.metrics import REGISTRY
from streamer_models.errors import ModelError

log = logging.getLogger(__name__)

Model = TypeVar("Model")

_PROCESSES = multiprocessing.get_context("spawn")  # CUDA and running threads do not survive a fork


@contextmanager
def in_own_process(name: str, load: Callable[[], Model]) -> Iterator[Model]:
    """A stand-in with the model's `fingerprint` and methods, for any thread. It raises what they or `load` raise."""
    ours, theirs = _PROCESSES.Pipe()
    process = _PROCESSES.Process(target=_serve, args=(load, theirs, gc.get_threshold()), name=name)
    with theirs:
        process.start()
    usage = ProcessCollector(f"streamer_{name}", lambda: process.pid or 0, registry=REGISTRY)
    try:
        yield cast(Model, _StandIn(name, ours))
    finally:
        REGISTRY.unregister(usage)
        process.kill()  # it holds nothing that could be lost
        process.join()


class _StandIn:
    def __init__(self, name: str, pipe: "Connection[Any, Any]") -> None:
        self._name, self._pipe, self._asking, self._listening = name, pipe, Lock(), Lock()

    @property
    def fingerprint(self) -> object:
        return self._call("__getattribute__", "fingerprint")

    def __getattr__(self, method: str) -> Callable[..., object]:
        return partial(self._call, method)

    def _call(self, method: str, *arguments: object) -> object:
        """One call waits in the pipe while another is answered, so that the model never waits for this process."""
        try:
            with ExitStack() as turn:
                with self._asking:
                    self._pipe.send((method, arguments))
                    turn.enter_context(self._listening)
                answer = self._pipe.recv()
        except (EOFError, OSError):
            raise ModelError(f"the {self._name} process has ended: check that it has enough memory") from None
        if isinstance(answer, Exception):
            raise answer
        return answer


def _serve(load: Callable[[], object], pipe: "Connection[Any, Any]", collect_at: tuple[int, int, int]) -> None:
    """It ends with its parent, and not on a signal to their group, since the parent still has a batch to finish."""
    for number in signal.SIGINT, signal.SIGTERM:
        signal.signal(number, signal.SIG_IGN)
    gc.set_threshold(*collect_at)
    log_as_json()
    try:
        model = load()
    except Exception as error:
        model = error
    parent = multiprocessing.parent_process()
    with suppress(EOFError, OSError):
        while parent and wait([pipe, parent.sentinel]) == [pipe]:
            method, arguments = pipe.recv()
            pipe.send(model if isinstance(model, Exception) else _answer(getattr(model, method), arguments))


def _answer(method: Callable[..., object], arguments: tuple[object, ...]) -> object:
    try:
        return method(*arguments)
    except Exception as error:
        log.error("a model failed", exc_info=error)  # its stack does not cross the pipe
        return error
