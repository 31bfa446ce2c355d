import json
from contextlib import suppress

from streamer.kafka import clients
from streamer.kafka.reading import records
from streamer_agents.events import DeadLetter
from tests.kafka.deployment import eventually
from tests.streams import review

MARKER = b"zucchiniquartz"
SECRET = f"The {MARKER.decode()} soup was delicious."

UNCOMPRESSED = """
import rocksdict
from streamer_agents import database
options = database._options
def searchable():
    found = options()
    found.set_compression_type(rocksdict.DBCompressionType.none())
    return found
database._options = searchable
"""


def copies(deployment):
    with clients.admin(deployment.settings) as admin:
        ours = {topic for topic in admin.list_topics() if topic.startswith(deployment.values["app"])}
    found = set()
    for topic in ours - {deployment.values["reviews_topic"]}:
        for value in filter(None, (record.value for record in records(deployment.settings, topic))):
            if MARKER in (DeadLetter.model_validate_json(value).value if topic.endswith("letters") else value):
                found.add(topic.removeprefix(deployment.values["app"])[1:])
    for path in deployment.directory.rglob("*"):
        with suppress(OSError):
            if MARKER in path.read_bytes():
                found.add(path.relative_to(deployment.directory).parts[1].partition("-")[0] + " files")
    return found


def test_an_erased_review_leaves_every_topic_and_file(deployment):
    deployment.values["erasure_days"] = 24 / 86_400
    worker = deployment.worker(patch=UNCOMPRESSED).ready()
    worker.get("/v1/summaries/cafe")
    deployment.publish([review("cafe", "secret", SECRET), *(review("cafe", n) for n in range(3))])
    deployment.send((None, json.dumps(review("cafe", "secret", SECRET, rating=99)).encode()))
    seen = set()
    everywhere = {"0-tagged", "0-changelog", "summaries", "dead-letters", "changelog files", "served files"}
    eventually(lambda: seen.update(copies(deployment)) or seen == everywhere)

    deployment.run("erase", "--entity", "cafe", "--review", "secret", "--yes")
    eventually(lambda: not copies(deployment), deployment.patience)

    worker.stop()
    deployment.publish([review("cafe", "secret", SECRET), review("cafe", "new")])
    deployment.worker("b")
    assert deployment.settle()["cafe"].review_count == 4
