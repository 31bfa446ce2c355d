"""Real reviews, repeated under new ids up to any size."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from itertools import cycle, islice

from streamer_agents.events import Review

_START = datetime(2020, 1, 1, tzinfo=UTC)


def repeated(reviews: Sequence[Review], count: int, *, start: int = 0, entity: str | None = None) -> Iterator[Review]:
    """Each pass makes new entities of the same sizes, unless all belong to `entity`."""
    for number, review in enumerate(islice(cycle(reviews), start, start + count), start):
        yield review.model_copy(
            update={
                "review_id": f"r{number}",
                "entity_id": entity or f"{review.entity_id}/{number // len(reviews)}",
                "posted_at": _START + timedelta(seconds=number),
            }
        )
