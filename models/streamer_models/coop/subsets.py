"""Which subsets of an entity's reviews each method decodes."""

from functools import cache
from itertools import combinations

MEMBERS = 8
"""The search mixes at most this many reviews, as the paper does. A larger window sends representatives."""

Subset = tuple[int, ...]


@cache
def every_subset(count: int) -> list[Subset]:
    return [subset for size in range(1, count + 1) for subset in combinations(range(count), size)]


@cache
def spread_subsets(count: int) -> list[Subset]:
    """At most nine: the whole, and a three around each review, so that all take equal part."""
    around = (tuple(sorted({(first + step) % count for step in (0, 1, 3)})) for first in range(count))
    return list(dict.fromkeys([tuple(range(count)), *around]))
