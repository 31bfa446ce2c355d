"""What the models take and give. Importing this does not import torch."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

Method = Literal["coop", "coop-exact", "average", "kmeans", "refresh"]
Sentiment = Literal["positive", "negative", "neutral"]

WINDOW = 100
"""A summary's text comes from at most this many of an entity's newest reviews that have text."""


@dataclass(frozen=True, slots=True)
class Mention:
    """One review's word on one feature. `quote` is verbatim, or None when no part is fit to print."""

    feature: str
    implicit: bool
    sentiment: Sentiment
    quote: str | None

    def __reduce__(self) -> tuple[object, ...]:
        """A worker pickles several for each review, and a frozen dataclass's own way takes five times as long."""
        return Mention, (self.feature, self.implicit, self.sentiment, self.quote)


@dataclass(frozen=True, slots=True)
class Tags:
    """At most one mention per feature, and the names of the alerts that the review raises."""

    mentions: tuple[Mention, ...] = ()
    alerts: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Source:
    """A review as a summary draws on it. `rating` is on a scale of 1 to 5."""

    review_id: str
    text: str
    rating: float | None
    latent: bytes


def _never(sentence: str) -> bool:
    return False


@dataclass(frozen=True, slots=True)
class Window:
    """One entity's newest reviews, oldest first. No sentence that `vetoes` accepts may be published.

    A worker pickles it.
    """

    sources: Sequence[Source]
    vetoes: Callable[[str], bool] = _never


@dataclass(frozen=True, slots=True)
class Sentence:
    """A sentence of a summary, and the reviews that support it."""

    text: str
    review_ids: tuple[str, ...]
