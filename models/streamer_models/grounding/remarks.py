"""A statement as it would be printed, with its first person removed."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from streamer_models.grounding import grammar, meanings
from streamer_models.grounding.agreement import in_number
from streamer_models.grounding.statements import Statement
from streamer_models.grounding.words import Word, keys_of, leaning_of, spell, symbols_of, unlisted_terms


class Remark(NamedTuple):
    """`unlisted` are its terms that no dictionary has."""

    statement: Statement
    predicate: str
    condition: str
    keys: tuple[str, ...]
    unlisted: list[str]
    risk: float
    plain: bool
    """Whether it starts in one of the few shapes that are seldom misread, such as "is easy ..." or "has a ..."."""
    leaning: int
    """1 or -1 when its words alone show praise or blame, else 0."""


def remark_of(statement: Statement) -> Remark:
    words = statement.predicate
    snags = (
        sum(bool(word.kinds & {"comma", "my", "number"}) for word in words)
        + max(0, sum("prep" in word.kinds for word in words) - 1)
        + statement.compound
    )
    return Remark(
        statement,
        _printed(words),
        _printed(statement.condition),
        keys_of(words),
        unlisted_terms((*statement.condition, *spell(statement.subject), *words)),
        risk=0.02 * len(words) + 0.2 * (not statement.sure) + 0.15 * snags,
        plain=bool(grammar.PLAIN.match(symbols_of(words))),
        leaning=leaning_of(words),
    )


def _printed(words: Sequence[Word]) -> str:
    said: list[str] = []
    titled = [False, *(word.written != word.written.lower() for word in words), False]
    for place, word in enumerate(words):
        # Capitals mark a name only in a run of them, as in "Pike Place Market".
        text = (
            word.written
            if (titled[place] or titled[place + 2])
            and not any(each.key in meanings.CALLED for each in words[place : place + 2])
            else word.text
        )
        if "my" in word.kinds:
            text = "your"
        if text in ("so", "super") and words[place + 1 :] and words[place + 1].kinds & {"adj", "degree", "quantity"}:
            text = text if any("that" in later.kinds for later in words[place:]) else "very"
        if said[-1:] == ["a"] and text[0] in "aeio" and not text.startswith(("one", "eu")):
            said[-1] = "an"
        if said[-1:] != [text]:
            said.append(text)
    if said[1:] and said[0] in ("do", "does") and "verb" in words[1].kinds and "not" not in said:  # "does run fast"
        said[:2] = [in_number(said[1], plural=said[0] == "do")]
    of_a_thing = any(one.text == "much" and "noun" in two.kinds for one, two in pairwise(words))
    amount = "a lot of " if of_a_thing and "than" not in said else "much "
    return " ".join(said).replace(" ,", ",").replace("very much ", amount).replace("very many ", "many ")
