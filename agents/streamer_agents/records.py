"""What is stored for a review and for an entity, and which of two versions wins."""

from datetime import UTC, datetime, timedelta
from hashlib import blake2b
from typing import Literal, Self

from pydantic import ValidationError
from pydantic_core import to_json

from streamer_agents.database import StateError
from streamer_agents.events import BadEventError, Event, Input, Review
from streamer_models.contract import Mention

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
FUTURE_TOLERANCE = timedelta(days=1)  # local time sent as UTC is at most 14 hours ahead
FOREVER = 2**62


def microseconds(moment: datetime) -> int:
    return (moment - EPOCH) // timedelta(microseconds=1)


def now() -> int:
    return microseconds(datetime.now(UTC))


def digest(*parts: object) -> str:
    return blake2b(to_json(parts), digest_size=16).hexdigest()


class Versioned(Event):
    schema_version: Literal[1] = 1

    @classmethod
    def parse(cls, value: bytes) -> Self:
        try:
            return cls.model_validate_json(value)
        except ValidationError as error:
            cause = BadEventError.of(error)
            raise StateError(f"a stored record is not of format 1 ({cause}): upgrade Streamer to read it") from None


class Record(Versioned):
    """One version of a review, or a deletion marker: the value in the tagged topic, the changelog and RocksDB.

    A marker with no entity deletes its review wherever it is; one with no review deletes the whole entity.
    Times are microseconds since 1970.
    """

    entity_id: str | None
    review_id: str | None
    deleted: bool = False
    text: str | None = None
    title: str | None = None
    rating: float | None = None
    posted_at: datetime | None = None
    updated_at: datetime | None = None
    domain: str | None = None

    stamp: int
    sequence: int = 0
    received: int
    first_received: int
    # An edit that left its text out borrows it from the version named here; () until one is seen.
    text_from: tuple[int, ...] | None = None
    moderated: bool = False
    replayed: bool = False

    analysis: str = ""
    mentions: tuple[Mention, ...] = ()
    alerts: tuple[str, ...] = ()
    latent: bytes = b""

    @property
    def words(self) -> str:
        return "\n".join(part for part in (self.title, self.text) if part)

    @property
    def content(self) -> str:
        return digest(self.review_id, self.text, self.title, self.rating, self.posted_at, self.domain)

    @property
    def position(self) -> int:
        """Its place in time. An undated review stays where it first arrived, so that a repeat cannot move it."""
        dated = self.posted_at or self.updated_at
        return microseconds(dated) if dated else self.first_received

    @property
    def version(self) -> tuple[int, ...]:
        # A replay's copy yields to the same event read again, which a mended field mapping may have changed.
        return self.stamp, self.sequence, self.deleted and not self.moderated, self.received, not self.replayed


class Mark(Versioned):
    """How far an entity's published summary lags its reviews. Offsets are those of the tagged log."""

    changed: int = -1
    refreshed: int = -1
    edition: str = ""
    revision: int = 0
    published: str = ""

    @property
    def pending(self) -> bool:
        return self.changed != self.refreshed


def marker(entity_id: str | None, review_id: str | None, received: int, stamp: int | None = None) -> Record:
    return Record(
        entity_id=entity_id,
        review_id=review_id,
        deleted=True,
        stamp=received if stamp is None else stamp,
        received=received,
        first_received=received,
    )


def erasure(entity_id: str, review_id: str | None) -> Record:
    """An erased review can never return. An erased entity can gain reviews that are dated later."""
    return marker(entity_id, review_id, now(), FOREVER if review_id else None)


def stamped(event: Input, received: int) -> Record:
    """Fix an event's version, once, on entry."""
    review = event if isinstance(event, Review) and not event.deleted else None
    dates = [microseconds(date) for date in (event.updated_at, review and review.posted_at) if date]
    if max([received, *dates]) > microseconds(datetime.now(UTC) + FUTURE_TOLERANCE):
        raise BadEventError("its date is more than a day in the future, and would outrank every edit and deletion")
    stamp = dates[0] if dates and (event.updated_at or not event.moderated) else received
    order = {"sequence": event.sequence, "moderated": event.moderated}
    if review is None:
        return marker(event.entity_id, event.review_id, received, stamp).model_copy(update=order)
    return Record(
        entity_id=review.entity_id,
        review_id=review.review_id,
        text=None if review.text_unchanged else (review.text or "").strip() or None,
        title=(review.title or "").strip() or None,
        rating=review.rating,
        posted_at=review.posted_at,
        updated_at=review.updated_at,
        domain=review.domain or None,
        stamp=stamp,
        sequence=review.sequence,
        moderated=review.moderated,
        received=received,
        first_received=received,
        text_from=() if review.text_unchanged else None,
    )


def merge(held: Record, arriving: Record) -> Record:
    """The newer version. The order of arrival does not matter, and neither does a repeat."""
    if held.version == arriving.version:
        older, newer = sorted((arriving, held), key=lambda record: (record.text_from or (), record.content))
    else:
        older, newer = sorted((arriving, held), key=lambda record: record.version)
    changes: dict[str, object] = {"first_received": min(held.first_received, arriving.first_received)}
    if older.deleted and older.stamp == older.received >= newer.received and not newer.deleted:
        # The review is dated ahead of the clock, but this undated deletion was sent after it.
        return older.model_copy(update=changes | {"stamp": newer.stamp, "sequence": newer.sequence})
    if newer.text_from is not None and not older.deleted:
        source = older.version if older.text_from is None else older.text_from
        if source > newer.text_from:
            changes |= {"text": older.text, "text_from": source, "analysis": ""}
    return newer.model_copy(update=changes)
