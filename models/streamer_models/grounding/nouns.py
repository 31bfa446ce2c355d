"""What sort of thing a noun names, going by the bundled word vectors and the lexicon."""

from functools import cache, lru_cache
from pathlib import Path

from streamer_models.grounding import meanings
from streamer_models.text.lexicon import look_up, word_set
from streamer_models.words.vectors import bundled_vectors

_DISHES = ("pasta", "burger", "salad", "soup", "cake", "taco", "chicken", "sushi", "dessert", "cocktail", "latte")
_AROUND_DISHES = ("menu", "table", "price", "portion", "patio", "server", "kitchen", "buffet", "selection", "plate")


@lru_cache(maxsize=1 << 12)
def is_dish(noun: str) -> bool:
    """Whether it is something to order, to eat or to drink."""
    dish, other = (max(likeness(noun, seed) for seed in seeds) for seeds in (_DISHES, _AROUND_DISHES))
    return dish > max(0.33, other + 0.09) and noun not in meanings.KIN and noun not in meanings.TRIMMINGS


def is_aspect(noun: str) -> bool:
    """True of "patio" and "brisket", and not of "party" or "conversation"."""
    return noun in meanings.ASPECTS or is_dish(noun)


def is_usual_name(noun: str) -> bool:
    """True of "shoe" and not of "sole": reviewers often write "this shoe". models/recipes/build_names.py lists them."""
    return noun in _names()


@cache
def _names() -> frozenset[str]:
    return word_set(Path(__file__).with_name("names.txt").read_text())


def is_counted(noun: str) -> bool:
    """True of "burger" and not of "brisket": its plural is in common use."""
    one, several = look_up(noun), look_up(f"{noun}es" if noun.endswith(("ch", "sh", "to")) else f"{noun}s")
    several = several or look_up(f"{noun}s")
    return one is not None and several is not None and several.frequency > 0.32 * one.frequency


@lru_cache(maxsize=1 << 14)
def are_alike(one: str, other: str) -> bool:
    """So alike that a list should hold only one of them."""
    return likeness(one, other) > 0.8


def likeness(one: str, other: str) -> float:
    """A cosine, rounded so that it is the same on any processor."""
    vectors = bundled_vectors()
    rows = vectors.rows(vectors.ids([one, other])).astype(float)
    return round(float(rows[0] @ rows[1]), 6) if len(rows) == 2 else 0.0
