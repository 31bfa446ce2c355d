"""A worker process: serves one generation at a time, and follows cut-overs."""

import asyncio
import fcntl
import logging
import signal
import time
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from threading import Thread
from typing import Any, TypeVar

from prometheus_client import generate_latest

from streamer import wire
from streamer.kafka import clients
from streamer.kafka.generations import Control, Names, control_topic, read_control
from streamer.kafka.progress import wait_until_caught_up
from streamer.kafka.reading import records
from streamer.kafka.roles import enrol, served, take_role
from streamer.settings import Settings
from streamer_agents.database import StateError
from streamer_agents.models import Models
from streamer_agents.worker import metrics
from streamer_agents.worker.app import Worker
from streamer_agents.worker.failures import die
from streamer_agents.worker.role import Options

log = logging.getLogger(__name__)

Result = TypeVar("Result")

_STOP_TIMEOUT = 20


def in_background(work: Callable[[], Result]) -> "asyncio.Future[Result]":
    """Unlike `asyncio.to_thread`, on a thread that cannot hold up the exit."""
    done: Future[Result] = Future()
    done.set_running_or_notify_cancel()

    def run() -> None:
        try:
            done.set_result(work())
        except BaseException as error:
            done.set_exception(error)

    Thread(target=run, daemon=True).start()
    return asyncio.wrap_future(done)


def _patiently(work: Callable[[], Result]) -> Result:
    while True:
        try:
            return work()
        except clients.UnreachableError as error:
            log.warning("waiting for the broker: %s", error)
            time.sleep(1)


@contextmanager
def alone_in(directory: Path) -> Iterator[None]:
    directory.mkdir(parents=True, exist_ok=True, mode=0o700)
    with (directory / "lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise StateError(f"another worker uses {directory}: give each its own --state") from None
        yield


class Server:
    """Also the health that the HTTP probes report."""

    def __init__(self, settings: Settings, models: Models, directory: Path) -> None:
        self._settings, self._models, self._directory = settings, models, directory
        self._control = Control()
        self._worker: Worker | None = None
        self._idle_since = time.time()

    @property
    def ready(self) -> bool:
        return self._worker is not None and self._worker.ready

    @property
    def live(self) -> bool:
        progress_at = self._worker.progress_at if self._worker else self._idle_since
        return time.time() - progress_at < self._settings.stall_timeout

    def metrics(self) -> bytes:
        metrics.READY.set(self.ready)
        if self._worker:
            metrics.LAG.set(self._worker.consumer.lag)
            metrics.PENDING.set(sum(partition.pending for partition in self._worker.table.owned.values()))
        return generate_latest(metrics.REGISTRY)

    async def serve(self, until: Callable[[], None] | None = None) -> bool:
        """Stops cleanly on SIGTERM or SIGINT, or once `until` has returned on its thread. True in that last case."""
        loop = asyncio.get_running_loop()
        await in_background(lambda: enrol(self._settings, self._models.setup))
        self._control = await in_background(lambda: read_control(self._settings))
        signalled = asyncio.Event()
        for number in signal.SIGTERM, signal.SIGINT:
            loop.add_signal_handler(number, signalled.set)
        ends: list[asyncio.Future[Any]] = [
            asyncio.ensure_future(signalled.wait()),
            in_background(lambda: _patiently(self._follow_control)),
        ]
        ends += [in_background(until)] if until else []
        while not any(end.done() for end in ends):
            await self._serve_role(ends)
        for end in ends:
            if end.done():
                end.result()
        return not signalled.is_set()

    def _follow_control(self) -> None:
        for record in records(self._settings, control_topic(self._settings), {0: self._control.offset}, follow=True):
            self._control = self._control.after(record)

    def _wanted(self, control: Control) -> tuple[int, int]:
        return served(self._settings, control, self._models.setup).number, control.live.epoch

    async def _serve_role(self, ends: "list[asyncio.Future[Any]]") -> None:
        settings, control = self._settings, self._control
        wanted = self._wanted(control)
        number = wanted[0]
        role = await in_background(partial(take_role, settings, control, control.get(number), self._directory))
        log.info("serving generation %d with model %s, into %s", number, self._models.analysis, role.summaries)
        metrics.LIVE_OUTPUT.set(role.summaries == settings.summaries_topic)

        async def role_holds() -> bool:
            return self._wanted(await in_background(lambda: read_control(settings))) == wanted

        worker = Worker(self._models, role, self._options(role_holds))
        # After a replay or a cut-over this state may lack deletions that subscribers have already seen.
        gate = (
            in_background(lambda: _patiently(lambda: wait_until_caught_up(Names(settings, number))))
            if any(wanted)
            else None
        )
        worker.may_publish = gate is None
        self._worker = worker
        starting = asyncio.ensure_future(worker.app.start())  # returns only after the first recovery
        try:
            while not any(end.done() for end in ends) and self._wanted(self._control) == wanted:
                await asyncio.sleep(0.1)
                if starting.done():
                    starting.result()
                worker.may_publish = gate is None or (gate.done() and not gate.result())
        finally:
            self._worker, self._idle_since = None, time.time()
            stopping = asyncio.ensure_future(worker.app.stop())
            await asyncio.wait([stopping], timeout=_STOP_TIMEOUT)
            if not stopping.done() or stopping.cancelled():
                die(clients.UnreachableError(f"Kafka at {settings.broker} did not let this worker leave its group"))
            if error := stopping.exception():
                die(error)
            log.info("stopped serving generation %d", number)

    def _options(self, role_holds: Callable[[], Awaitable[bool]]) -> Options:
        settings = self._settings
        return Options(
            brokers=settings.broker.split(","),
            credentials=clients.faust_credentials(settings),
            client_id=f"streamer.{self._models.analysis}.{self._models.setup}",
            decode=wire.decoder(settings),
            encode=wire.summary_encoder(settings),
            role_holds=role_holds,
            debounce=settings.debounce,
            max_wait=settings.max_wait,
            standbys=settings.standbys,
            session_timeout=settings.session_timeout,
            erasure_days=settings.erasure_days,
        )
