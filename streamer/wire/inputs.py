"""The records of the input topic."""

import re
from typing import Any

from pydantic_core import to_json

from streamer.mapping import Mapper, Row
from streamer.mapping.mapper import MAPPED
from streamer.settings import InputSettings
from streamer.wire.debezium import deletion_of, unwrap, without_schema
from streamer.wire.payloads import Payloads, is_framed, parse_json
from streamer_agents.events import BadEventError, Decode, Deletion, Input

_STRUCT = re.compile(r"Struct\{(.*)\}")  # a key from Kafka Connect's StringConverter


def decoder(settings: InputSettings) -> Decode:
    """Raises `BadEventError` for the record's faults, and `RegistryError` when it is worth trying again."""
    payloads, mapper = Payloads(settings), Mapper(settings)

    def decode(key: bytes | None, value: bytes | None) -> Input | None:
        row = record_row(payloads, key, value)
        return mapper.event(row) if row else None

    return decode


def record_row(payloads: Payloads, key: bytes | None, value: bytes | None) -> Row | None:
    """The key is read only for a deletion: otherwise producers may key as they like."""
    if value is None:
        return deletion_of(_key_fields(payloads, key))
    return unwrap(payloads.read(value), lambda: _key_fields(payloads, key))


def _key_fields(payloads: Payloads, key: bytes | None) -> dict[str, Any]:
    if not key:
        return {}
    try:
        if is_framed(key):
            found = payloads.read(key)
        else:
            found = without_schema(parse_json(key)) if key.startswith((b"{", b'"')) else key.decode()
    except (BadEventError, UnicodeError) as error:
        cause = error if isinstance(error, BadEventError) else "not UTF-8 text"
        raise BadEventError(f"the key of a deletion must name its review, but is {cause}") from None
    if isinstance(found, str) and (struct := _STRUCT.fullmatch(found)):
        return dict(pair.partition("=")[::2] for pair in struct[1].split(","))
    return found if isinstance(found, dict) else {"review_id": found}


def encode_input(event: Input) -> tuple[bytes, bytes | None]:
    """The key and value that `publish` sends. Any worker reads them, whatever its field mapping."""
    ids = {"entity_id": event.entity_id, "review_id": event.review_id}
    fields = event.model_dump(exclude_defaults=True)
    if isinstance(event, Deletion) and fields.keys() <= ids.keys():
        return to_json(ids), None
    return to_json(ids), to_json(fields | {MAPPED: "deletion" if isinstance(event, Deletion) else "review"})
