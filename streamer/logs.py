"""The worker's log: one JSON object a line, on standard error."""

import json
import logging
import traceback
from datetime import UTC, datetime

_REPEAT_SECONDS = 30


class _Json(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        entry: dict[str, object] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage(),
        }
        if record.exc_info and (error := record.exc_info[1]):
            # An exception's own message may quote a review; its type and place cannot.
            frames = traceback.extract_tb(error.__traceback__)
            entry["error"] = type(error).__name__
            entry["stack"] = [f"{frame.filename}:{frame.lineno} {frame.name}" for frame in frames]
        return json.dumps(entry)


class _Seldom(logging.Filter):
    """In an outage the clients repeat themselves many times a second."""

    def __init__(self) -> None:
        super().__init__()
        self._said: dict[tuple[str, int], float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        place = record.pathname, record.lineno
        if record.name.startswith("streamer") and record.levelno != logging.WARNING:
            return True
        if record.created - self._said.get(place, 0) < _REPEAT_SECONDS:
            return False
        self._said[place] = record.created
        return True


def log_as_json(level: int = logging.INFO) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Json())
    handler.addFilter(_Seldom())
    logging.basicConfig(handlers=[handler], level=logging.ERROR, force=True)
    logging.getLogger("streamer").setLevel(level)
    # We report what kafka-python raises, in our own words.
    logging.getLogger("kafka").setLevel(logging.CRITICAL)
