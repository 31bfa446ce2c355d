"""A file's rows, through the mapping."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from streamer.files.formats import Opened, opened
from streamer.files.source import FileError
from streamer.files.survey import mapper_for
from streamer.mapping import Mapper, Row
from streamer.mapping.columns import PARENT, spelt
from streamer.output import messages
from streamer.settings import InputSettings
from streamer_agents.events import BadEventError, Input, Review

Reject = Callable[[str, str], None]
"""Takes the place of a row that cannot be used, and the cause."""

_ANY_ENTITY = "entity"


def report(place: str, cause: str) -> None:
    messages.print(f"{place}: {cause}")


def read_events(
    paths: Sequence[Path], settings: InputSettings, *, ids_optional: bool = False, reject: Reject = report
) -> Iterator[tuple[str, Input]]:
    """Each event with its place. `-` is standard input, whose lines are yielded as they arrive."""
    for path in paths:
        with opened(path, settings) as file:
            mapper = mapper_for(file, settings, ids_optional=ids_optional)
            _announce(file, mapper)
            for place, row in file.rows():
                if isinstance(event := event_of(mapper, row), BadEventError):
                    reject(place, str(event))
                else:
                    yield place, event


def event_of(mapper: Mapper, row: Row | BadEventError) -> Input | BadEventError:
    try:
        return row if isinstance(row, BadEventError) else mapper.event(row)
    except BadEventError as error:
        return error


def read_reviews(paths: Sequence[Path], settings: InputSettings | None = None) -> Iterator[Review]:
    """For training, which needs no ids."""
    settings = settings or InputSettings()
    settings = settings.model_copy(update={"entity": settings.entity or _ANY_ENTITY})
    events = read_events(paths, settings, ids_optional=True)
    return (event for _, event in events if isinstance(event, Review) and not event.deleted)


def read_rows(path: Path, settings: InputSettings | None = None) -> Iterator[dict[str, Any]]:
    """Each row, with its known columns under our names and the others kept.

    Callers answer row for row, so one that cannot be read stops the file. A value that cannot be read is None.
    """
    settings = settings or InputSettings()
    mapper = Mapper(settings)
    with opened(path, settings, nested=False) as file:
        for place, row in file.rows():
            if isinstance(row, BadEventError):
                raise FileError(f"{place}: {row}")
            plan, fields = mapper.plan(row), {key: cell for key, cell in row.fields.items() if key != PARENT}
            if file.format in ("CSV", "xlsx") and "text" not in plan:
                raise FileError(f"{file.name} has no column for the text: head one `text`")
            for name in {"entity_id", "review_id", "text", "title", "rating", "domain"} & plan.keys():
                if row.foreign or settings.map or name not in fields:
                    try:
                        fields[name] = mapper.read(row, plan, name)
                    except BadEventError:
                        fields[name] = None
            yield fields


def _announce(file: Opened, mapper: Mapper) -> None:
    """A guess is never silent."""
    chosen = {field: spelt(columns) for field, columns in mapper.fixed.items() if field not in mapper.settings.map}
    if guesses := [f"{field}={source}" for field, source in chosen.items() if source and source != field]:
        unrated = "" if "rating" in mapper.fixed else ", and no rating"
        report(file.name, f"reading {', '.join(guesses)}{unrated} (change with --map)")
