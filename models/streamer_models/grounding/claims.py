"""A claim is a clause that could be printed, with the reviews that back it."""

from dataclasses import dataclass
from typing import Literal

Kind = Literal["opinion", "statement", "verdict", "event"]

ENTITY_SUBJECT = "*"
"""Stands for the entity, whose name or pronoun depends on the sentence before."""


@dataclass(frozen=True, slots=True)
class Claim:
    """`topic` is empty for the entity. A claim that is not `agreed` is printed as what some reviewers say.

    A verdict ("love the colour") or an event ("waited an hour") has reviewers for its subject.
    """

    kind: Kind
    topic: str
    subject: str
    predicate: str
    keys: frozenset[str]
    backers: frozenset[int]
    side: int = 0
    agreed: bool = False
    plural: bool = False
    echoes: int = 0
    risk: float = 0.0
