"""Events as Kafka keys and values."""

from collections.abc import Callable

from pydantic_core import from_json, to_json

from streamer.settings import Settings
from streamer_agents.events import BadEventError, Decode, Deletion, Input, Review, Summary, validate


def decoder(settings: Settings) -> Decode:
    """Reads the input topic. The worker has already refused values above the size limit."""

    def decode(key: bytes | None, value: bytes | None) -> Input:
        try:
            if value is not None:
                fields = from_json(value)
                return validate(Review, {"domain": settings.domain} | fields if isinstance(fields, dict) else fields)
            if key is None:
                raise BadEventError("a tombstone needs a key that names its review")
            return validate(Deletion, from_json(key) if key.startswith(b"{") else {"review_id": key.decode()})
        except ValueError as error:
            raise BadEventError(f"not valid JSON: {error}") from None

    return decode


def encode_input(event: Input) -> tuple[bytes, bytes | None]:
    """The key and value that `publish` sends. Any worker reads them, whatever its field mapping."""
    key = to_json({"entity_id": event.entity_id, "review_id": event.review_id})
    return key, None if isinstance(event, Deletion) else event.model_dump_json(exclude_defaults=True).encode()


def summary_encoder(settings: Settings) -> Callable[[Summary], bytes]:
    return to_json


def summary_decoder(settings: Settings) -> Callable[[bytes], Summary]:
    return Summary.model_validate_json
