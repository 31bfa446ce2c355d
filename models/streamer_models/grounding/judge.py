"""Whether an editor would print a clause, and which side it takes. models/recipes/judge trains the network."""

from collections.abc import Container, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from streamer_models.text.lexicon import look_up
from streamer_models.words.network import ClauseNetwork
from streamer_models.words.stored import read_arrays

PATH, FORMAT = Path(__file__).with_name("judge.safetensors"), "judge 1"


class Ruling(NamedTuple):
    """Log-odds that the clause is refused, that it is a complaint, and that otherwise it is praise and no mere fact."""

    doubt: float
    blame: float
    praise: float


Rulings = tuple[Ruling, ...]
"""If said of goods, and if said of a venue: "it is crispy" can describe a cracker, but not a restaurant."""


def judge(wordings: Sequence[str]) -> list[Rulings]:
    network = _network()
    scores = network.score_words([tokens_of(wording, network.index) for wording in wordings])
    return [(Ruling(*row[:3]), Ruling(*row[3:])) for row in scores.tolist()]


def tokens_of(wording: str, vocabulary: Container[str]) -> list[str]:
    return [
        lower if (lower := word.lower()) in vocabulary else _sort_of(word)
        for word in wording.replace(",", " ,").split()
    ]


def _sort_of(word: str) -> str:
    """What stands for a word that is too rare to have been learnt."""
    if any(map(str.isdigit, word)):
        return "<number>" if word.isdigit() else "<price>" if word[0] == "$" else "<code>"
    if not word.islower():
        return "<name>"
    entry = look_up(word)
    return f"<{entry.kinds[0]}>" if entry and entry.kinds else "<joined>" if "-" in word else "<unknown>"


@cache
def _network() -> ClauseNetwork:
    return ClauseNetwork(*read_arrays(PATH, FORMAT, "Reinstall Streamer."))
