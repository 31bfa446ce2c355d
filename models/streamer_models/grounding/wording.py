"""Put chosen claims in a reader's order, and into sentences."""

from collections.abc import Iterator, Sequence

from streamer_models.grounding.claims import ENTITY_SUBJECT, Claim
from streamer_models.grounding.evidence import Evidence
from streamer_models.grounding.opinions import Topic
from streamer_models.grounding.paraphrase import third_person
from streamer_models.grounding.tuning import T

_PRESENT = {"love", "like", "enjoy", "appreciate", "hate", "recommend", "do"}


def alone(claim: Claim, name: Topic | None) -> str:
    """The claim as a sentence of its own."""
    return _sentence(_clause(claim, name, None, named=False))


def word(claims: Sequence[Claim], evidence: Evidence) -> Iterator[tuple[str, list[Claim]]]:
    """Each sentence, with the claims that it holds."""
    ordered, before, named = _order(claims, evidence), None, False
    while ordered:
        held = [ordered.pop(0)]
        text = _clause(held[0], evidence.name, before, named)
        named |= held[0].subject == ENTITY_SUBJECT
        if ordered and _joins(held[0], ordered[0]):
            held.append(ordered.pop(0))
            link = "and" if held[0].side == held[1].side else "but"
            text += f", {link} {_clause(held[1], evidence.name, held[0], named)}"
        before = held[-1]
        yield _sentence(text), held


def _order(claims: Sequence[Claim], evidence: Evidence) -> list[Claim]:
    """The entity first, then the larger side topic by topic, then the other side. A recommendation closes."""
    leading = -1 if evidence.blame > 0.5 else 1
    weight: dict[str, int] = {}
    for claim in claims:
        weight[claim.topic] = max(weight.get(claim.topic, 0), len(claim.backers))

    def place(claim: Claim) -> tuple[bool, bool, bool, bool, int, str, bool, bool]:
        opens = claim.subject in (ENTITY_SUBJECT, "this", "these")
        return (
            claim.side == -leading, claim.kind == "verdict", not claim.agreed, not opens,
            -weight[claim.topic], claim.topic, claim.subject == ENTITY_SUBJECT, claim.kind != "opinion",
        )

    return sorted(claims, key=place)


def _joins(first: Claim, second: Claim) -> bool:
    plain = all(claim.agreed and claim.kind in ("opinion", "statement") and claim.topic and len(claim.predicate.split()) < T["join"] for claim in (first, second))
    return plain and first.topic != second.topic and first.side * second.side != 0 and "," not in first.predicate + second.predicate and " and " not in first.predicate


def _clause(claim: Claim, name: Topic | None, before: Claim | None, named: bool) -> str:
    lone = len(claim.backers) == 1
    another = before is not None and not before.agreed and not claim.backers & before.backers
    who = "reviewers" if claim.agreed else ("another" if another else "one reviewer") if lone else "others" if another else "some reviewers"
    if claim.kind in ("verdict", "event"):
        said = claim.predicate.split()
        verb = next((place for place, each in enumerate(said[:2]) if each in _PRESENT), None)
        if lone and verb is not None and "would" not in said[:2]:
            said[verb] = third_person(said[verb])
        return " ".join([who, *said])
    subject = claim.subject
    if subject == ENTITY_SUBJECT and name:
        if before and before.subject in (ENTITY_SUBJECT, "this", "these") and before.plural == claim.plural:
            subject = "they" if name.plural else "it"
        else:
            subject = f"{'the' if named else 'these' if name.plural else 'this'} {name.text}"
    said_so = f"{subject} {claim.predicate}"
    return said_so if claim.agreed else f"{who} {'says' if lone else 'say'} {said_so}"


def _sentence(clause: str) -> str:
    return f"{clause[0].upper()}{clause[1:]}."
