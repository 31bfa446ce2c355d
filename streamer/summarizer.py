"""The Python API."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from functools import cached_property
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from types import TracebackType
from typing import Any, Self

from streamer.loading import load_models
from streamer.settings import Settings, SettingsError
from streamer_agents.debounce import Debouncer
from streamer_agents.embedded import BATCH, Processor
from streamer_agents.events import BadEventError, Deletion, Input, Review, Summary, Update, validate
from streamer_agents.models import Models
from streamer_agents.records import digest

Given = Input | Mapping[str, Any] | str


@contextmanager
def scratch_processor(models: Models) -> Iterator[Processor]:
    """State on disk, so that memory stays flat, and gone afterwards."""
    with (
        TemporaryDirectory(prefix="streamer-") as directory,
        closing(Processor(models, Path(directory), Debouncer(0, 0), durable=False)) as processor,
    ):
        yield processor


class Summarizer:
    """Takes the settings of the command line as keywords, and loads the models once. Use it from one thread."""

    def __init__(self, **settings: Any) -> None:
        self._settings = Settings.of(**settings)
        self._models = load_models(self._settings)

    def summarize(self, reviews: Iterable[Given]) -> list[Summary]:
        """One summary per entity, from these reviews alone. A review may be just its text, and needs no ids."""
        if isinstance(reviews, str | Mapping):
            raise BadEventError("summarize takes a list of reviews, not one review")
        with scratch_processor(self._models) as processor:
            events = self._events(reviews, ids_optional=True)
            while batch := [processor.stamp(event) for event in islice(events, BATCH)]:
                processor.add(batch)
            return [update for update in processor.refresh(everything=True) if isinstance(update, Summary)]

    def process(self, events: Iterable[Given]) -> list[Update]:
        """Add reviews, edits and deletions to the `state` directory, and return the summaries that changed.

        If one event is bad, none is applied.
        """
        records = [self._processor.stamp(event) for event in self._events(events, ids_optional=False)]
        for start in range(0, len(records), BATCH):
            self._processor.add(records[start : start + BATCH])
        self._processor.scrub_if_due(self._settings.erasure_days)
        return list(self._processor.refresh(everything=True))

    @cached_property
    def _processor(self) -> Processor:
        if self._settings.state is None:
            raise SettingsError("process keeps reviews between calls, so it needs Summarizer(state=DIRECTORY)")
        return Processor(self._models, self._settings.state, Debouncer(0, 0))

    def _events(self, given: Iterable[Given], *, ids_optional: bool) -> Iterator[Input]:
        for number, each in enumerate(given):
            try:
                yield self._event(each, ids_optional)
            except BadEventError as error:
                raise BadEventError(f"review {number}: {error}") from None

    def _event(self, given: Given, ids_optional: bool) -> Input:
        if isinstance(given, Deletion):
            return given
        if not isinstance(given, str | Mapping | Review):
            raise BadEventError(f"must be a text, a mapping or a Review, not {type(given).__name__}")
        fields = {"text": given} if isinstance(given, str) else dict(given)
        if ids_optional:
            fields.setdefault("entity_id", "entity")
            fields.setdefault("review_id", digest(ascii(sorted(fields.items())))[:16])
        return validate(Review, fields | {"domain": fields.get("domain") or self._settings.domain})

    def close(self) -> None:
        if processor := self.__dict__.pop("_processor", None):
            processor.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, trace: TracebackType | None) -> None:
        self.close()
