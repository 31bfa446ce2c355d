"""One test's own topics and worker processes on the shared broker."""

import json
import os
import re
import signal
import subprocess
import time
import urllib.error
import urllib.request
import uuid
from pathlib import Path
from tempfile import TemporaryDirectory

from streamer.kafka import clients
from streamer.kafka.generations import GenerationError, Names, read_control
from streamer.kafka.progress import members, position
from streamer.kafka.publishing import publish_events, sending
from streamer.kafka.reading import updates
from streamer.settings import Settings
from streamer_agents.events import Removal, Review
from tests.kafka.processes import Process


def eventually(check, seconds=90):
    """The limit only keeps a hang from blocking the suite."""
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, f"never held: {check.__code__.co_filename}:{check.__code__.co_firstlineno}"
        time.sleep(0.1)
    return result


class WorkerProcess:
    def __init__(self, environment, state, patch):
        self.state, self._log = state, state.with_suffix(f".{uuid.uuid4().hex[:4]}.log")
        self._log.touch()
        self.process = Process(["worker"], environment, [os.devnull, self._log, self._log], patch)

    @property
    def log(self):
        return self._log.read_text()

    def get(self, path):
        """The status and body."""
        url = eventually(lambda: self.assert_running() and re.search(r"http://127\.0\.0\.1:\d+", self.log))[0]
        try:
            with urllib.request.urlopen(url + path, timeout=30) as response:
                return response.status, response.read().decode()
        except urllib.error.HTTPError as error:
            return error.code, error.read().decode()

    def metric(self, name):
        return float(re.search(rf"^{name} (\S+)", self.get("/metrics")[1], re.MULTILINE)[1])

    def assert_running(self):
        assert self.process.poll() is None, self.log
        return True

    def ready(self):
        eventually(lambda: self.get("/readyz")[0] == 200)
        return self

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return self.process.wait(60)


class Deployment:
    def __init__(self, broker, directory):
        self.broker, self.directory, self.workers = broker, directory, []
        self.patch, self.patience = "", 90
        app = f"t{uuid.uuid4().hex[:8]}"
        self.values = {
            "broker": broker.address,
            "app": app,
            "reviews_topic": f"{app}.reviews",
            "summaries_topic": f"{app}.summaries",
            "dead_letters_topic": f"{app}.dead-letters",
            "partitions": 2,
            "debounce": 0.2,
            "session_timeout": 3,
            "http_port": 0,
        }

    @property
    def settings(self):
        return Settings.of(**self.values)

    def environment(self, **values):
        return os.environ | {f"STREAMER_{name.upper()}": str(value) for name, value in (self.values | values).items()}

    def worker(self, name="a", *, patch="", **values):
        state = self.directory / name
        self.workers.append(WorkerProcess(self.environment(state=state, **values), state, f"{self.patch}\n{patch}"))
        return self.workers[-1]

    def run(self, *arguments, input="", check=True, **values):
        with TemporaryDirectory() as directory:
            streams = [Path(directory, name) for name in ("in", "out", "err")]
            for path, text in zip(streams, [input, "", ""], strict=True):
                path.write_text(text)
            process = Process(arguments, self.environment(**values), streams)
            try:
                done = subprocess.CompletedProcess(arguments, process.wait(240), *(p.read_text() for p in streams[1:]))
            finally:
                process.kill()
        assert not (check and done.returncode), done.stderr
        done.results = [json.loads(line) for line in done.stdout.splitlines()]
        return done

    def publish(self, events):
        publish_events(self.settings, (Review(**each) if isinstance(each, dict) else each for each in events))

    def send(self, *records):
        """Keys and values as they are."""
        self.publish([])
        with sending(self.settings) as sender:
            for key, value in records:
                sender.send(self.values["reviews_topic"], key, value)

    def members(self, generation=0):
        with clients.admin(self.settings) as admin:
            return members(admin, Names(self.settings, generation).group)

    def is_settled(self):
        """The live generation has no lag and no pending refresh."""
        try:
            live = read_control(self.settings).live
        except GenerationError:
            return False
        names = Names(self.settings, live.generation)
        with clients.admin(self.settings) as admin:
            if position(admin, names.group, self.values["reviews_topic"]).lag:
                return False
            tagged = position(admin, names.group, names.tagged)
        done = {"pending": 0, "epoch": live.epoch}
        return tagged.ends and not tagged.lag and all(tagged.notes.get(number) == done for number in tagged.ends)

    def settle(self):
        """Waits until it is settled, and gives what a compacted topic would hold."""
        eventually(lambda: self.is_settled(), self.patience)
        last = {update.entity_id: update for update in self.updates()}
        return {entity: update for entity, update in last.items() if not isinstance(update, Removal)}

    def updates(self, topic=None):
        return list(updates(self.settings, topic or self.values["summaries_topic"]))

    def __enter__(self):
        return self

    def __exit__(self, *failure):
        for worker in self.workers:
            worker.process.kill()
            worker.process.wait()
            print(f"--- worker {worker.state.name}\n{worker.log[-6000:]}")
