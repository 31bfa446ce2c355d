"""JSON that is not one review a line: an array, or reviews nested beside what describes their entity.

Two parsers walk the file in step. The first reads ahead through one object for everything but its reviews, since
the entity may be named after them. The second then yields the reviews one by one.
"""

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import count
from typing import IO, Any

import ijson

from streamer.files.source import FileError, Item, Source, too_large
from streamer.mapping.columns import PARENT, Column
from streamer.mapping.names import plain
from streamer_agents.events import MAX_EVENT_BYTES, MAX_NESTING, BadEventError

_REVIEWS = re.compile(r".*reviews(?:data|list)?|review(?:data|list)")
_GENERIC = frozenset({"data", "results", "items", "rows", "records"})
_OPENS, _CLOSES = ("start_map", "start_array"), ("end_map", "end_array")

Token = tuple[str, Any]


def holds_rows(path: Column, wanted: str | None, *, generic: bool) -> bool:
    """Whether an array at this path is the list of reviews."""
    if wanted:
        return ".".join(path) == wanted
    name = plain(path[-1][-40:]) if 0 < len(path) <= 3 else ""
    return bool(_REVIEWS.fullmatch(name)) or (generic and name in _GENERIC)


def document_rows(source: Source, wanted: str | None) -> Iterator[Item]:
    places = (f"item {number}" for number in count(1))
    with source.open() as first, source.open() as second:
        ahead, behind = _Walker(first, wanted), _Walker(second, wanted)
        try:
            for (start, outermost), (again, _) in zip(ahead.units(), behind.units(), strict=True):
                parent, nested = ahead.value(start, outermost), ahead.left_out
                if not nested:
                    yield next(places), parent
                around = {} if isinstance(parent, BadEventError) else {PARENT: parent}
                for row in behind.rows(again, outermost):
                    row = {"text": row} if isinstance(row, str) else row
                    yield next(places), row | around if isinstance(row, dict) else row
        except (ijson.JSONError, UnicodeError) as error:
            reason = re.sub(r"^b?['\"]?", "", re.split(r"\n|\\n", str(error))[0])  # the next lines quote the file
            raise FileError(
                f"{source.name} is not valid JSON near {next(places)} ({reason}): export it again"
            ) from None


class _Walker:
    def __init__(self, file: IO[bytes], wanted: str | None) -> None:
        file.read(3 if file.peek(3).startswith(b"\xef\xbb\xbf") else 0)  # type: ignore[attr-defined]
        self._tokens: Iterator[Token] = ijson.basic_parse(file, multiple_values=True)
        self._wanted, self._size, self._too_deep, self.left_out = wanted, 0, False, False

    def units(self) -> Iterator[tuple[Token, bool]]:
        """The first token of each outermost value, or of each of its items if it is an array."""
        for token in self._tokens:
            if token[0] == "start_array":
                yield from ((item, False) for _, item in self._members())
            else:
                yield token, True

    def value(self, token: Token, generic: bool = False, path: Column | None = ()) -> Any:
        """Lists of reviews are left out, unless `path` is None."""
        self._size, self._too_deep, self.left_out = 0, False, False
        built = self._build(token, path, generic, 1)
        if self._too_deep:
            return BadEventError(f"nested more than {MAX_NESTING} levels deep")
        return too_large(MAX_EVENT_BYTES) if self._size > MAX_EVENT_BYTES else built

    def rows(self, token: Token, generic: bool, path: Column = ()) -> Iterator[Any]:
        if token[0] == "start_map" and len(path) < MAX_NESTING:
            for key, member in self._members():
                yield from self.rows(member, generic, (*path, key))
        elif token[0] == "start_array" and holds_rows(path, self._wanted, generic=generic):
            for _, item in self._members():
                yield self.value(item, path=None)
        else:
            self._skip(token)

    def _members(self) -> Iterator[tuple[str, Token]]:
        while (token := next(self._tokens))[0] not in _CLOSES:
            yield (token[1], next(self._tokens)) if token[0] == "map_key" else ("", token)

    def _build(self, token: Token, path: Column | None, generic: bool, depth: int) -> Any:
        kind, value = token
        self._size += len(value) + 2 if kind == "string" else 2
        if kind not in _OPENS:
            return float(value) if isinstance(value, Decimal) else value
        if kind == "start_array" and path and holds_rows(path, self._wanted, generic=generic):
            self.left_out = True
        elif depth > MAX_NESTING:
            self._too_deep = True
        else:
            members = []
            for key, member in self._members():
                inner = (*path, key) if kind == "start_map" and path is not None else None
                built = self._build(member, inner, generic, depth + 1)
                self._size += len(key)
                if self._size <= MAX_EVENT_BYTES:
                    members.append((key, built))
            return dict(members) if kind == "start_map" else [built for _, built in members]
        self._skip(token)
        return None

    def _skip(self, token: Token) -> None:
        depth = int(token[0] in _OPENS)
        while depth:
            kind = next(self._tokens)[0]
            depth += (kind in _OPENS) - (kind in _CLOSES)
