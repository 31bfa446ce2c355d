"""Put chosen claims in a reader's order, and join them into sentences."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest

from streamer_models.grounding import meanings
from streamer_models.grounding.claims import ENTITY_SUBJECT, Claim
from streamer_models.grounding.evidence import Evidence
from streamer_models.grounding.joining import joined
from streamer_models.grounding.wording import as_sentence, clause

_SECTIONS = ("entity", "agreed", "where", "few", "other", "close")
_OPENING_ORDER = {"this": 0, ENTITY_SUBJECT: 1, "they": 2}


def arrange(claims: Sequence[Claim], evidence: Evidence) -> Iterator[tuple[str, Sequence[Claim]]]:
    """Each sentence, with the claims that it holds."""
    ordered, position, added = _placed(_order(claims, evidence), evidence), 0, False
    while position < len(ordered):
        before, first = ordered[:position], ordered[position]
        text = joined(first, ordered[position + 1], evidence.name, before) if ordered[position + 1 :] else ""
        held = ordered[position : position + (2 if text else 1)]
        text = text or clause(first, evidence.name, before)
        sides = {claim.side for claim in before}
        if first.side and -first.side in sides and first.side not in sides and not first.condition:
            text = f"however, {text}"
        elif before and _closes(first) and not _closes(before[-1]) and not first.condition and len(held) == 1:
            text = f"overall, {text}"
        elif len(held) == 1 and before and not added and _adds(first, before[-1]):
            text, added = f"{text} as well", True
        position += len(held)
        yield as_sentence(text), held


def _order(claims: Sequence[Claim], evidence: Evidence) -> list[Claim]:
    """The entity, what the larger side agrees on, where it is, what a few say, the other side, and a close."""
    leading = -1 if evidence.blame > 0.5 else 1
    praised, blamed = ({claim.head for claim in claims if claim.side == side} for side in (1, -1))
    sections: defaultdict[str, list[Claim]] = defaultdict(list)
    for claim in sorted(claims, key=lambda claim: _rank(claim, claims, evidence)):
        disputed = claim.head in praised & blamed and claim.kind in ("opinion", "statement") and not claim.frame
        if disputed and not claim.condition and not (claim.agreed and claim.side != -leading):
            claim = claim._replace(frame="disputed", agreed=False)  # only the larger side's word stands as a fact
        sections[_section(claim, leading)].append(claim)
    entity, agreed, where, few, other, close = (sections[name] for name in _SECTIONS)
    # The two sides of one topic meet, and agreement comes before hearsay.
    few.sort(key=lambda claim: claim.frame == "disputed")
    other.sort(key=lambda claim: (not claim.agreed, claim.frame != "disputed"))
    # Sentences take claims two by two, so each gets something that could not be said of any entity of this kind.
    usual, particular = ([claim for claim in agreed if claim.is_particular == wanted] for wanted in (False, True))
    mixed = [claim for claim in chain.from_iterable(zip_longest(usual, particular)) if claim]
    return [*entity, *mixed, *sorted(where, key=lambda claim: claim.kind), *few, *other, *close]


def _section(claim: Claim, leading: int) -> str:
    if claim.side == -leading:
        return "other"
    if _closes(claim):
        return "close"
    if not claim.agreed:
        return "few"
    if claim.kind == "whereabouts" or (claim.topic, claim.kind) == ("location", "opinion"):
        return "where"
    return "entity" if claim.is_on_entity and not claim.condition else "agreed"


def _rank(claim: Claim, claims: Sequence[Claim], evidence: Evidence) -> tuple[int, int, int, int, int, str, bool]:
    """Within a section, a topic's claims stay together, and the main and best-backed topics come first."""
    late = 2 if claim.frame == "closing" else claim.kind in ("verdict", "roll call") or bool(claim.condition)
    detail = claim.is_on_entity and not (claim.kind == "opinion" and meanings.GENERAL.issuperset(claim.keys))
    weight = max(len(each.backers) for each in claims if each.head == claim.head)
    tour = meanings.TOUR[evidence.is_lodging :]
    stop = tour.index(claim.head) if claim.head in tour else len(tour)
    return late, _OPENING_ORDER.get(claim.subject, 3), detail, stop, -weight, claim.head, claim.kind != "opinion"


def _closes(claim: Claim) -> bool:
    return claim.frame == "closing" or claim.is_shared_verdict


def _placed(ordered: list[Claim], evidence: Evidence) -> list[Claim]:
    """The first of a venue's main topics is tied to it: "the food here is good"."""
    if not evidence.is_venue or evidence.is_lodging or any("here" in claim.predicate.split() for claim in ordered):
        return ordered
    plain = (claim for claim in ordered if claim.kind == "opinion" and claim.agreed and not claim.frame)
    first = next((claim for claim in plain if claim.topic in ("food", "staff", "service", "atmosphere")), None)
    return [claim._replace(subject=f"{claim.subject} here") if claim is first else claim for claim in ordered]


def _adds(claim: Claim, last: Claim) -> bool:
    """Whether it is one more plain piece of praise, which can end on "as well"."""
    plain = (
        claim.kind == "opinion"
        and claim.agreed
        and not claim.frame
        and len(claim.keys) == 1
        and "not" not in claim.predicate
        and claim.side == last.side > 0
    )
    return plain and claim.subject.startswith("the ") and last.subject.startswith("the ")
