"""Reviews from files."""

import lzma
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from pydantic_core import from_json

from streamer.output import messages
from streamer.settings import Settings
from streamer_agents.events import BadEventError, Input, Review, validate
from streamer_agents.records import digest

Reject = Callable[[str, str], None]
"""Takes the place of a row that cannot be used, and the cause."""


def report(place: str, cause: str) -> None:
    messages.print(f"{place}: {cause}")


def read_rows(path: Path) -> Iterator[dict[str, Any]]:
    """Each row, with its known columns under our names and the others kept."""
    with sys.stdin.buffer if str(path) == "-" else (lzma.open if path.suffix == ".xz" else open)(path, "rb") as lines:
        yield from (from_json(line) for line in lines if line.strip())


def read_events(
    paths: Sequence[Path], settings: Settings, *, ids_optional: bool = False, reject: Reject = report
) -> Iterator[tuple[str, Input]]:
    """Each event with its place. `-` is standard input, whose lines are yielded as they arrive."""
    for path in paths:
        for line, row in enumerate(read_rows(path), 1):
            given = {"domain": settings.domain} | ({"review_id": digest(row)[:16]} if ids_optional else {})
            try:
                yield f"{path}:{line}", validate(Review, given | row)
            except BadEventError as error:
                reject(f"{path}:{line}", str(error))


def read_reviews(paths: Sequence[Path], settings: Settings | None = None) -> Iterator[Review]:
    events = read_events(paths, settings or Settings(), ids_optional=True)
    return (event for _, event in events if isinstance(event, Review) and not event.deleted)
