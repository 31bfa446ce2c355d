import dataclasses
import random
from collections import Counter
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from streamer_agents import refresh
from streamer_agents.database import Database, StateError
from streamer_agents.debounce import Debouncer
from streamer_agents.embedded import Processor
from streamer_agents.events import Deletion, Removal, Review
from streamer_agents.state import State
from streamer_models.contract import WINDOW
from tests.streams import churn, comparable, counts, embedded, expected_counts, review


def opened(models, directory):
    return closing(Processor(models, directory, Debouncer(0, 0), durable=False))


@pytest.fixture
def processor(models, tmp_path):
    with opened(models, tmp_path) as made:
        yield made


def add(processor, *events):
    processor.add([processor.stamp(Review(**each) if isinstance(each, dict) else each) for each in events])


def feed(processor, *events):
    add(processor, *events)
    return list(processor.refresh(everything=True))


@pytest.mark.parametrize("seed", range(3))
def test_order_batches_repeats_and_restarts_change_no_summary(models, tmp_path, seed):
    rng, events = random.Random(seed), churn(seed, 400, entities=4)
    shuffled, last = rng.sample(events + events[:100], 500), {}
    while shuffled:
        size = rng.choice([1, 7, 90])
        with opened(models, tmp_path) as processor:
            for update in feed(processor, *shuffled[:size]):
                assert update.revision > getattr(last.get(update.entity_id), "revision", 0)
                last[update.entity_id] = update
        del shuffled[:size]
    final = [update for update in last.values() if not isinstance(update, Removal)]
    assert comparable(final) == comparable(embedded(models, events))
    assert counts(final) == expected_counts(events)


def test_feature_counts_stay_exact_through_edits_and_deletions(models, processor):
    (summary,) = feed(processor, *churn(5, 500, entities=1))
    current = [record for record in processor.state.records("e0") if not record.deleted]
    tags = models.tagger.tag([record.text for record in current], [record.domain for record in current])
    mentions = [mention for each in tags for mention in each.mentions]
    for field, counted in {
        "mentions": mentions,
        "implicit": [each for each in mentions if each.implicit],
        "positive": [each for each in mentions if each.sentiment == "positive"],
        "negative": [each for each in mentions if each.sentiment == "negative"],
    }.items():
        found = Counter({feature.name: getattr(feature, field) for feature in summary.features})
        assert +found == Counter(each.feature for each in counted) != Counter()
    texts = {record.review_id: record.text for record in current}
    quotes = [quote for feature in summary.features for quote in feature.quotes]
    assert quotes and all(quote.text in texts[quote.review_id] for quote in quotes)


def test_text_comes_from_the_newest_reviews_and_counts_and_alerts_from_all(processor):
    def day(number):
        return datetime(2025, 1, 1, tzinfo=UTC) + timedelta(number)

    old = review("inn", "old", "We found bed bugs in the mattress.", posted_at=day(0), domain="hotel")
    new = [review("inn", n, "The room was clean. The view is great.", posted_at=day(n + 1)) for n in range(WINDOW)]
    (summary,) = feed(processor, *new, old)
    assert (summary.review_count, summary.as_of) == (WINDOW + 1, day(WINDOW))
    assert [(alert.name, alert.review_ids) for alert in summary.alerts] == [("bed bugs", ["old"])]
    assert not any("old" in sentence.review_ids for sentence in summary.sentences)
    (after,) = feed(processor, Deletion(review_id="old"), Deletion(review_id=str(WINDOW - 1)))
    assert (after.alerts, after.as_of) == ([], day(WINDOW - 1))


def test_input_that_changes_nothing_sends_nothing(processor):
    reviews = [review("cafe", n) for n in range(3)]
    assert len(feed(processor, *reviews)) == 1
    assert feed(processor, *reviews, Deletion(review_id="unknown"), Deletion(entity_id="other", review_id="0")) == []
    assert feed(processor, review("cafe", 0, "Changed."), reviews[0]) == []


def test_a_tombstone_that_comes_before_its_review_still_removes_it(processor):
    feed(processor, Deletion(review_id="1"))
    (summary,) = feed(processor, review("cafe", 1, posted_at="2026-01-01"), review("cafe", 2))
    assert summary.review_count == 1


def test_the_status_says_why_there_is_no_text(processor):
    few = [review("few", n) for n in range(2)]
    wordless = [review("stars", 0, None), review("stars", 1, "👍"), review("stars", 2, "Очень вкусно и быстро")]
    updates = {each.entity_id: (each.status, each.text, each.review_count) for each in feed(processor, *few, *wordless)}
    assert updates == {"few": ("too_few_reviews", None, 2), "stars": ("no_usable_text", None, 3)}


def test_a_refresh_in_flight_does_not_publish_a_review_deleted_meanwhile(models, processor):
    add(processor, *(review("cafe", n) for n in range(4)))
    drafted = refresh.draft(processor.state, "cafe")
    (update,) = refresh.write(models, [drafted])
    add(processor, review("cafe", "later"))
    assert refresh.settle(processor.state, refresh.Edition(""), drafted, update)[0].review_count == 4
    add(processor, Deletion(review_id="0"))
    assert refresh.settle(processor.state, refresh.Edition(""), drafted, update) == (None, {})


def test_a_summary_that_was_never_taken_is_still_pending_after_a_restart(models, tmp_path):
    with opened(models, tmp_path) as processor:
        add(processor, review("cafe", 1))
        next(processor.refresh(everything=True))
    with opened(models, tmp_path) as processor:
        assert [update.entity_id for update in feed(processor)] == ["cafe"]


class Altered:
    def __init__(self, real, **changes):
        self.__dict__.update(changes)
        self._real = real

    def __getattr__(self, name):
        return getattr(self._real, name)


def test_latents_of_another_model_are_encoded_again(models, tmp_path):
    def scrambled(texts):
        return [latent[::-1] for latent in models.composer.encode(texts)]

    earlier = dataclasses.replace(models, composer=Altered(models.composer, fingerprint="other", encode=scrambled))
    events = churn(1, 300, entities=1)
    with opened(earlier, tmp_path) as processor:
        (before,) = feed(processor, *events)
    with opened(models, tmp_path) as processor:
        (after,) = feed(processor)
        newest = processor.state.newest("e0", 5)
    assert [record.latent for record in newest] == models.composer.encode([record.words for record in newest])
    assert comparable([after]) == comparable(embedded(models, events))
    assert after.revision > before.revision


def test_a_text_that_breaks_a_model_is_counted_and_harms_no_other(models):
    def fragile(texts):
        return [models.composer.encode([text])[0] if "poison" not in text else [][0] for text in texts]

    events = [review("cafe", "bad", "A poison pill."), *(review("cafe", n) for n in range(3))]
    (summary,) = embedded(dataclasses.replace(models, composer=Altered(models.composer, encode=fragile)), events)
    assert (summary.status, summary.review_count) == ("ready", 4)


def test_state_of_a_later_format_or_in_use_is_refused(tmp_path):
    Database(tmp_path / "later", version=2).close()
    with pytest.raises(StateError, match="format 2"):
        State(tmp_path / "later")
    with closing(State(tmp_path / "used")), pytest.raises(StateError, match="in use"):
        State(tmp_path / "used")


FORMAT_1 = {
    b"r\0cafe\x001": b'{"schema_version":1,"entity_id":"cafe","review_id":"1","deleted":false,'
    b'"text":"The soup is good.","title":null,'
    b'"rating":4.0,"posted_at":"2026-01-01T00:00:00Z","updated_at":null,"domain":null,'
    b'"stamp":1767225600000000,"sequence":0,"received":5,"first_received":5,"text_from":null,"moderated":false,'
    b'"replayed":false,"analysis":"earlier","mentions":[{"feature":"food","implicit":true,"sentiment":"positive",'
    b'"quote":null}],"alerts":[],"latent":"AAE="}',
    b"m\0cafe": b'{"schema_version":1,"changed":7,"refreshed":6,"edition":"x/0","revision":500,"published":"y"}',
}


def test_changelog_records_of_format_1_open_whole(models, tmp_path):
    with closing(State(tmp_path)) as state:
        state.apply(FORMAT_1, 2)
    with opened(models, tmp_path) as processor:
        (summary,) = feed(processor)
    assert (summary.review_count, summary.rating.mean, summary.revision) == (1, 4, 501)
    assert summary.fingerprint == "baff238790e8b99b867754205ba5e769"
