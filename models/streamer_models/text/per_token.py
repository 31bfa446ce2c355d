"""A function of each run of text between spaces, worked out once, since reviews use the same few again and again."""

from collections.abc import Callable, Iterable
from functools import reduce
from operator import iadd
from typing import TypeVar

Part = TypeVar("Part")

_LONGEST, _MOST = 40, 1 << 16


class PerToken(dict[str, tuple[Part, ...]]):
    """A hit in `lru_cache` costs twice as much."""

    def __init__(self, parts_of: Callable[[str], Iterable[Part]]) -> None:
        self._parts_of = parts_of

    def of(self, text: str) -> list[Part]:
        """The parts of all its tokens, end to end."""
        return reduce(iadd, map(self.__getitem__, text.split()), [])

    def __missing__(self, token: str) -> tuple[Part, ...]:
        found = tuple(self._parts_of(token))
        if len(self) >= _MOST:
            self.clear()
        if len(token) <= _LONGEST:
            self[token] = found
        return found
