"""Put chosen claims in a reader's order, and join them into sentences."""

from collections.abc import Iterator, Sequence

from streamer_models.grounding import meanings
from streamer_models.grounding.claims import ENTITY_SUBJECT, Claim
from streamer_models.grounding.evidence import Evidence
from streamer_models.grounding.wording import as_sentence, clause

_OPENING_ORDER = {"this": 0, ENTITY_SUBJECT: 1, "they": 2}


def arrange(claims: Sequence[Claim], evidence: Evidence) -> Iterator[tuple[str, Sequence[Claim]]]:
    """Each sentence, with the claims that it holds."""
    ordered, position, added = _order(claims, evidence), 0, False
    while position < len(ordered):
        before, held = ordered[:position], ordered[position : position + 2]
        first, text = held[0], clause(held[0], evidence.name, before)
        if len(held) == 2 and (shared := _shared_predicate(*held)):
            text = f"{first.subject} and {held[1].subject} {shared}"
        elif len(held) == 2 and _joins(*held):
            held[1] = _in_tense_of(first, held[1])
            text += (
                f", {'and' if first.side == held[1].side else 'but'} {clause(held[1], evidence.name, [*before, first])}"
            )
        else:
            held = [first]
            if not added and before and _adds(first, before[-1]):
                text, added = f"{text} as well", True
        sides = {claim.side for claim in before}
        if first.side and -first.side in sides and first.side not in sides and not first.condition:
            text = f"however, {text}"
        elif before and first == ordered[-1] and _closes(first):
            text = f"overall, {text}"
        position += len(held)
        yield as_sentence(text), held


def _order(claims: Sequence[Claim], evidence: Evidence) -> list[Claim]:
    """The entity first, then the larger side topic by topic, then the other side. An overall verdict closes."""
    leading = -1 if evidence.blame > 0.5 else 1
    weight = {claim.head: max(len(each.backers) for each in claims if each.head == claim.head) for claim in claims}

    def place(claim: Claim) -> tuple[tuple[bool, ...], int, int, str, tuple[bool, ...]]:
        late = claim.kind in ("verdict", "advice", "roll call") or bool(claim.condition)
        within = claim.kind != "opinion", meanings.GENERAL.isdisjoint(claim.keys)
        group = claim.side == -leading, not claim.agreed, late
        return group, _OPENING_ORDER.get(claim.subject, 3), -weight[claim.head], claim.head, within

    ordered = sorted(claims, key=place)
    closing = [claim for claim in ordered if _closes(claim) and claim.side == leading][-1:]
    return [claim for claim in ordered if claim not in closing] + closing


def _closes(claim: Claim) -> bool:
    return claim.kind == "verdict" and claim.agreed and len(claim.keys) == 1


def _shared_predicate(first: Claim, second: Claim) -> str:
    """Not "the soup is good, and the bread is good"."""
    plain = all(
        claim.kind == "opinion" and claim.agreed and claim.subject.startswith("the ") and not claim.frame
        for claim in (first, second)
    )
    (verb, _, qualities), (other, _, same) = first.predicate.partition(" "), second.predicate.partition(" ")
    if not plain or qualities != same or first.head == second.head:
        return ""
    return f"{'are' if {verb, other} <= {'is', 'are'} else 'were'} {qualities}"


def _joins(first: Claim, second: Claim) -> bool:
    """Two short claims on one side read better as one sentence, and so does a turn to the other side."""
    words = len(f"{first.predicate} {second.predicate}".split())
    plain = all(not claim.condition and " but " not in claim.predicate for claim in (first, second))
    if not plain or not first.agreed or second.kind == "advice":
        return False
    if first.side * second.side < 0:
        return first.kind == "opinion" and words < 14 and not _closes(second)
    if (
        first.side != second.side
        or not second.agreed
        or words > 12
        or "," in first.predicate
        or (second.kind != "opinion" and " and " in second.predicate)
    ):
        return False
    if " and " in first.predicate and (" and " in second.predicate or first.is_on_entity):
        return False
    if first.subject in ("this", ENTITY_SUBJECT):
        return second.subject == ENTITY_SUBJECT or (
            second.kind == "opinion" and second.subject.startswith("the ") and meanings.GENERAL.issuperset(first.keys)
        )
    return (
        first.subject.startswith(("the ", "they")) and second.subject.startswith("the ") and first.head != second.head
    )


def _in_tense_of(first: Claim, second: Claim) -> Claim:
    """What one reviewer found on one visit is never moved into the present."""
    verb, _, rest = second.predicate.partition(" ")
    if second.kind != "opinion" or not second.agreed:
        return second
    if first.predicate.startswith(("was ", "were ")):
        verb = {"is": "was", "are": "were"}.get(verb, verb)
    elif len(second.backers) > 1:
        verb = {"was": "is", "were": "are"}.get(verb, verb)
    return second._replace(predicate=f"{verb} {rest}")


def _adds(claim: Claim, last: Claim) -> bool:
    """Whether it is one more plain piece of praise, which can end on "as well"."""
    plain = claim.kind == "opinion" and claim.agreed and "not" not in claim.predicate and claim.side == last.side > 0
    return plain and claim.subject.startswith("the ") and last.subject.startswith("the ")
