"""The events of some files, with an account of the rows that were refused."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

from streamer.files import read_events, report
from streamer.output import messages
from streamer.settings import Settings
from streamer_agents.events import BadEventError, Input
from streamer_models.errors import StreamerError

Result = TypeVar("Result")


class Intake:
    def __init__(self, paths: Sequence[Path], settings: Settings, *, ids_optional: bool = False) -> None:
        self._events = read_events(paths, settings, ids_optional=ids_optional, reject=self._reject)
        self.accepted = self.rejected = 0

    def through(self, step: Callable[[Input], Result]) -> Iterator[Result]:
        """`step` may refuse an event too."""
        for place, event in self._events:
            try:
                result = step(event)
            except BadEventError as error:
                self._reject(place, str(error))
            else:
                self.accepted += 1
                yield result

    def _reject(self, place: str, cause: str) -> None:
        self.rejected += 1
        report(place, cause)

    def finish(self) -> None:
        if self.rejected and not self.accepted:
            raise StreamerError(f"no usable review: all {self.rejected:,} rows were rejected, for the causes above")
        if not self.accepted:
            messages.print("The input holds no reviews.")
        if self.rejected:
            messages.print(f"Rejected {self.rejected:,} of {self.rejected + self.accepted:,} rows.")
