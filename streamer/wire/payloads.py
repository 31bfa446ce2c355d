"""Bytes to values: JSON, or Confluent's framing (a zero byte, a four-byte schema id, and the body)."""

from functools import lru_cache
from io import BytesIO
from typing import Any

import fastavro
from pydantic_core import from_json

from streamer.settings import RegistrySettings, SettingsError
from streamer.wire.registry import Registry
from streamer_agents.events import MAX_NESTING, BadEventError

_HEADER = 5
_TOO_DEEP = f"nested more than {MAX_NESTING} levels deep"


def is_framed(data: bytes) -> bool:
    return len(data) >= _HEADER and data[0] == 0


def frame(schema_id: int, body: bytes) -> bytes:
    return b"\0" + schema_id.to_bytes(_HEADER - 1) + body


def parse_json(data: bytes) -> Any:
    try:
        value = from_json(data.removeprefix(b"\xef\xbb\xbf"))
    except ValueError as error:
        raise BadEventError(_TOO_DEEP if "recursion" in str(error) else f"not valid JSON: {error}") from None
    if data.count(b"{") + data.count(b"[") > MAX_NESTING:  # the walk is too slow for every event
        _check_depth(value)
    return value


def _check_depth(value: Any) -> None:
    level = [value]
    for _ in range(MAX_NESTING):
        inner = (each.values() if isinstance(each, dict) else each for each in level if isinstance(each, dict | list))
        level = [item for items in inner for item in items]
    if any(isinstance(each, dict | list) for each in level):
        raise BadEventError(_TOO_DEEP)


class Payloads:
    def __init__(self, settings: RegistrySettings) -> None:
        self._registry = Registry(settings) if settings.registry else None
        self._schema = lru_cache(256)(self._fetch)
        self._local = None
        if settings.avro_schema:
            try:
                self._local = _avro_schema([settings.avro_schema.read_bytes()])
            except BadEventError as error:
                raise SettingsError(f"setting avro_schema: {error}") from None

    def read(self, data: bytes) -> Any:
        if not is_framed(data):
            return parse_json(data)
        schema_id, body = int.from_bytes(data[1:_HEADER]), BytesIO(data[_HEADER:])
        if (schema := self._schema(schema_id)) is None:
            return parse_json(body.read())
        try:
            value = fastavro.schemaless_reader(body, schema, None)
            if not body.read(1):
                return value
        except Exception:  # fastavro has no error of its own for bad bytes, and its messages may quote them
            pass
        raise BadEventError(f"not valid Avro for schema {schema_id}")

    def _fetch(self, schema_id: int) -> Any:
        """The Avro schema, or None where the body is JSON."""
        if self._registry is None:
            if self._local is None:
                raise BadEventError(
                    f"in Confluent's Avro or JSON Schema framing (schema {schema_id}): set --registry or --avro-schema"
                )
            return self._local
        kind, texts = self._registry.schema(schema_id)
        if kind not in ("AVRO", "JSON"):
            raise BadEventError(f"in {kind} (schema {schema_id}): send JSON, JSON Schema or Avro")
        return _avro_schema(texts) if kind == "AVRO" else None


def _avro_schema(texts: list[bytes]) -> Any:
    """The last of `texts`, which may refer to those before it."""
    named: dict[str, Any] = {}
    try:
        schemas = [fastavro.parse_schema(from_json(text), named) for text in texts]
    except Exception:
        raise BadEventError("the Avro schema is not valid") from None
    # fastavro recurses in C, so a schema that holds itself lets one record overflow the stack.
    level = [schemas[-1]]
    for _ in range(2 * MAX_NESTING):
        level = list({id(part): part for each in level for part in _parts(each, named)}.values())
    if level:
        raise BadEventError(f"the Avro schema allows values {_TOO_DEEP}")
    return schemas[-1]


def _parts(schema: Any, named: dict[str, Any]) -> list[Any]:
    if isinstance(schema, str):
        return [named[schema]] if schema in named else []
    if isinstance(schema, list):
        return schema
    inner = [schema[key] for key in ("items", "values") if key in schema]
    return inner + [field["type"] for field in schema.get("fields", ())]
