from itertools import pairwise

from kafka import TopicPartition

from streamer.kafka import clients
from streamer.kafka.generations import Names, read_control
from streamer_agents.events import Deletion
from tests.kafka.deployment import eventually
from tests.streams import churn, comparable, review

SECRET = "The zucchini soup was delicious."


def shadow(deployment, number):
    return deployment.updates(Names(deployment.settings, number).shadow)


def assert_revisions_rise(updates):
    for entity in {update.entity_id for update in updates}:
        assert all(a < b for a, b in pairwise(update.revision for update in updates if update.entity_id == entity))


def test_a_replay_gives_the_same_summaries_without_deleted_text_even_after_the_input_expired(deployment):
    deployment.worker()
    gone = [review("cafe", "deleted", SECRET), review("cafe", "erased", SECRET), review("closed", 1, SECRET)]
    deployment.publish([*gone, *(review("cafe", n) for n in range(3)), *churn(3, 600, entities=6)])
    deployment.settle()
    deployment.publish([Deletion(review_id="deleted")])
    deployment.run("erase", "--entity", "cafe", "--review", "erased", "--yes")
    deployment.run("erase", "--entity", "closed", input="y\n")
    live, published = deployment.settle(), deployment.updates()
    assert (live["cafe"].review_count, "closed" in live) == (3, False)

    (planned,) = deployment.run("replay", "--from", "start", "--dry-run").results
    assert (planned["generation"], planned["events"]) == (1, 607)
    assert deployment.run("replay", "--from", "2999-01-01", "--dry-run").results[0]["events"] == 0
    assert deployment.run("replay", "--from", "2020-01-01T00:00Z", "--dry-run").results[0]["events"] == 607
    assert deployment.run("replay", "--from", "100", "--dry-run").results[0]["events"] == 407
    assert list(read_control(deployment.settings).generations) == [0]

    assert deployment.run("replay", "--from", "start").results == []
    with clients.admin(deployment.settings) as admin:
        admin.delete_records({TopicPartition(deployment.values["reviews_topic"], number): -1 for number in range(2)})
    assert deployment.run("replay").results == []

    for number in 1, 2:
        replayed = shadow(deployment, number)
        assert len(replayed) == len({update.entity_id for update in replayed})
        assert comparable(each for each in replayed if each.entity_id != "closed") == comparable(live.values())
        assert not any("zucchini" in update.model_dump_json() for update in replayed)
    assert deployment.updates() == published

    deployment.run("replay", "drop", 1, "--yes")
    assert [each["generation"] for each in deployment.run("status").results[0]["other_generations"]] == [2]

    deployment.run("replay", "cut-over", "--yes")
    deployment.publish([review("cafe", "erased", SECRET), review("cafe", "new")])
    assert deployment.settle()["cafe"].review_count == 4
    assert (len(deployment.members(0)), len(deployment.members(2))) == (0, 1)
    assert_revisions_rise(deployment.updates())


def test_new_settings_take_over_while_summaries_flow_and_can_be_rolled_back(deployment):
    deployment.worker("old")
    deployment.publish([review("cafe", n) for n in range(3)])
    assert deployment.settle()["cafe"].status == "ready"

    (difference,) = deployment.run("replay", min_reviews=10).results
    assert (difference["entity_id"], difference["replayed"]) == ("cafe", None)
    assert "status" in difference["differs"]
    assert "no running worker" in deployment.run("replay", "cut-over", "--yes", check=False).stderr

    deployment.worker("new", min_reviews=10)
    deployment.publish([review("cafe", 3)])
    assert (deployment.settle()["cafe"].status, deployment.settle()["cafe"].review_count) == ("ready", 4)
    eventually(lambda: deployment.members(1))
    deployment.run("replay", "cut-over", "--yes")
    deployment.publish([review("cafe", 4)])
    after = deployment.settle()["cafe"]
    assert (after.status, after.review_count) == ("too_few_reviews", 5)

    eventually(lambda: deployment.members(0))
    deployment.run("replay", "roll-back", "--yes")
    back = deployment.settle()["cafe"]
    assert (back.status, back.review_count) == ("ready", 5)
    assert_revisions_rise(deployment.updates())
