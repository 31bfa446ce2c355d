import json
import os
import shutil
import signal
from contextlib import suppress
from pathlib import Path

import pytest

from streamer.kafka import clients
from streamer.kafka.reading import records
from streamer.loading import load_models
from streamer.settings import Settings
from streamer_agents.events import MAX_EVENT_BYTES, Deletion, Removal
from tests.kafka.deployment import eventually
from tests.streams import SAMPLE, churn, comparable, embedded, review


def test_each_kind_of_change_refreshes_the_right_summary(deployment):
    worker = deployment.worker()
    cafe = [review("cafe", f"c{n}") for n in range(4)]
    deployment.publish([*cafe, review("kiosk", "k1")])
    first = deployment.settle()
    assert (first["cafe"].status, first["cafe"].review_count, first["kiosk"].status) == ("ready", 4, "too_few_reviews")

    sent = len(deployment.updates())
    deployment.publish([*cafe, {"entity_id": "unheard-of", "review_id": "x", "deleted": True}])
    deployment.settle()
    assert len(deployment.updates()) == sent

    deployment.publish([review("cafe", "c0", "The soup was cold.", rating=1)])
    edited = deployment.settle()
    assert (edited["cafe"].review_count, edited["cafe"].rating.mean, edited["kiosk"]) == (4, 4, first["kiosk"])

    deployment.publish([{"entity_id": "cafe", "review_id": "c0", "deleted": True}])
    deleted = deployment.settle()["cafe"]
    assert deleted.review_count == 3
    assert "soup" in edited["cafe"].model_dump_json()
    assert "soup" not in deleted.model_dump_json()

    deployment.send((b"c1", None))
    assert deployment.settle()["cafe"].review_count == 2

    deployment.publish([Deletion(entity_id="kiosk", review_id="k1")])
    assert "kiosk" not in deployment.settle()
    removal = deployment.updates()[-1]
    assert isinstance(removal, Removal)
    assert removal.revision > first["kiosk"].revision

    (status,) = deployment.run("status").results
    assert (status["lag"], status["pending_refreshes"], status["dead_letters"]) == (0, 0, 0)
    assert [each["model"] for each in status["workers"]] == [deleted.model]
    assert deployment.run("watch", "--no-follow", "--entity", "kiosk").results[-1]["deleted"]
    assert worker.stop() == 0
    assert "pasta" not in worker.log
    assert all(json.loads(line)["level"] == "info" for line in worker.log.splitlines())


def test_a_kill_and_a_lost_directory_change_no_summary(deployment, models):
    events = churn(7, 3000, entities=10)
    worker = deployment.worker().ready()
    for part, wipe in (events[:1500], False), (events[1500:], True):
        deployment.publish(part)
        eventually(lambda worker=worker: worker.metric("streamer_events_total") > 300)
        worker.stop(signal.SIGKILL)
        if wipe:
            shutil.rmtree(worker.state)
        worker = deployment.worker()
    assert comparable(deployment.settle().values()) == comparable(embedded(models, events))


def test_a_busy_entity_is_refreshed_though_it_never_goes_quiet(deployment):
    deployment.worker(debounce=3600, max_wait=0.5)
    deployment.publish([review("busy", n) for n in range(3)])
    assert deployment.settle()["busy"].review_count == 3


def test_a_deletion_skips_the_debounce(deployment):
    deployment.worker(debounce=3600, max_wait=3600).ready()
    deployment.publish([review("cafe", n) for n in range(5)])
    eventually(lambda: deployment.run("status").results[0]["pending_refreshes"] == 1)
    assert deployment.updates() == []
    deployment.publish([Deletion(review_id="0")])
    assert deployment.settle()["cafe"].review_count == 4


def test_a_backlog_refreshes_each_entity_about_once(deployment):
    deployment.publish([review(f"e{n % 10}", n) for n in range(4000)])
    deployment.worker(debounce=1)
    assert {each.review_count for each in deployment.settle().values()} == {400}
    assert len(deployment.updates()) <= 20


@pytest.mark.parametrize("method", ["kmeans", "refresh"])
def test_extractive_methods_give_what_the_embedded_mode_gives(deployment, method):
    deployment.worker(method=method)
    deployment.publish(SAMPLE)
    final = deployment.settle().values()
    assert {(each.status, each.method) for each in final} == {("ready", method)}
    assert comparable(final) == comparable(embedded(load_models(Settings(method=method)), SAMPLE))


def _json(**fields):
    return json.dumps(review("cafe", "bad") | fields).encode()


MALFORMED = {
    b"{not json": "JSON",
    b"\xff\xfe\x00": "JSON",
    b"[1, 2]": "object",
    b"[" * 5000: "nest",
    b'{"review_id": "x", "text": "Who is this about?"}': "entity_id",
    _json(text=None, rating=None): "text or a rating",
    _json(rating=11): "rating",
    _json(review_id="i" * 300): "256 bytes",
    _json(review_id="a\0b"): "control",
    _json(posted_at="2999-01-01T00:00:00Z"): "future",
    _json(posted_at="the day before"): "posted_at",
}
OVERSIZED = {_json(text="a" * 65_537): "65536", _json(other="a" * MAX_EVENT_BYTES): "bytes"}


def test_ten_thousand_bad_events_are_dead_lettered_and_the_good_ones_counted(deployment):
    bad = [*(list(MALFORMED) * 1000)[:9998], *OVERSIZED]
    good = [json.dumps(review("cafe", n)).encode() for n in range(500)]
    mixed = [value for n, each in enumerate(good) for value in (each, *bad[20 * n : 20 * n + 20])]
    deployment.send(*((None, value) for value in mixed))
    worker = deployment.worker()
    assert deployment.settle()["cafe"].review_count == 500

    sources = {
        (each.partition, each.offset): each.value
        for each in records(deployment.settings, deployment.values["reviews_topic"])
    }
    letters = deployment.run("dead-letters", "list").results
    assert len(letters) == 10_000
    for letter in letters:
        assert (MALFORMED | OVERSIZED)[sources[letter["partition"], letter["offset"]]] in letter["cause"]
    assert worker.metric("streamer_retries_total") == 0


def test_a_redriven_letter_counts_once_the_mapping_is_mended(deployment):
    worker = deployment.worker()
    deployment.send((None, b'{"review_id": "1", "zq": "cafe", "text": "The soup is good."}'))
    deployment.settle()
    (letter,) = deployment.run("dead-letters", "list").results
    assert "The soup" in deployment.run("dead-letters", "show", letter["name"]).results[0]["value"]
    assert deployment.run("dead-letters", "redrive", input="n\n", check=False).returncode == 1
    assert deployment.run("status").results[0]["dead_letters"] == 1

    worker.stop()
    deployment.worker(map="entity_id=zq")
    deployment.run("dead-letters", "redrive", input="y\n")
    assert deployment.settle()["cafe"].review_count == 1
    assert deployment.run("dead-letters", "list").results == []


def test_a_topic_that_would_lose_summaries_is_refused_with_the_remedy(deployment):
    with clients.admin(deployment.settings) as admin:
        admin.create_topics([deployment.values["summaries_topic"]], wait_for_metadata=True)
    refused = deployment.run("worker", "--state", deployment.directory / "a", check=False)
    assert refused.returncode == 1
    assert "--add-config 'max.compaction.lag.ms=648000000,cleanup.policy=[compact]'" in refused.stderr


def test_an_unreachable_broker_gives_one_line(deployment):
    from streamer.kafka.broker import free_port

    refused = deployment.run("status", broker=f"127.0.0.1:{free_port()}", check=False)
    (line,) = refused.stderr.splitlines()
    assert refused.returncode == 1
    assert "streamer broker" in line


FULL_DISK = """
import resource
from streamer_agents.state import State
apply = State.apply
def with_no_room(self, changes, *rest):
    resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))
    apply(self, changes, *rest)
State.apply = with_no_room
"""


def test_a_full_disk_gives_one_message_and_loses_nothing(deployment):
    deployment.publish([review("cafe", n) for n in range(100)])
    worker = deployment.worker(patch=FULL_DISK)
    assert worker.process.wait(90) == 1
    (complaint,) = [line for line in map(json.loads, worker.log.splitlines()) if line["level"] != "info"]
    assert "free space" in complaint["message"]
    deployment.worker()
    assert deployment.settle()["cafe"].review_count == 100


def model_processes(worker):
    pid = worker.process.pid
    return [int(child) for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]


def is_running(pid):
    with suppress(FileNotFoundError, ProcessLookupError):
        return "State:\tZ" not in Path(f"/proc/{pid}/status").read_text()


@pytest.mark.parametrize("which", [0, 1])
def test_a_worker_whose_model_is_killed_says_so_and_loses_nothing(deployment, which):
    worker = deployment.worker().ready()
    assert worker.metric("streamer_composer_process_resident_memory_bytes") > 2**25
    children = model_processes(worker)
    os.kill(children[which], signal.SIGKILL)
    deployment.publish([review("cafe", n) for n in range(100)])
    assert worker.process.wait(90) == 1
    assert "enough memory" in worker.log
    eventually(lambda: not any(map(is_running, children)))
    deployment.worker()
    assert deployment.settle()["cafe"].review_count == 100


def test_a_signal_to_all_of_a_workers_processes_ends_it_cleanly(deployment):
    worker = deployment.worker().ready()
    deployment.publish([review("cafe", n) for n in range(2000)])
    children = model_processes(worker)
    for pid in children:
        os.kill(pid, signal.SIGTERM)
    assert worker.stop() == 0
    assert len(children) == 2 and not any(map(is_running, children))


def test_liveness_fails_when_refreshes_stop(deployment):
    patch = "from streamer_agents.worker import app; app.take_due = lambda *arguments: {}"
    worker = deployment.worker(patch=patch, stall_timeout=3).ready()
    eventually(lambda: worker.get("/healthz")[0] == 200)
    deployment.publish([review("cafe", 0)])
    eventually(lambda: worker.get("/healthz")[0] == 503)


def test_liveness_fails_while_the_broker_is_silent_and_work_resumes(deployment):
    worker = deployment.worker(stall_timeout=5).ready()
    assert worker.get("/healthz")[0] == 200
    deployment.broker.process.send_signal(signal.SIGSTOP)
    try:
        eventually(lambda: worker.get("/healthz")[0] == 503)
    finally:
        deployment.broker.process.send_signal(signal.SIGCONT)
    deployment.publish([review("cafe", 1)])
    assert deployment.settle()["cafe"].review_count == 1
    eventually(lambda: worker.get("/healthz")[0] == 200)
