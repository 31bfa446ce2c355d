"""What stock Faust gets wrong, on real Kafka. With `--long`, each guard is taken out, and its test must then fail."""

import json
import shutil
import signal
import time

import pytest
from confluent_kafka import Producer
from kafka import OffsetAndMetadata, TopicPartition
from kafka.admin import ConfigResource, ConfigResourceType

from streamer.kafka import clients
from streamer.kafka.generations import Names
from streamer.kafka.progress import position
from streamer.kafka.reading import records
from tests.kafka.deployment import eventually
from tests.kafka.test_erase import test_an_erased_review_leaves_every_topic_and_file as erasure
from tests.streams import review


def rewritten(module, old, new):
    """Python that makes a worker load `module` with one change to its source."""
    return f"""
import importlib.util, sys
spec = importlib.util.find_spec("streamer_agents.worker.{module}")
source = spec.loader.get_source(spec.name)
assert {old!r} in source, "this change no longer applies"
sys.modules[spec.name] = module = importlib.util.module_from_spec(spec)
setattr(sys.modules["streamer_agents.worker"], "{module}", module)
exec(compile(source.replace({old!r}, {new!r}), spec.origin, "exec"), module.__dict__)
"""


def librdkafka(deployment, **options):
    deployment.publish([])
    return Producer({"bootstrap.servers": deployment.broker.address, **options})


def produce(producer, deployment, event, key=None):
    producer.produce(deployment.values["reviews_topic"], event and json.dumps(event), key)


def test_aborted_input_is_passed_over_and_lag_reaches_zero(deployment):
    producer = librdkafka(deployment, **{"transactional.id": deployment.values["app"]})
    producer.init_transactions(30)
    for number in range(40):
        producer.begin_transaction()
        produce(producer, deployment, review("cafe", number), str(number))
        producer.flush()
        producer.abort_transaction() if number % 4 else producer.commit_transaction()
    deployment.worker()
    assert deployment.settle()["cafe"].review_count == 10


def test_any_partitioner_codec_and_key_give_the_same_result(deployment):
    deployment.values["partitions"] = 5
    codecs = ["none", "gzip", "snappy", "lz4", "zstd"]
    for codec, partitioner in zip(codecs, ["murmur2_random", "consistent_random"] * 3, strict=False):
        producer = librdkafka(deployment, **{"compression.type": codec, "partitioner": partitioner})
        for number in range(30):
            name = f"{codec}-{number}"
            produce(producer, deployment, review("cafe", name), [name, "cafe", None][number % 3])
        producer.flush()
    producer = librdkafka(deployment, partitioner="consistent")
    for codec in codecs:
        for number in range(0, 30, 3):
            produce(producer, deployment, None, f"{codec}-{number}")
    producer.flush()
    deployment.worker()
    assert deployment.settle()["cafe"].review_count == 100


def test_compacted_input_is_read_to_its_end(deployment):
    topic = deployment.values["reviews_topic"]
    configs = {"cleanup.policy": "compact", "max.compaction.lag.ms": "200", "min.cleanable.dirty.ratio": "0"}
    with clients.admin(deployment.settings) as admin:
        admin.create_topics({topic: {"num_partitions": 1, "configs": configs}}, wait_for_metadata=True)
    edits = [review("cafe", n if n % 3 == 0 else "edited", updated_at=1_700_000_000 + n) for n in range(900)]
    deployment.publish(edits)
    eventually(lambda: deployment.publish(edits[-1:]) or len(list(records(deployment.settings, topic))) < 400)
    deployment.worker()
    assert deployment.settle()["cafe"].review_count == 301


SLOW_RECOVERY = """
import asyncio
from streamer_agents.worker.table import ReviewTable
resume = ReviewTable.resume
async def slowly(self):
    await asyncio.sleep(1)
    await resume(self)
ReviewTable.resume = slowly
"""


def test_input_that_waits_through_slow_recoveries_is_kept(deployment):
    """The partitions' committed offsets are absent, zero and positive."""
    deployment.values["partitions"] = 3
    deployment.publish([review("cafe", n) for n in range(600)])
    with clients.admin(deployment.settings) as admin:
        topic, group = deployment.values["reviews_topic"], Names(deployment.settings, 0).group
        position(admin, group, topic)
        admin.alter_group_offsets(group, {TopicPartition(topic, n + 1): OffsetAndMetadata(n, "", -1) for n in (0, 1)})
    for name in "ab":
        deployment.worker(name, patch=SLOW_RECOVERY)
    assert deployment.settle()["cafe"].review_count == 599


SLOW_CHANGELOG = """
import time
from streamer_agents.worker import guards
take, since = guards._Thread._take, []
async def late(self, topic, *rest):
    since.append(time.monotonic())
    held = topic.endswith("changelog") and since[-1] - since[0] < 3
    return guards.Batch(topic) if held else await take(self, topic, *rest)
guards._Thread._take = late
"""


def test_no_input_is_stored_before_recovery_ends(deployment):
    deployment.publish([review("cafe", 1, rating=5, updated_at="2026-02-01")])
    worker = deployment.worker()
    deployment.settle()
    worker.stop()
    deployment.publish([review("cafe", 1, rating=1, updated_at="2026-01-01")])
    deployment.worker("empty", patch=SLOW_CHANGELOG)
    assert deployment.settle()["cafe"].rating.mean == 5
    assert stored_rating(deployment) == 5


def stored_rating(deployment):
    last = {each.key: each.value for each in records(deployment.settings, Names(deployment.settings, 0).changelog)}
    return json.loads(last[b"r\0cafe\x001"])["rating"]


FAILING_AGENT = """
from streamer_agents.worker import app
def store(state, entries):
    raise ZeroDivisionError("The pasta is fresh")
app.store = store
"""


def test_a_failing_agent_ends_the_process_and_its_events_are_redone(deployment):
    deployment.publish([review("cafe", n) for n in range(20)])
    worker = deployment.worker(patch=FAILING_AGENT)
    eventually(lambda: worker.process.poll() == 1, deployment.patience)
    assert "ZeroDivisionError" in worker.log
    assert "pasta" not in worker.log
    deployment.worker()
    assert deployment.settle()["cafe"].review_count == 20


REFUSED_ONCE = """
import asyncio, aiokafka
send, refused = aiokafka.AIOKafkaProducer.send, set()
async def refusing(self, topic, *rest, **options):
    if topic in refused:
        return await send(self, topic, *rest, **options)
    refused.add(topic)
    answer = asyncio.get_running_loop().create_future()
    answer.get_loop().call_later(1, answer.set_exception, aiokafka.errors.NotEnoughReplicasError())
    return answer
aiokafka.AIOKafkaProducer.send = refusing
"""


def test_a_write_that_the_broker_refuses_late_is_redone(deployment):
    """Once each in the tagged topic, the changelog and the summaries."""
    deployment.publish([review("cafe", n) for n in range(20)])
    worker = deployment.worker(patch=REFUSED_ONCE)
    assert deployment.settle()["cafe"].review_count == 20
    assert worker.metric("streamer_retries_total") >= 3


FAILING_COMMITS = """
import itertools, aiokafka
commit, calls = aiokafka.AIOKafkaConsumer.commit, itertools.count()
async def failing(self, offsets):
    if next(calls) < 2:
        raise aiokafka.errors.CommitFailedError("the coordinator moved")
    await commit(self, offsets)
aiokafka.AIOKafkaConsumer.commit = failing
"""


def test_a_failed_commit_is_made_later(deployment):
    deployment.publish([review("cafe", 1)])
    deployment.worker(patch=FAILING_COMMITS)
    assert deployment.settle()["cafe"].review_count == 1


CRASH_IN_REBALANCE = """
import faust.agents
async def on_rebalance(self, revoked, newly_assigned):
    if revoked:
        raise OSError("cannot go on")
faust.agents.AgentManager.on_rebalance = on_rebalance
"""


def test_a_crash_while_another_worker_joins_ends_the_process(deployment):
    worker = deployment.worker("a", patch=CRASH_IN_REBALANCE, standbys=0).ready()
    deployment.worker("b", standbys=0)
    eventually(lambda: worker.process.poll() == 1, deployment.patience)


def test_sigterm_ends_a_worker_cleanly_while_its_group_waits_for_a_frozen_one(deployment):
    deployment.values["session_timeout"] = 45
    leaving, frozen = deployment.worker("a").ready(), deployment.worker("b").ready()
    eventually(lambda: len(deployment.members()) == 2)
    frozen.ready().process.send_signal(signal.SIGSTOP)
    deployment.worker("c")
    eventually(lambda: leaving.get("/readyz")[0] != 200)
    assert leaving.stop() == 0
    assert len(deployment.members()) == 2
    frozen.process.send_signal(signal.SIGCONT)
    deployment.publish([review("cafe", number) for number in range(5)])
    assert deployment.settle()["cafe"].review_count == 5


def test_a_worker_that_is_fenced_between_two_writes_carries_on(deployment):
    patch = f"""
import asyncio, aiokafka
from streamer_agents.worker.partition import Partition
send = Partition._send
async def fenced(self, producer, update):
    Partition._send = send
    name = producer._txn_manager.transactional_id
    async with aiokafka.AIOKafkaProducer(bootstrap_servers={deployment.broker.address!r}, transactional_id=name):
        await asyncio.wait([await send(self, producer, update)])
    return await send(self, producer, update)
Partition._send = fenced
"""
    worker = deployment.worker(patch=patch)
    deployment.publish([review("cafe", number) for number in range(5)])
    assert deployment.settle()["cafe"].review_count == 5
    assert "ProducerFenced" in worker.log


def test_refreshes_go_on_after_a_rebalance_in_the_middle_of_one(deployment):
    deployment.patch += """
import time
from streamer_agents.worker import refreshing
write = refreshing.write
refreshing.write = lambda *arguments: time.sleep(1) or write(*arguments)
"""
    deployment.publish([review(f"cafe-{number}", 0) for number in range(160)])
    deployment.worker("a").ready()
    eventually(lambda: deployment.updates())
    deployment.worker("b")
    deployment.settle()
    deployment.publish([review(f"cafe-{number}", 1) for number in range(20)])
    assert sum(summary.review_count for summary in deployment.settle().values()) == 180


def test_a_standby_takes_over_with_every_review(deployment):
    first, second = deployment.worker("a"), deployment.worker("b")
    deployment.publish([review(f"e{n % 6}", n) for n in range(300)])
    eventually(lambda: first.ready() and second.ready() and len(deployment.members()) == 2)
    deployment.publish([review(f"e{n % 6}", n) for n in range(300, 600)])
    deployment.settle()
    assert len(list(second.state.glob("changelog-*/*"))) == 2
    first.stop(signal.SIGKILL)
    deployment.publish([review(f"e{n}", "last") for n in range(6)])
    assert [each.review_count for each in deployment.settle().values()] == [101] * 6


FREEZE_IN_MID_WRITE = """
import os, signal
from streamer_agents.worker.partition import Partition
commit, frozen = Partition.commit, []
async def freezing(self, changes, updates=()):
    if not frozen and ({when}):
        frozen.append(True)
        print("freezing", flush=True)
        os.kill(os.getpid(), signal.SIGSTOP)
    await commit(self, changes, updates)
Partition.commit = freezing
"""


@pytest.mark.parametrize("when", ["updates", "changes"], ids=["summary", "changelog"])
def test_a_frozen_worker_does_not_have_the_last_word(deployment, when):
    deployment.publish([review("cafe", 1, rating=1)])
    zombie = deployment.worker("a", patch=FREEZE_IN_MID_WRITE.format(when=when))
    eventually(lambda: "freezing" in zombie.log)
    successor = deployment.worker("b")
    deployment.publish([review("cafe", 1, rating=5)])
    deployment.settle()
    zombie.process.send_signal(signal.SIGCONT)
    eventually(lambda: len(deployment.members()) == 2 and zombie.log.count("ready, with") > 1)
    assert deployment.settle()["cafe"].rating.mean == 5
    assert stored_rating(deployment) == 5
    successor.assert_running()


def test_a_recreated_changelog_is_refused_and_a_replay_mends_it(deployment):
    deployment.publish([review("cafe", n) for n in range(5)])
    worker = deployment.worker()
    deployment.settle()
    worker.stop()
    changelog = Names(deployment.settings, 0).changelog
    with clients.admin(deployment.settings) as admin:
        admin.delete_topics([changelog])
        admin.create_topics({changelog: {"num_partitions": 2}}, wait_for_metadata=True)
    refused = deployment.worker()
    assert refused.process.wait(90) == 1
    assert "streamer replay --from start --cut-over" in refused.log

    deployment.run("replay", "--from", "start", "--cut-over", "--yes")
    deployment.worker()
    deployment.publish([review("cafe", "new")])
    assert deployment.settle()["cafe"].review_count == 6
    assert len(list(worker.state.glob("changelog-*"))) == 1


def test_a_changelog_that_was_emptied_is_refused(deployment):
    deployment.publish([review("cafe", 1)])
    worker = deployment.worker()
    deployment.settle()
    worker.stop()
    shutil.rmtree(worker.state)
    changelog = Names(deployment.settings, 0).changelog
    with clients.admin(deployment.settings) as admin:
        admin.alter_configs([ConfigResource(ConfigResourceType.TOPIC, changelog, {"cleanup.policy": "delete"})])
        time.sleep(1)
        admin.delete_records({TopicPartition(changelog, number): -1 for number in range(2)})
    refused = deployment.worker()
    assert refused.process.wait(90) == 1
    assert "streamer replay --from start --cut-over" in refused.log


def _frozen(deployment):
    test_a_frozen_worker_does_not_have_the_last_word(deployment, "updates")


GUARDS = {
    "read committed": (
        test_aborted_input_is_passed_over_and_lag_reaches_zero,
        "guards",
        '"read_committed"',
        '"read_uncommitted"',
    ),
    "commit positions": (
        test_aborted_input_is_passed_over_and_lag_reaches_zero,
        "guards",
        "lease.done.update(batch.ends)",
        "lease.done.update({TP(batch.topic, p): r[-1].offset + 1 for p, r in batch.records.items() if r})",
    ),
    "own fetch": (
        test_input_that_waits_through_slow_recoveries_is_kept,
        "guards",
        "def _drain_messages",
        "def _unused",
    ),
    "recover first": (
        test_no_input_is_stored_before_recovery_ends,
        "guards",
        "consumer.read(changelogs, limits)",
        "consumer.read(assigned, limits); app.flow_control.resume()",
    ),
    "acknowledge last": (
        test_a_write_that_the_broker_refuses_late_is_redone,
        "guards",
        "                yield batch\n",
        "                lease.done.update(batch.ends)\n                yield batch\n",
    ),
    "await delivery": (
        test_a_write_that_the_broker_refuses_late_is_redone,
        "app",
        "await asyncio.gather(*sent)",
        "pass",
    ),
    "exit on failure": (
        test_a_failing_agent_ends_the_process_and_its_events_are_redone,
        "guards",
        "die(error)",
        "raise",
    ),
    "failed commit": (test_a_failed_commit_is_made_later, "guards", "except KafkaError as", "except KeyError as"),
    "recovery": (test_a_standby_takes_over_with_every_review, "app", "TableManager=guards.Tables,", ""),
    "exit on crash": (
        test_a_crash_while_another_worker_joins_ends_the_process,
        "guards",
        "die(reason)",
        "super()._crash(reason)",
    ),
    "own stop": (
        test_sigterm_ends_a_worker_cleanly_while_its_group_waits_for_a_frozen_one,
        "guards",
        "def on_stop",
        "def _unused",
    ),
    "cause of failure": (
        test_a_worker_that_is_fenced_between_two_writes_carries_on,
        "partition",
        "guards.failure_of(self._producer)",
        "None",
    ),
    "ticks never wait": (
        test_refreshes_go_on_after_a_rebalance_in_the_middle_of_one,
        "app",
        "maxsize=0) for _ in range(LANES)]\n        self._refreshing = [asyncio.Lock()",
        "maxsize=1) for _ in range(LANES)]\n        self._refreshing = [asyncio.Semaphore(2)",
    ),
    "fencing": (
        _frozen,
        "partition",
        'f"{writer}-{self.number}"',
        "f\"{writer}-{self.number}-{__import__('os').getpid()}\"",
    ),
    "segment roll": (erasure, "table", "await partition.roll_segments()", "pass"),
}


def pytest_generate_tests(metafunc):
    if "guard" in metafunc.fixturenames:
        metafunc.parametrize("guard", GUARDS if metafunc.config.getoption("long") else ["read committed"])


def test_each_guard_is_needed(deployment, guard):
    scenario, *change = GUARDS[guard]
    deployment.patch, deployment.patience = rewritten(*change), 40
    with pytest.raises((AssertionError, KeyError)):
        scenario(deployment)
    assert all("serving generation" in worker.log for worker in deployment.workers)
