"""Two workers under seeded faults. `--long` runs 50,000 events under 30 faults, on five seeds."""

import random
import shutil
import signal
import time
from itertools import pairwise

import pytest

from streamer.kafka.broker import LocalBroker, free_port
from tests.kafka.deployment import Deployment, eventually
from tests.streams import churn, comparable, counts, embedded, expected_counts


class Faults:
    def __init__(self, deployment, rng):
        self.deployment, self.rng = deployment, rng
        self.workers = {name: deployment.worker(name) for name in "ab"}

    def _victim(self):
        name = self.rng.choice("ab")
        return name, self.workers[name]

    def kill(self):
        name, worker = self._victim()
        worker.stop(signal.SIGKILL)
        self.workers[name] = self.deployment.worker(name)

    def wipe(self):
        name, worker = self._victim()
        worker.stop(signal.SIGKILL)
        shutil.rmtree(worker.state)
        self.workers[name] = self.deployment.worker(name)

    def freeze(self):
        _, worker = self._victim()
        worker.process.send_signal(signal.SIGSTOP)
        time.sleep(self.deployment.values["session_timeout"] + self.rng.uniform(1, 3))
        worker.process.send_signal(signal.SIGCONT)

    def leave_and_join(self):
        name, worker = self._victim()
        assert worker.stop() == 0, worker.log
        self.workers[name] = self.deployment.worker(name)

    def restart_broker(self):
        self.deployment.broker.stop()
        self.deployment.broker.start()

    def wait_for_workers(self):
        """Until both have joined once. They may well be rebalancing or recovering when the next fault comes."""
        for worker in self.workers.values():
            eventually(lambda worker=worker: worker.assert_running() and "ready, with" in worker.log)


def test_sigterm_ends_a_busy_worker_whose_broker_is_gone(java, tmp_path):
    with LocalBroker(tmp_path / "kafka", free_port()) as broker, Deployment(broker, tmp_path) as deployment:
        deployment.publish(churn(1, 10_000, entities=100))
        worker = deployment.worker().ready()
        broker.process.kill()
        eventually(lambda: "coordinator dead" in worker.log)
        assert worker.stop() == 0 or "with nothing lost" in worker.log


def pytest_generate_tests(metafunc):
    sizes = [(seed, 50_000, 30) for seed in range(1, 6)] if metafunc.config.getoption("long") else [(0, 4_000, 5)]
    if "seed" in metafunc.fixturenames:
        metafunc.parametrize(("seed", "size", "fault_count"), sizes)


@pytest.mark.timeout(1200)
def test_faults_change_no_summary(java, tmp_path, models, seed, size, fault_count):
    rng, events = random.Random(seed), churn(seed, size, entities=size // 250)
    kinds = [Faults.kill, Faults.wipe, Faults.freeze, Faults.leave_and_join, Faults.restart_broker]
    plan = rng.sample(kinds * (fault_count // 5), fault_count)
    with LocalBroker(tmp_path / "kafka", free_port()) as broker, Deployment(broker, tmp_path) as deployment:
        deployment.values["partitions"], deployment.patience = 4, 300
        faults = Faults(deployment, rng)
        for number, fault in enumerate(plan):
            faults.wait_for_workers()
            deployment.publish(events[size * number // fault_count : size * (number + 1) // fault_count])
            time.sleep(rng.uniform(0, 1))
            fault(faults)
        final = deployment.settle()
        seen = deployment.updates()
        for worker in faults.workers.values():
            worker.assert_running()

    assert counts(final.values()) == expected_counts(events)
    assert comparable(final.values()) == comparable(embedded(models, events))
    for entity in final:
        revisions = [update.revision for update in seen if update.entity_id == entity]
        assert all(earlier < later for earlier, later in pairwise(revisions))
