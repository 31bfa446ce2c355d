"""A platform's own events in, and its readers out, through a real broker."""

import asyncio
import json
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

from streamer import wire
from streamer.files.lines import kafka_record
from streamer.http import follower
from streamer.http.server import serve
from streamer.kafka import clients
from streamer.kafka.reading import records
from tests.kafka.deployment import eventually
from tests.streamer.files.test_forms import AVRO_SCHEMA, CASES, FORMS
from tests.streamer.http.client import get, next_event, request
from tests.streamer.samples import summary
from tests.streamer.wire.registry import schema_registry

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"


def test_a_worker_reads_debezium_and_avro_through_a_registry_outage_and_writes_avro(deployment):
    names = ["debezium-records.jsonl", "debezium-flattened.jsonl", "confluent-avro-records.jsonl"]
    lines = [line for name in names for line in (FORMS / name).read_bytes().splitlines()]
    with schema_registry() as registry:
        registry.schemas += [{"schema": AVRO_SCHEMA}] * 7
        deployment.values |= {"registry": registry.url, "summary_format": "avro"}
        worker = deployment.worker().ready()
        registry.failure, asked = (503, {}), len(registry.requests)
        deployment.send(*(kafka_record(json.loads(line)) or (b"tent", line) for line in lines))
        eventually(lambda: worker.assert_running() and len(registry.requests) >= asked + 2)
        registry.failure = None
        found = {
            entity: (each.review_count, round(each.rating.mean, 2)) for entity, each in deployment.settle().items()
        }
        assert found == {entity: figures for name in names for entity, figures in CASES[name][1].items()}
        assert json.loads(worker.get("/v1/summaries/pump-9")[1])["review_count"] == 3
    assert {each.value[:5] for each in records(deployment.settings, deployment.values["summaries_topic"])} == {
        b"\0\0\0\0\x08"
    }
    assert list(records(deployment.settings, deployment.values["dead_letters_topic"])) == []


def test_the_examples_run_and_either_worker_serves_every_entity(deployment):
    def example(name, topic):
        return [sys.executable, EXAMPLES / name, deployment.broker.address, deployment.values[topic]]

    workers = [deployment.worker(name) for name in "ab"]
    urls = [re.search(r"http://127\.0\.0\.1:\d+", worker.ready().log)[0] for worker in workers]
    eventually(lambda: len(deployment.members()) == 2)
    with request(urls[0], "/v1/events?entity_id=luigis") as feed:
        subprocess.run(example("producer.py", "reviews_topic"), check=True, timeout=60)
        while (event := next_event(feed)[1])["review_count"] < 3:
            pass
    deployment.publish({"review_id": "r1", "entity_id": f"e{number}", "rating": 4} for number in range(8))
    expected = [each.model_dump(mode="json") for _, each in sorted(deployment.settle().items())]
    assert len(expected) == 9
    eventually(lambda: all(get(url, "/v1/summaries")[1]["summaries"] == expected for url in urls))
    with subprocess.Popen(example("subscriber.py", "summaries_topic"), stdout=subprocess.PIPE, text=True) as subscriber:
        try:
            assert f"luigis: {event['text']}\n" in subscriber.stdout
        finally:
            subscriber.kill()


def test_the_api_keeps_serving_while_it_is_cut_off_and_then_catches_up(deployment, monkeypatch):
    settings, cut_off, poll = deployment.settings, [], follower.Reader.poll

    def failing(reader, *arguments):
        if cut_off:
            cut_off.append("noticed")
            raise clients.UnreachableError("no broker")
        return poll(reader, *arguments)

    @contextmanager
    def sending():
        with clients.producer(settings) as producer:
            yield lambda key, value, **more: producer.send(settings.summaries_topic, value, key, **more).get(30)

    def entities(url):
        return [each["entity_id"] for each in get(url, "/v1/summaries")[1]["summaries"]]

    def scenario(url):
        with sending() as send:
            send(b"a", wire.summary_encoder(settings)(summary("a")))
            send(b"junk", b"not a summary")
            assert entities(url) == ["a"]
            cut_off.append(True)
            eventually(lambda: "noticed" in cut_off)
            send(b"a", None, headers=[("revision", b"2")])
            send(b"b", wire.summary_encoder(settings)(summary("b")))
            assert entities(url) == ["a"]
            monkeypatch.undo()
            eventually(lambda: entities(url) == ["b"])

    async def serving():
        async with serve(settings, SimpleNamespace(live=True, ready=True, metrics=bytes)) as url:
            await asyncio.to_thread(scenario, url)

    with clients.admin(settings) as admin:
        admin.create_topics({settings.summaries_topic: {"num_partitions": 2, "replication_factor": 1}})
    monkeypatch.setattr(follower.Reader, "poll", failing)
    asyncio.run(serving())
