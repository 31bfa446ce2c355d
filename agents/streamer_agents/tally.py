"""An entity's counts, over all of its current reviews."""

from collections import Counter, defaultdict

from pydantic_core import from_json, to_json

from streamer_agents.events import Rating
from streamer_agents.records import Record

_PER_STAR = 1_000_000  # whole numbers, so that adding and removing in any order gives the same sum


class Tally:
    """Local and derived: it is written in the same RocksDB batch as the records that it counts."""

    def __init__(self, stored: bytes | None = None) -> None:
        self._counts: defaultdict[str, int] = defaultdict(int, from_json(stored) if stored else {})

    def dump(self) -> bytes:
        return to_json({name: count for name, count in self._counts.items() if count})

    def count(self, record: Record, sign: int) -> None:
        counts = self._counts
        counts["reviews"] += sign
        counts["content"] += sign * int(record.content, 16)
        counts[f"analysis:{record.analysis}"] += sign
        if record.rating is not None:
            counts["stars"] += sign * round(record.rating * _PER_STAR)
            counts[f"rating:{int(record.rating + 0.5)}"] += sign
        for mention in record.mentions:
            counts[f"mentions:{mention.feature}"] += sign
            if mention.implicit:
                counts[f"implicit:{mention.feature}"] += sign
            counts[f"{mention.sentiment}:{mention.feature}"] += sign
        for alert in record.alerts:
            counts[f"alert:{alert}"] += sign

    def of(self, kind: str) -> Counter[str]:
        """The counts of one kind by name, largest first."""
        prefix = f"{kind}:"
        found = [(name.removeprefix(prefix), n) for name, n in self._counts.items() if n and name.startswith(prefix)]
        return Counter(dict(sorted(found, key=lambda item: (-item[1], item[0]))))

    @property
    def reviews(self) -> int:
        return self._counts["reviews"]

    @property
    def fingerprint(self) -> str:
        return f"{self._counts['content'] % 2**128:032x}"

    @property
    def rating(self) -> Rating:
        counts = self.of("rating")
        mean = round(self._counts["stars"] / _PER_STAR / counts.total(), 2) if counts else None
        return Rating(mean=mean, counts={stars: counts[stars] for stars in "12345"})
