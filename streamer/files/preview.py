"""The dry run: how files would be read, with nothing summarised or sent."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from streamer.files.events import event_of, report
from streamer.files.formats import Opened, opened
from streamer.files.source import FileError
from streamer.files.survey import columns_in, mapper_for
from streamer.mapping import Row
from streamer.mapping.columns import spelt
from streamer.output import emit, progress
from streamer.settings import InputSettings
from streamer_agents.events import BadEventError, Review
from streamer_agents.records import now, stamped

_SHAPES = 100


def preview(paths: Sequence[Path], settings: InputSettings, *, ids_optional: bool = False) -> None:
    """Reports each row that would be rejected, and prints one result for each file."""
    for path in paths:
        with opened(path, settings) as file:
            result = _of_file(file, settings, ids_optional)
        emit(result)
        if result["rejected"] and not result["reviews"] + result["deletions"]:
            raise FileError(f"no usable review in {file.name}: every row was rejected, for the causes above")


def _of_file(file: Opened, settings: InputSettings, ids_optional: bool) -> dict[str, Any]:
    mapper, first = mapper_for(file, settings, ids_optional=ids_optional), None
    counts = {"reviews": 0, "deletions": 0, "rejected": 0}
    sample: list[Row] = []
    with progress() as bars:
        for place, row in bars.track(file.rows(), description="Checking rows"):
            if isinstance(row, Row) and not row.deleted and len(sample) < _SHAPES:
                sample.append(row)
            try:
                if isinstance(event := event_of(mapper, row), BadEventError):
                    raise event
                counts["deletions" if stamped(event, now()).deleted else "reviews"] += 1
                first = first or (event if isinstance(event, Review) else None)
            except BadEventError as error:
                counts["rejected"] += 1
                report(place, str(error))
    plan = {field: columns for row in reversed(sample) for field, columns in mapper.plan(row).items() if columns}
    used = {column for columns in plan.values() for column in columns}
    return {
        "file": file.name,
        "format": file.format,
        "map": {field: spelt(columns) for field, columns in plan.items()},
        "unused": [spelt([column]) for column in columns_in(sample) if column not in used],
        **counts,
        "first": first and first.model_dump(mode="json", exclude_defaults=True),
    }
