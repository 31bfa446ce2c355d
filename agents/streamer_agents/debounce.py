"""When each changed entity is refreshed."""

from collections import OrderedDict
from collections.abc import Hashable, Iterable, Iterator
from itertools import chain, islice, takewhile
from typing import Generic, TypeVar

Key = TypeVar("Key", bound=Hashable)


class Debouncer(Generic[Key]):
    """An entity is due once it has been quiet for `quiet` seconds, or has waited `max_wait` since its first change.

    It lives in memory and only sets the timing: the stored marks say what is pending.
    """

    def __init__(self, quiet: float, max_wait: float) -> None:
        self._quiet, self._max_wait = quiet, max_wait
        # Each is in order of time, so the due entities are at the front.
        self._first: OrderedDict[Key, float] = OrderedDict()
        self._last: OrderedDict[Key, float] = OrderedDict()
        self._ripe: OrderedDict[Key, None] = OrderedDict()
        self._urgent: OrderedDict[Key, None] = OrderedDict()
        self._idle: OrderedDict[Key, None] = OrderedDict()

    def __len__(self) -> int:
        return len(self._first) + len(self._idle)

    def touch(self, key: Key, now: float, *, urgent: bool = False, age: float = 0) -> None:
        """`age` is time spent on the way here. It counts up to a bound, since it rests on the producer's clock."""
        now -= min(max(age, 0), self._quiet / 2)
        if key in self._last and now - self._last[key] >= self._quiet:
            self._ripe[key] = None  # it was due, and must not lose its turn
        self._idle.pop(key, None)
        self._first.setdefault(key, now)
        self._last[key] = now
        self._last.move_to_end(key)
        if urgent:
            self._urgent[key] = None

    def when_idle(self, keys: Iterable[Key]) -> None:
        """Refresh these when nothing else is due."""
        self._idle.update((key, None) for key in keys if key not in self._first)

    def take(self, now: float, limit: int, *, hold: float | None = None) -> list[Key]:
        """With `hold`, as under a backlog, only deletions and entities that have waited that long are due."""
        overdue = _older(self._first, now - max(self._max_wait, hold or 0))
        rest = chain(self._ripe, _older(self._last, now - self._quiet), self._idle) if hold is None else ()
        due = list(dict.fromkeys(islice(chain(self._urgent, overdue, rest), limit)))
        for key in due:
            for queue in self._first, self._last, self._ripe, self._urgent, self._idle:
                queue.pop(key, None)
        return due


def _older(times: OrderedDict[Key, float], cutoff: float) -> Iterator[Key]:
    return (key for key, _ in takewhile(lambda item: item[1] <= cutoff, times.items()))
