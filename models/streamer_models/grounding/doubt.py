"""The log-odds that an editor would refuse one reviewer's words as odd, pointless or in need of their context.

Each is a logistic regression, fitted to model-labelled claims from the corpus. docs/summaries.md gives the method.
"""

from collections.abc import Mapping

from streamer_models.grounding import meanings
from streamer_models.grounding.claims import Claim
from streamer_models.grounding.evidence import Evidence
from streamer_models.grounding.opinions import Opinion
from streamer_models.grounding.remarks import Remark
from streamer_models.grounding.usage import fluency, weight

SOUND, UNPRINTABLE = -1.5, -0.2
"""A claim between the two is a last resort."""
_STATED, _IN_PASSING = 0.2, 1.0
"""Opinions are many and tell little, so they can be held to a stricter test."""

_OF_OPINION = {
    "start": 0.67,
    "stated": -1.1,
    "of a venue": -0.37,
    "usual topic": -0.21,
    "head is judged": -0.47,
    "usual quality": -0.52,
    "shared": -0.15,
    "entity quality": -0.58,
    "set phrase": 0.15,
}
_OF_REMARK = {
    "start": 0.69,
    "usual predicate": -0.3,
    "usual wording": -0.1,
    "odd start": 0.26,
    "odd end": 0.21,
    "shared": -0.35,
    "leaning": -0.26,
    "plain": -0.5,
    "sure": -0.2,
    "clear tone": -0.55,
    "no side": -0.82,
    "suits the rating": -0.35,
    "denial": 0.54,
    "fault": -1.13,
    "you": 1.13,
}


def of_opinion(opinion: Opinion, topic: str, evidence: Evidence) -> float:
    """`topic` is empty for the entity."""
    # "It is thick" seldom means the car.
    astray = _surprise(evidence.name.key, opinion.key) if evidence.name and not opinion.topic.key else 0
    margin = (_STATED if opinion.stated else _IN_PASSING) + max(astray, 0)
    return _sum(_opinion_signs(opinion, topic, evidence), _OF_OPINION) + margin


def of_remark(remark: Remark, claim: Claim, evidence: Evidence) -> float:
    return _sum(_remark_signs(remark, claim, evidence), _OF_REMARK)


def among(doubt: float, backers: int, evidence: Evidence) -> float:
    """Several reviewers seldom make the same slip, and with many reviews there is no need to take a chance."""
    return doubt - 1.2 * min(backers - 1, 3) + 0.5 * (not evidence.is_small) + 0.5 * evidence.is_large


def _sum(signs: Mapping[str, float], weights: Mapping[str, float]) -> float:
    return weights["start"] + sum([value * weights[sign] for sign, value in signs.items()])


def _surprise(head: str, key: str) -> float:
    """How seldom the corpus says this of the subject. Of a subject that it hardly knows, nothing is odd."""
    known = 1 if head in meanings.EMPTY_SUBJECTS else min(weight("described", head), 6) / 6
    return known**2 * (2.5 - min(weight("link", head, key), 3))


def _opinion_signs(opinion: Opinion, topic: str, evidence: Evidence) -> dict[str, float]:
    named = topic or (evidence.name.key if evidence.name else "")
    head = meanings.head_of(named)
    return {
        "stated": opinion.stated,
        "of a venue": evidence.is_venue,
        "usual topic": min(weight("judged", named), 5),
        "head is judged": weight("judged head", head) - weight("described", head),
        "usual quality": min(weight("quality", head, opinion.key), 3),
        "shared": min(len(evidence.speakers(head)), 3) * bool(topic),
        "entity quality": min(weight("quality", "", opinion.key), 5) * (not topic),
        "set phrase": (weight("link", head, opinion.key) - weight("quality", head, opinion.key)) * (not opinion.stated),
    }


def _remark_signs(remark: Remark, claim: Claim, evidence: Evidence) -> dict[str, float]:
    name = evidence.name if claim.is_on_entity else None
    head = name.key if name else meanings.head_of(remark.statement.topic.key)
    whole, runs = fluency(remark.predicate)
    return {
        "usual predicate": whole,
        "usual wording": runs,
        "odd start": _surprise(head, remark.keys[0]),
        "odd end": _surprise(head, remark.keys[-1]),
        "shared": sum(len(evidence.speakers(key)) > 1 for key in claim.all_keys) / len(claim.all_keys),
        "leaning": remark.leaning * claim.side,
        "plain": remark.plain,
        "sure": remark.statement.sure,
        "clear tone": min(claim.side * remark.statement.tone, 3),
        "no side": not claim.side,
        "suits the rating": claim.side * (1 - 2 * evidence.blame_among(claim.backers)) if claim.backers else 0,
        "denial": any(key.startswith("!") for key in remark.keys),
        "fault": not meanings.FAULTS.isdisjoint(remark.keys),
        "you": claim.topic == "you",
    }
