"""Processes and clocks for the benchmarks."""

import os
import re
import subprocess
import sys
import time
import uuid
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import urlopen

from streamer.kafka import clients
from streamer.kafka.broker import free_port
from streamer.kafka.generations import Names
from streamer.kafka.progress import position
from streamer.settings import Settings

Figure = tuple[str, float]


def seconds(work: Callable[[], object], clock: Callable[[], float] = time.perf_counter) -> float:
    start = clock()
    work()
    return clock() - start


def streamer(*arguments: object, environment: Mapping[str, str] | None = None) -> None:
    command = [sys.executable, "-m", "streamer", *map(str, arguments)]
    subprocess.run(command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)


class Site:
    """A deployment of its own on the broker."""

    def __init__(self, broker: str, **values: object) -> None:
        app = f"bench-{uuid.uuid4().hex[:8]}"
        topics = {f"{topic}_topic": f"{app}.{topic}" for topic in ("reviews", "summaries", "dead_letters")}
        values = {"broker": broker, "app": app, **topics, **values}
        self.settings = Settings.of(**values)
        self.environment = os.environ | {f"STREAMER_{name.upper()}": str(value) for name, value in values.items()}

    @contextmanager
    def worker(self) -> Iterator["Worker"]:
        """On an empty disk."""
        port = free_port()
        with TemporaryDirectory() as directory:
            command = [sys.executable, "-m", "streamer", "worker", "--state", directory, "--http-port", str(port)]
            with subprocess.Popen(command, env=self.environment, stderr=subprocess.DEVNULL) as process:
                try:
                    yield Worker(process, port)
                finally:
                    process.terminate()

    def wait_until_read(self, group: str, *topics: str) -> None:
        with clients.admin(self.settings) as admin:
            for topic in topics:
                while position(admin, group, topic).lag:
                    time.sleep(0.25)

    def wait_until_stored(self) -> None:
        names = Names(self.settings, 0)
        self.wait_until_read(names.group, self.settings.reviews_topic, names.tagged)


class Worker:
    def __init__(self, process: "subprocess.Popen[bytes]", port: int) -> None:
        self.process, self.url = process, f"http://127.0.0.1:{port}"

    def wait_for(self, probe: str) -> None:
        """`/healthz` answers once the models are loaded, and `/readyz` once the state is recovered."""
        while self.process.poll() is None:
            with suppress(OSError), urlopen(self.url + probe):
                return
            time.sleep(0.05)
        raise RuntimeError("the worker ended")

    @property
    def peak_megabytes(self) -> float:
        """The sum of its processes' peaks."""
        pid = self.process.pid
        family = [pid, *Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]
        statuses = "".join(Path(f"/proc/{member}/status").read_text() for member in family)
        return sum(map(int, re.findall(r"VmHWM:\s+(\d+)", statuses))) / 1024
