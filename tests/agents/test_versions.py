from datetime import UTC, datetime, timedelta
from functools import reduce

import pytest
from hypothesis import given
from hypothesis import strategies as st

from streamer_agents.events import BadEventError, Deletion, Review, validate
from streamer_agents.records import erasure, merge, now, stamped

DAY = datetime(2026, 1, 1, tzinfo=UTC)
NOW = now()


def version(at=0, **fields):
    return stamped(Review(entity_id="cafe", review_id="1", **{"text": "Good."} | fields), NOW + at)


def winner(*records):
    return reduce(merge, records)


dates = st.none() | st.integers(0, 3).map(lambda days: DAY + timedelta(days))
versions = st.builds(
    version, st.integers(0, 3), text=st.sampled_from("ab"), deleted=st.booleans(), posted_at=dates, updated_at=dates
)


@given(st.lists(versions, min_size=1, max_size=6), st.randoms())
def test_order_and_repeats_do_not_change_the_winner(records, rng):
    shuffled = rng.sample(records * 2, 2 * len(records))
    assert winner(*shuffled) == winner(*records)


def test_an_edit_that_arrives_late_loses_to_a_newer_one():
    newer = version(0, text="New.", updated_at=DAY + timedelta(1))
    assert winner(newer, version(1, text="Old.", updated_at=DAY)).text == "New."


def test_a_deletion_is_not_dated_by_its_reviews_posting():
    edited = version(0, posted_at=DAY, updated_at=DAY + timedelta(1))
    assert winner(edited, version(1, posted_at=DAY, deleted=True)).deleted


def test_only_a_later_date_revives_a_review():
    deleted = version(0, deleted=True, updated_at=DAY)
    assert winner(deleted, version(1, updated_at=DAY)).deleted
    assert not winner(deleted, version(1, updated_at=DAY + timedelta(seconds=1))).deleted


def test_a_marker_holds_no_text():
    assert "Secret" not in version(text="Secret.", title="Secret", deleted=True).model_dump_json()


def test_a_review_dated_a_few_hours_ahead_can_be_deleted_and_stays_so():
    ahead = datetime.now(UTC) + timedelta(hours=9)
    posted, deleted = version(0, posted_at=ahead), version(1, deleted=True)
    assert winner(posted, deleted) == winner(deleted, posted)
    assert winner(posted, deleted, version(2, posted_at=ahead)).deleted


@pytest.mark.parametrize("field", ["posted_at", "updated_at"])
def test_a_date_far_in_the_future_is_refused(field):
    with pytest.raises(BadEventError, match="future"):
        version(**{field: datetime.now(UTC) + timedelta(days=2)})


def test_an_erased_review_never_returns():
    assert winner(erasure("cafe", "1"), version(10**9)).deleted


def test_a_moderated_review_can_be_hidden_and_shown_again():
    shown, hidden, again = (version(n, posted_at=DAY, moderated=True, deleted=n == 1) for n in range(3))
    assert winner(shown, hidden).deleted
    assert not winner(shown, hidden, again).deleted


@given(st.permutations(range(4)))
def test_an_edit_that_leaves_its_text_out_keeps_the_latest_text(order):
    edits = [version(0, text="First."), version(1, text="Second.")]
    edits += [version(n, text=None, text_unchanged=True, rating=n) for n in (2, 3)]
    merged = winner(*(edits[n] for n in order))
    assert (merged.text, merged.rating) == ("Second.", 3)


def test_ids_may_be_integers_and_have_one_spelling():
    assert validate(Deletion, {"review_id": 7, "entity_id": " cafe\u0301"}) == Deletion(review_id="7", entity_id="café")


json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=8) | st.datetimes(),
    lambda inner: st.lists(inner, max_size=2),
    max_leaves=2,
)


@given(st.dictionaries(st.sampled_from(list(Review.model_fields)), json_values, max_size=3))
def test_any_event_is_either_refused_with_a_cause_or_can_be_stored(fields):
    try:
        record = stamped(validate(Review, {"entity_id": "e", "review_id": "r", "text": "Good."} | fields), NOW)
    except BadEventError as error:
        assert any(name in str(error) for name in [*fields, "text", "date"])
    else:
        assert type(record).model_validate_json(record.model_dump_json()) == record
