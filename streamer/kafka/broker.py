"""A local single-node Apache Kafka, for trying Streamer out and for its tests."""

import base64
import fcntl
import os
import re
import shutil
import socket
import subprocess
import time
import uuid
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

from platformdirs import user_cache_path

from streamer.output import messages
from streamer_models.errors import StreamerError

KAFKA_VERSION = "4.1.2"
_JAVA_VERSION = 17
_START_TIMEOUT = 120

_POM = f"""<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>streamer</groupId><artifactId>broker</artifactId><version>1</version>
  <dependencies>
    <dependency>
      <groupId>org.apache.kafka</groupId><artifactId>kafka_2.13</artifactId><version>{KAFKA_VERSION}</version>
    </dependency>
    <dependency><groupId>org.slf4j</groupId><artifactId>slf4j-simple</artifactId><version>1.7.36</version></dependency>
  </dependencies>
</project>"""


class LocalBrokerError(StreamerError):
    """The local broker cannot run."""


def find_java() -> str:
    home = os.environ.get("JAVA_HOME")
    java = (home and shutil.which("java", path=Path(home, "bin"))) or shutil.which("java")
    needed = f"the local Kafka broker needs Java {_JAVA_VERSION} or later"
    if not java:
        raise LocalBrokerError(f"{needed}, and none was found: install it (Debian: apt install default-jre-headless)")
    found = re.search(
        r'version "(?:1\.)?(\d+)', subprocess.run([java, "-version"], capture_output=True, text=True).stderr
    )
    if not found or int(found[1]) < _JAVA_VERSION:
        raise LocalBrokerError(f"{needed}, and {java} is not: install a newer one, or set JAVA_HOME")
    return java


def find_jars() -> Path:
    """Fetched by Maven on first use."""
    jars = user_cache_path("streamer") / f"kafka-{KAFKA_VERSION}"
    if not jars.is_dir():
        jars.parent.mkdir(parents=True, exist_ok=True)
        with (jars.parent / "kafka.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)  # two Mavens can spoil each other's downloads
            if not jars.is_dir():
                _fetch(jars)
    return jars


def _fetch(jars: Path) -> None:
    if not (maven := shutil.which("mvn")):
        raise LocalBrokerError("fetching Apache Kafka needs Maven, once: install it (Debian: apt install maven)")
    messages.print(f"Fetching Apache Kafka {KAFKA_VERSION} from Maven Central, once...")
    with TemporaryDirectory(dir=jars.parent) as work:
        Path(work, "pom.xml").write_text(_POM)
        goal = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies"
        done = subprocess.run(
            [maven, "-q", "-B", goal, "-DoutputDirectory=jars"], cwd=work, capture_output=True, text=True
        )
        if done.returncode:
            cause = next((line for line in done.stdout.splitlines() if "ERROR" in line), done.stderr.strip())
            raise LocalBrokerError(f"Maven could not fetch Apache Kafka: {cause}")
        Path(work, "jars").rename(jars)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def _listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class LocalBroker:
    """Keeps its data in `directory`, so it can be stopped and started again.

    `listeners` adds to the plaintext one, as in `SSL://127.0.0.1:9093`; `formatting` is passed to Kafka's storage tool.
    """

    def __init__(
        self,
        directory: Path,
        port: int,
        properties: Mapping[str, object] | None = None,
        listeners: Sequence[str] = (),
        formatting: Sequence[str] = (),
    ) -> None:
        self.directory, self.port, self.address = directory.resolve(), port, f"127.0.0.1:{port}"
        self.log = self.directory / "broker.log"
        self._properties, self._formatting = properties or {}, formatting
        self._listeners = ",".join([f"PLAINTEXT://{self.address}", *listeners])
        self._java = [find_java(), "-Xmx512m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-cp", f"{find_jars()}/*"]
        self.process: subprocess.Popen[bytes] | None = None

    def _configure(self) -> Path:
        controller = f"127.0.0.1:{free_port()}"
        properties = {
            "process.roles": "broker,controller",
            "node.id": 1,
            "controller.quorum.voters": f"1@{controller}",
            "controller.listener.names": "CONTROLLER",
            "listeners": f"{self._listeners},CONTROLLER://{controller}",
            "advertised.listeners": self._listeners,
            "log.dirs": (self.directory / "data").as_posix().encode("unicode_escape").decode().replace("\\x", "\\u00"),
            "auto.create.topics.enable": "false",
            "group.initial.rebalance.delay.ms": 0,
            "group.min.session.timeout.ms": 1000,
            "log.cleaner.dedupe.buffer.size": 2**24,
            "offsets.topic.num.partitions": 1,
            "offsets.topic.replication.factor": 1,
            "transaction.state.log.num.partitions": 1,
            "transaction.state.log.replication.factor": 1,
            "transaction.state.log.min.isr": 1,
            **self._properties,
        }
        path = self.directory / "server.properties"
        path.write_text("".join(f"{name}={value}\n" for name, value in properties.items()))
        return path

    def start(self) -> None:
        if _listens(self.port):
            raise LocalBrokerError(f"something already listens on {self.address}: stop it, or choose another --port")
        self.directory.mkdir(parents=True, exist_ok=True)
        config = str(self._configure())
        with self.log.open("wb") as log:
            if not (self.directory / "data" / "meta.properties").exists():
                cluster = base64.urlsafe_b64encode(uuid.uuid4().bytes).decode().rstrip("=")
                tool = ["kafka.tools.StorageTool", "format", f"--cluster-id={cluster}", "-c", config, *self._formatting]
                subprocess.run([*self._java, *tool], stdout=log, stderr=log, check=False)
            self.process = subprocess.Popen([*self._java, "kafka.Kafka", config], stdout=log, stderr=log)
        deadline = time.monotonic() + _START_TIMEOUT
        while b"Kafka Server started" not in self.log.read_bytes():
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.stop()
                raise LocalBrokerError(f"Kafka did not start: see {self.log}")
            time.sleep(0.1)

    def wait(self) -> None:
        if self.process:
            self.process.wait()

    def stop(self) -> None:
        if self.process:
            self.process.terminate()
            try:
                self.process.wait(30)
            except subprocess.TimeoutExpired:
                self.process.kill()
                self.process.wait()

    def __enter__(self) -> Self:
        try:
            self.start()
        except BaseException:
            self.stop()
            raise
        return self

    def __exit__(self, *failure: object) -> None:
        self.stop()
