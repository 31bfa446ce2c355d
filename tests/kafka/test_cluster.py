"""Three brokers. Collected only with `--long`."""

import time

import pytest

from streamer.kafka import clients
from streamer.kafka.broker import LocalBroker, free_port
from tests.kafka.deployment import Deployment
from tests.streams import churn, comparable, counts, embedded, expected_counts


@pytest.fixture
def brokers(java, tmp_path):
    """The first is also the controller."""
    controller, ports = f"127.0.0.1:{free_port()}", [free_port() for _ in range(3)]
    shared = {
        "controller.quorum.voters": f"0@{controller}",
        "offsets.topic.replication.factor": 3,
        "transaction.state.log.replication.factor": 3,
        "transaction.state.log.min.isr": 2,
    }
    nodes = []
    for node, port in enumerate(ports):
        own = {"node.id": node, "listeners": f"PLAINTEXT://127.0.0.1:{port}", "process.roles": "broker"}
        if node == 0:
            own |= {"listeners": f"{own['listeners']},CONTROLLER://{controller}", "process.roles": "broker,controller"}
        cluster = ["--cluster-id=c3RyZWFtZXItdGVzdHMtMA"]
        nodes.append(LocalBroker(tmp_path / f"kafka-{node}", port, shared | own, formatting=cluster))
    with nodes[0], nodes[1], nodes[2]:
        yield nodes


@pytest.mark.timeout(600)
def test_topics_are_replicated_and_killing_a_broker_changes_no_summary(brokers, tmp_path, models):
    events = churn(7, 8_000, entities=40)
    with Deployment(brokers[0], tmp_path) as deployment:
        deployment.values |= {"broker": ",".join(broker.address for broker in brokers), "partitions": 4}
        deployment.patience = 200
        workers = [deployment.worker(name).ready() for name in "ab"]
        with clients.admin(deployment.settings) as admin:
            topics = admin.describe_topics(admin.list_topics())
        assert {len(partition["replica_nodes"]) for topic in topics for partition in topic["partitions"]} == {3}
        for number, victim in enumerate(brokers[1:] * 2):
            deployment.publish(events[2_000 * number : 2_000 * (number + 1)])
            time.sleep(0.5)
            victim.process.kill()
            time.sleep(15)  # until the controller has chosen new leaders
            victim.start()
            time.sleep(5)
        final = deployment.settle()
        for worker in workers:
            worker.assert_running()
    assert counts(final.values()) == expected_counts(events)
    assert comparable(final.values()) == comparable(embedded(models, events))
