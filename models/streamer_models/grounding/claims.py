"""A claim is a clause that could be printed, with the reviews that back it."""

import math
from typing import Literal, NamedTuple

from streamer_models.grounding.meanings import EMPTY_SUBJECTS, OPPOSED, USUAL, head_of

Kind = Literal["opinion", "statement", "verdict", "event", "complaint", "whereabouts", "roll call"]

ENTITY_SUBJECT = "*"
"""Stands for the entity, whose name or pronoun depends on the sentence before."""

LAST_RESORT = 2.0
"""The risk of a claim that is taken only while a summary is still very short."""

NO_REASON = 3.0
"""The risk of a claim that only gives the ratings, and is taken when its side would otherwise go unheard."""


class Claim(NamedTuple):
    """Reviewers are the subject of a verdict ("would come back"), an event ("waited an hour") and a complaint."""

    kind: Kind
    topic: str
    """Empty for the entity."""
    subject: str
    predicate: str
    keys: tuple[str, ...]
    """Of the predicate."""
    backers: frozenset[int]
    side: int
    plural: bool = False
    condition: str = ""
    frame: str = ""
    """A turn of phrase that a summary uses only once."""
    risk: float = 0.0
    """How much it is marked down when claims are chosen."""
    doubt: float = -math.inf
    """The log-odds that it reads badly."""
    agreed: bool = False
    """If not, it is printed as what some reviewers say."""
    echo: float = 0.0
    """The share of its keys that other reviewers bring up in the same way."""

    @property
    def all_keys(self) -> tuple[str, ...]:
        return self.keys if self.topic in EMPTY_SUBJECTS else (*self.topic.split(), *self.keys)

    @property
    def is_on_entity(self) -> bool:
        """Whether its subject is the entity; "they" stands for a venue's people."""
        return self.subject in ("this", ENTITY_SUBJECT, "they")

    @property
    def is_particular(self) -> bool:
        """Whether it says more than could be said of most entities of its kind."""
        unusual = sum(key.removeprefix("!") not in USUAL for key in self.all_keys)
        return self.kind != "verdict" and unusual > (self.kind == "statement" and self.frame != "closing")

    @property
    def head(self) -> str:
        return head_of(self.topic)

    @property
    def is_shared_verdict(self) -> bool:
        return self.kind == "verdict" and self.agreed


def contradict(one: str, other: str) -> bool:
    """Whether two keys cannot both hold of one topic."""
    plain = frozenset([one.removeprefix("too "), other.removeprefix("too ")])
    return one == f"!{other}" or other == f"!{one}" or plain in OPPOSED
