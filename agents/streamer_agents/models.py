"""The loaded models, as the steps use them."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from streamer_agents.records import digest
from streamer_models.contract import Method

if TYPE_CHECKING:
    from streamer_models.composer import Composer
    from streamer_models.features import Tagger

log = logging.getLogger(__name__)

Item = TypeVar("Item")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Models:
    tagger: "Tagger"
    composer: "Composer"
    method: Method
    min_reviews: int
    style: str
    """Names every other setting that shapes a summary."""

    @cached_property
    def analysis(self) -> str:
        """Names what made a record's tags and latent."""
        return digest(self.tagger.fingerprint, self.composer.fingerprint)[:12]

    @cached_property
    def setup(self) -> str:
        """Two processes with the same setup give the same summaries."""
        return digest(self.analysis, self.method, self.min_reviews, self.style)[:12]


def isolating(run: Callable[[Sequence[Item]], list[Result]], items: Sequence[Item]) -> list[Result | None]:
    """`run(items)`, with None for each item that makes it fail: one text must not crash-loop a worker.

    torch reports a lack of memory or a device fault as RuntimeError. Those are not the input's doing, and do stop it.
    """
    try:
        return [*run(items)] if items else []
    except (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError) as error:
        if len(items) > 1:
            return [result for item in items for result in isolating(run, [item])]
        log.error("a model failed on one input with %s", type(error).__name__)
        return [None]
