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
    """At most 17 subsets: the whole, and a pair and a four around each review, so that all take equal part."""
    shapes = [(0, 1), (0, 2, 3, 7)]
    around = (tuple(sorted({(first + step) % count for step in shape})) for shape in shapes for first in range(count))
    return list(dict.fromkeys([tuple(range(count)), *around]))
