import json
from base64 import b64encode
from contextlib import suppress
from io import BytesIO

import fastavro
import jsonschema
import pytest
from confluent_kafka.schema_registry import SchemaRegistryClient
from confluent_kafka.schema_registry.avro import AvroDeserializer, AvroSerializer
from confluent_kafka.serialization import MessageField, SerializationContext
from hypothesis import given
from hypothesis import strategies as st

from streamer import wire
from streamer.settings import Settings, SettingsError
from streamer.wire.payloads import frame
from streamer.wire.schemas import avro_schema
from streamer_agents.events import BadEventError, Deletion, Review
from tests.streamer.samples import summary
from tests.streamer.wire.registry import schema_registry

REVIEW = Review(review_id="r1", entity_id="p1", text="Quiet.", rating=4.5, posted_at="2024-01-02T00:00:00Z")
BY_TOPIC = {"subject.name.strategy": lambda context, name: f"{context.topic}-{context.field}"}
FRAMED_JSON = frame(1, REVIEW.model_dump_json().encode())


@pytest.fixture
def registry():
    with schema_registry() as server:
        yield server


def record(name, **fields):
    return {"type": "record", "name": name, "fields": [{"name": key, "type": kind} for key, kind in fields.items()]}


def test_reviews_and_keys_from_confluents_avro_serializer_are_read(registry):
    def serialized(schema, value, part):
        serializer = AvroSerializer(SchemaRegistryClient({"url": registry.url}), json.dumps(schema), conf=BY_TOPIC)
        return serializer(value, SerializationContext("reviews", part))

    decode = wire.decoder(Settings(registry=registry.url))
    assert decode(None, serialized(avro_schema(Review), REVIEW.model_dump(), MessageField.VALUE)) == REVIEW
    assert decode(serialized(record("Key", id="int"), {"id": 7}, MessageField.KEY), None) == Deletion(review_id=7)


def test_confluents_avro_deserializer_reads_our_summaries(registry):
    value = wire.summary_encoder(Settings(registry=registry.url, summary_format="avro"))(summary())
    read = AvroDeserializer(SchemaRegistryClient({"url": registry.url}), conf=BY_TOPIC)
    assert read(value, SerializationContext("summaries", MessageField.VALUE)) == summary().model_dump()


def test_a_framed_json_summary_fits_the_schema_that_was_registered(registry):
    value = wire.summary_encoder(Settings(registry=registry.url, summary_format="json-schema"))(summary())
    assert (value[:5], registry.schemas[0]["schemaType"]) == (b"\0\0\0\0\1", "JSON")
    jsonschema.validate(json.loads(value[5:]), json.loads(registry.schemas[0]["schema"]))


@pytest.mark.parametrize("form", ["json", "avro", "json-schema"])
@pytest.mark.parametrize("sent", [summary(), summary(as_of=None, rating={"mean": None, "counts": {}}, revision=2**62)])
def test_a_subscriber_reads_any_format_without_being_told_which(registry, form, sent):
    value = wire.summary_encoder(Settings(registry=registry.url, summary_format=form))(sent)
    assert wire.summary_decoder(Settings(registry=registry.url))(value) == sent


def test_a_schema_that_refers_to_another_is_read(registry):
    shop, review = record("Shop", id="string"), record("Review", id="int", shop="Shop", body="string")
    reference = {"name": "Shop", "subject": "shop", "version": 2}
    registry.schemas += [{"schema": json.dumps(review), "references": [reference]}, {"schema": json.dumps(shop)}]
    row = {"id": 1, "shop": {"id": "s1"}, "body": "Good"}
    fastavro.schemaless_writer(body := BytesIO(), record("Review", id="int", shop=shop, body="string"), row)
    assert wire.decoder(Settings(registry=registry.url))(None, frame(1, body.getvalue())).entity_id == "s1"


@pytest.mark.parametrize("failure", [(500, {}), (401, {}), (404, "no such page"), (200, "a login page")])
def test_a_failing_registry_is_not_the_events_fault(registry, failure):
    registry.schemas.append({"schemaType": "JSON", "schema": "{}"})
    decode = wire.decoder(Settings.of(registry=registry.url, registry_username="u", registry_password="hunter2"))
    registry.failure = failure
    with pytest.raises(wire.RegistryError) as raised:
        decode(None, FRAMED_JSON)
    assert not isinstance(raised.value, BadEventError)
    assert "hunter2" not in str(raised.value)
    registry.failure = None
    assert decode(None, FRAMED_JSON) == decode(None, FRAMED_JSON) == REVIEW
    assert registry.requests == [f"Basic {b64encode(b'u:hunter2').decode()}"] * 2


def test_a_registry_that_is_down_is_named():
    with schema_registry() as gone:
        decode = wire.decoder(Settings(registry=gone.url))
    with pytest.raises(wire.RegistryError, match=f"no schema registry answers at {gone.url}"):
        decode(None, FRAMED_JSON)


@pytest.mark.parametrize(
    ("schemas", "cause"),
    [
        ([], "the registry does not have"),
        ([{"schemaType": "PROTOBUF", "schema": ""}], "PROTOBUF"),
        ([{"schema": json.dumps(record("Node", next=["null", "Node"]))}], "nested"),
        ([{"schema": json.dumps(record("Review", id="int"))}], "not valid Avro"),
    ],
)
def test_a_schema_that_cannot_be_used_is_the_events_fault(registry, schemas, cause):
    registry.schemas += schemas
    with pytest.raises(BadEventError, match=cause):
        wire.decoder(Settings(registry=registry.url))(None, FRAMED_JSON)


@given(st.binary(max_size=40))
def test_any_avro_body_gives_a_review_or_a_bad_event(tmp_path, body):
    (tmp_path / "a.avsc").write_text(json.dumps(avro_schema(Review)))
    with suppress(BadEventError):
        assert isinstance(wire.decoder(Settings(avro_schema=tmp_path / "a.avsc"))(None, frame(1, body)), Review)


def test_a_password_in_the_registrys_address_is_refused_unquoted():
    with pytest.raises(SettingsError, match="no login in it") as raised:
        Settings.of(registry="https://u:hunter2@127.0.0.1")
    assert "hunter2" not in str(raised.value)
