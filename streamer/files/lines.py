"""JSON Lines, and the dumps of Kafka topics that come as such."""

from base64 import b64decode
from collections.abc import Iterator
from itertools import count
from typing import IO, Any

from pydantic_core import from_json, to_json

from streamer.files.documents import holds_rows
from streamer.files.source import Item, too_large
from streamer.mapping.columns import Column, choose
from streamer.wire.payloads import parse_json
from streamer_agents.events import MAX_EVENT_BYTES, BadEventError

LINE = MAX_EVENT_BYTES + 2
"""Enough to read the largest event with its line end."""


def json_lines(stream: IO[bytes], head: bytes = b"", first: int = 1) -> Iterator[Item]:
    """Each is yielded as it arrives. `head` is the first line, if that has been taken from the stream."""
    for number in count(first):
        line, head = head or stream.readline(LINE), b""
        if not line:
            return
        try:
            if len(line.rstrip(b"\r\n")) > MAX_EVENT_BYTES:
                while line and not line.endswith(b"\n"):
                    line = stream.readline(LINE)
                raise too_large(MAX_EVENT_BYTES)
            if line := line.strip():
                yield str(number), parse_json(line)
        except BadEventError as error:
            yield str(number), BadEventError("lines end in a bare CR: convert them to LF") if b"}\r{" in line else error


def starts_document(line: bytes, wanted: str | None) -> bool:
    """Whether JSON that starts with this line is more than one review a line."""
    if wanted or line.endswith((b"{", b"[")):
        return True
    try:
        start = from_json(line, allow_partial=True)
    except ValueError:
        return False
    if isinstance(start, list):
        return not start or isinstance(start[0], dict)
    if "review_id" in start:
        return False
    return line.endswith(b",") or _nests(start, (), generic="text" not in choose([(key,) for key in start], {}))


def _nests(value: Any, path: Column, *, generic: bool) -> bool:
    if isinstance(value, dict):
        return any(_nests(inner, (*path, key), generic=generic) for key, inner in value.items())
    return isinstance(value, list) and holds_rows(path, None, generic=generic)


def kafka_record(line: Any) -> tuple[bytes | None, bytes | None] | None:
    """The key and value, if this is a record as `kcat -J` and other dumps write one."""
    if not isinstance(line, dict) or "review_id" in line or not line.keys() & {"key", "key_base64"}:
        return None
    name = "payload" if "offset" in line and "payload" in line else "value"
    if name not in line and "value_base64" not in line:
        return None
    return _part(line, "key"), _part(line, name)


def _part(line: dict[str, Any], name: str) -> bytes | None:
    if (encoded := line.get(f"{name}_base64")) is not None:
        try:
            return b64decode(encoded, validate=True)
        except (ValueError, TypeError):
            raise BadEventError(f"{name}_base64: not valid base64") from None
    part = line.get(name)
    return None if part is None else part.encode() if isinstance(part, str) else to_json(part)
