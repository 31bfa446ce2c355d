import json
from contextlib import suppress
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from streamer import wire
from streamer.settings import Settings
from streamer_agents.events import MAX_NESTING, BadEventError, Deletion, Review

MAPPING = {"entity_id": "shop+sku", "review_id": "uuid", "text": "pros+cons", "status": "state"}
DECODERS = [wire.decoder(Settings()), wire.decoder(Settings.of(map=MAPPING, scale="0-10"))]
MOMENT = datetime(2024, 1, 2, tzinfo=UTC)


def decode(key, value):
    return DECODERS[0](
        *(part if part is None or isinstance(part, bytes) else json.dumps(part).encode() for part in (key, value))
    )


def change(op, before=None, after=None, **source):
    return {"op": op, "before": before, "after": after, "source": {"ts_ms": 1_704_153_600_000, **source}}


@pytest.mark.parametrize("read", DECODERS)
@pytest.mark.parametrize(
    "event",
    [
        Review(review_id="NA", entity_id="e", text="None", rating=2, posted_at=MOMENT, sequence=3, moderated=True),
        Review(review_id="r", entity_id="e", text_unchanged=True),
        Review(review_id="r", entity_id="e", deleted=True),
        Deletion(review_id="r"),
        Deletion(review_id="r", entity_id="e"),
        Deletion(review_id="r", updated_at=MOMENT, sequence=9),
    ],
)
def test_what_publish_sends_is_read_back_whatever_the_mapping(read, event):
    assert read(*wire.encode_input(event)) == event


@pytest.mark.parametrize(
    ("key", "entity"),
    [
        (b"7", None),
        (b'"7"', None),
        (b"Struct{id=7}", None),
        ({"review_id": 7, "entity_id": "p1"}, "p1"),
        ({"schema": {"type": "struct", "fields": []}, "payload": {"id": 7, "product_id": "p1"}}, "p1"),
    ],
)
def test_a_tombstones_key_names_its_review(key, entity):
    assert decode(key, None) == Deletion(review_id="7", entity_id=entity)


@pytest.mark.parametrize("key", [None, b"", b"\xff", {"product_id": "p1"}])
def test_a_tombstone_that_names_no_review_is_refused(key):
    with pytest.raises(BadEventError, match="review"):
        decode(key, None)


@pytest.mark.parametrize(("key", "product", "entity"), [({"id": 3}, 0, None), ({"id": 3}, 42, "42"), (b"42", 42, "42")])
def test_a_delete_takes_neither_a_filler_for_its_entity_nor_a_partitioning_key_for_its_id(key, product, entity):
    event = decode(key, change("d", {"id": 3, "product_id": product, "body": ""}, lsn=5))
    assert event == Deletion(review_id="3", entity_id=entity, updated_at=MOMENT, sequence=5)


def test_a_flattened_delete_names_its_own_review_whatever_its_key():
    assert decode(b"p1", {"review_id": "r", "entity_id": "p1", "__deleted": "true"}) == Deletion(
        review_id="r", entity_id="p1"
    )


def test_mysql_changes_in_one_second_keep_their_order():
    places = [("bin.000009", 900, 0), ("bin.000009", 900, 1), ("bin.000009", 950, 0), ("bin.000010", 4, 0)]
    row = {"id": 1, "sku": "p1", "body": "Good"}
    order = [decode(None, change("u", None, row, file=file, pos=pos, row=at)).sequence for file, pos, at in places]
    assert order == sorted(set(order))


def test_a_decimal_that_carries_its_scale_is_read():
    assert decode(None, change("c", None, {"id": 1, "sku": "p", "rating": {"scale": 1, "value": "LQ=="}})).rating == 4.5


def test_a_truncation_is_not_passed_over_as_a_log_message_is():
    assert decode(None, change("m")) is None
    with pytest.raises(BadEventError, match="streamer erase"):
        decode(None, change("t"))


def test_nesting_is_limited_but_brackets_in_a_text_are_not():
    def nested(depth):
        return b'{"review_id": 1, "entity_id": 2, "text": "%b", "x": %b%b}' % (b"[" * 99, b"[" * depth, b"]" * depth)

    assert decode(None, nested(MAX_NESTING - 1)).text == "[" * 99
    for depth in MAX_NESTING, 100_000:
        with pytest.raises(BadEventError, match="nested more than"):
            decode(None, nested(depth))


KEYS = "review_id entity_id text rating posted_at updated_at deleted id sku shop uuid pros cons state title date domain"
KEYS += " op before after source ts_ms lsn file pos schema payload fields __deleted scale value streamer_event sequence"
WORDS = [
    "SECRET words",
    "SECRET 1",
    "c",
    "d",
    "true",
    "approved",
    "deletion",
    "__debezium_unavailable_value",
    "99/99/9999",
]
SCALARS = (
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.sampled_from(WORDS)
    | st.text("01/-:. TZ+e", max_size=20)
)
OBJECTS = st.recursive(
    SCALARS,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(KEYS.split()), inner),
    max_leaves=8,
)
BASES = [
    {},
    {"review_id": 1, "entity_id": 2},
    {"uuid": 1, "id": 1, "shop": 1, "sku": 2, "state": "approved"},
    change("d"),
]


@settings(max_examples=400)
@given(st.sampled_from(BASES), st.dictionaries(st.sampled_from(KEYS.split()), OBJECTS, max_size=3), st.booleans())
def test_any_json_gives_an_event_or_a_cause_that_quotes_nothing(base, fields, tombstone):
    data = json.dumps(base | fields).encode()
    for read in DECODERS:
        try:
            assert isinstance(read(data, None if tombstone else data), Review | Deletion)
        except BadEventError as error:
            assert "SECRET" not in str(error)


@given(st.none() | st.binary(), st.binary())
def test_any_bytes_give_a_bad_event_and_no_other_error(key, value):
    with pytest.raises(BadEventError):
        decode(key, value)
    with suppress(BadEventError):
        assert isinstance(decode(value, None), Deletion)
