"""A statement as it would be printed, with its first person removed."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from streamer_models.grounding import meanings
from streamer_models.grounding.agreement import in_number
from streamer_models.grounding.judge import Rulings
from streamer_models.grounding.statements import Statement
from streamer_models.grounding.words import Word, keys_of, spell, unlisted_terms


class Remark(NamedTuple):
    """`unlisted` are its terms that no dictionary has."""

    statement: Statement
    predicate: str
    condition: str
    keys: tuple[str, ...]
    unlisted: list[str]
    is_story: bool
    """Whether it tells of its writer, and so can only be printed as theirs."""
    rulings: Rulings = ()

    @property
    def wording(self) -> str:
        """As the judge reads it, before the entity has a name."""
        statement = self.statement
        pronoun = "one customer" if statement.about == "writer" else "they" if statement.topic.plural else "it"
        lead = "one customer says that " * (self.is_story and statement.about != "writer")
        return f"{self.condition}, ".lstrip(", ") + f"{lead}{statement.subject or pronoun} {self.predicate}"


def remark_of(statement: Statement) -> Remark:
    """ "Fits my laptop" becomes "fits your laptop", and "fitted my laptop" becomes "fitted their laptop"."""
    words = statement.predicate
    past = any("past" in word.kinds or word.text in ("was", "were", "did", "had") for word in words[:2])
    is_story = statement.about == "writer" or (past and any("my" in word.kinds for word in words))
    predicate = _printed(words, "their" if is_story else "your")
    return Remark(
        statement,
        in_number(predicate, plural=False) if statement.about == "writer" else predicate,
        _printed(statement.condition, "your"),
        keys_of(words),
        unlisted_terms((*statement.condition, *spell(statement.subject), *words)),
        is_story,
    )


def _printed(words: Sequence[Word], mine: str) -> str:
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
            text = mine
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
    return (
        " ".join(said)
        .replace(" , and ", ", and " if said.count(",") > 1 else " and ")
        .replace(" ,", ",")
        .replace("very much ", amount)
        .replace("very many ", "many ")
    )
