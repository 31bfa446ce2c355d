"""The public contracts: what platforms publish, and what subscribers and operators read."""

import re
import unicodedata
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from streamer_models.contract import Method, Sentiment
from streamer_models.errors import StreamerError

MAX_EVENT_BYTES = 256 * 1024
MAX_NESTING = 32
MAX_TEXT = 65_536
MAX_TITLE = 1_000
MAX_ID_BYTES = 256

_CONTROL = re.compile(r"[\x00-\x1f\x7f]")


class BadEventError(StreamerError):
    """An event that cannot be used. The message names the cause and never quotes a review."""

    @classmethod
    def of(cls, error: ValidationError) -> Self:
        problems = (
            (".".join(map(str, problem["loc"])), problem["msg"].removeprefix("Value error, "))
            for problem in error.errors(include_input=False, include_url=False)
        )
        return cls("; ".join(f"{field}: {message}" if field else message for field, message in problems))


def _as_id(value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise ValueError("must be a string or an integer")
    text = unicodedata.normalize("NFC", str(value).strip(" "))
    if not text.strip() or _CONTROL.search(text):
        raise ValueError("must not be blank or hold control characters")
    if len(text.encode()) > MAX_ID_BYTES:
        raise ValueError(f"must be at most {MAX_ID_BYTES} bytes long")
    return text


def _in_utc(moment: datetime) -> datetime:
    try:
        return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except OverflowError:
        raise ValueError("is outside the calendar") from None


def _not_boolean(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("must be a number")
    return value


Id = Annotated[str, BeforeValidator(_as_id, json_schema_input_type=str | int)]
Moment = Annotated[datetime, AfterValidator(_in_utc)]
Stars = Annotated[float, Field(ge=1, le=5, allow_inf_nan=False), BeforeValidator(_not_boolean)]


class Event(BaseModel):
    model_config = ConfigDict(frozen=True, ser_json_bytes="base64", val_json_bytes="base64", hide_input_in_errors=True)


class Review(Event):
    """A new review, an edit or a deletion. Unknown fields are ignored."""

    review_id: Id
    entity_id: Id
    text: str | None = Field(None, max_length=MAX_TEXT)
    rating: Stars | None = None
    title: str | None = Field(None, max_length=MAX_TITLE)
    posted_at: Moment | None = None
    updated_at: Moment | None = None
    domain: str | None = Field(None, max_length=64)
    deleted: Annotated[bool, BeforeValidator(lambda value: False if value is None else value)] = False
    sequence: int = Field(
        0, ge=0, lt=2**64, description="Orders the versions that share a date, as a log position does"
    )
    text_unchanged: bool = Field(False, description="This edit leaves the text out; the earlier text stays")
    moderated: bool = Field(False, description="A status hides and shows it with no new date, so the later event wins")

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        words = f"{self.title or ''}{self.text or ''}".strip()
        if not (words or self.rating or self.deleted or self.text_unchanged):
            raise ValueError("a review needs a text or a rating")
        return self


class Deletion(Event):
    """A tombstone. Without an entity, it removes the review from whichever entity has that id."""

    review_id: Id
    entity_id: Id | None = None
    updated_at: Moment | None = None
    sequence: int = Field(0, ge=0, lt=2**64)
    moderated: bool = False


E = TypeVar("E", bound=Event)


def validate(kind: type[E], fields: Any) -> E:
    try:
        return kind.model_validate(fields)
    except ValidationError as error:
        raise BadEventError.of(error) from None


class SupportedSentence(Event):
    text: str
    review_ids: list[str]


class Quote(Event):
    review_id: str
    text: str
    sentiment: Sentiment


class Feature(Event):
    """Counts cover all of the entity's reviews, one mention per review; quotes come from the newest."""

    name: str
    mentions: int
    implicit: int
    positive: int
    negative: int
    quotes: list[Quote]


class Alert(Event):
    name: str
    mentions: int
    review_ids: list[str]


class Rating(Event):
    mean: float | None
    counts: dict[str, int]


class Summary(Event):
    """What an entity's current reviews say. The text is machine-generated."""

    schema_version: Literal[1] = 1
    entity_id: str
    status: Literal["ready", "too_few_reviews", "no_usable_text"]
    revision: int = Field(description="Only rises for an entity: drop an event that is not above the last one seen")
    text: str | None
    sentences: list[SupportedSentence]
    features: list[Feature]
    alerts: list[Alert]
    review_count: int
    rating: Rating
    as_of: datetime | None = Field(description="The newest date that a current review carries")
    fingerprint: str = Field(description="Identifies the reviews' content, however it was delivered")
    method: Method
    model: str


class Removal(Event):
    """An entity's last review is gone. On Kafka this is a tombstone, with the revision in a header."""

    entity_id: str
    revision: int
    deleted: Literal[True] = True


class DeadLetter(Event):
    """An input record that was refused. `key` and `value` are its bytes, in URL-safe base64."""

    schema_version: Literal[1] = 1
    cause: str
    topic: str
    partition: int
    offset: int
    timestamp: int = Field(description="The record's own, in microseconds since 1970")
    key: bytes | None
    value: bytes | None
    truncated: bool

    @property
    def name(self) -> str:
        return f"{self.partition}:{self.offset}"


Input = Review | Deletion
Update = Summary | Removal
Decode = Callable[[bytes | None, bytes | None], Input | None]
"""From a record's key and value to its event, or None for one to pass over. Raises `BadEventError`."""
