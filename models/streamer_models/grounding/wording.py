"""Put chosen claims in a reader's order, and into sentences."""

from collections.abc import Iterator, Sequence

from streamer_models.grounding import meanings
from streamer_models.grounding.claims import ENTITY_SUBJECT, WRITER_SUBJECT, Claim
from streamer_models.grounding.evidence import Evidence
from streamer_models.grounding.opinions import Topic
from streamer_models.grounding.tuning import T

_PRESENT = frozenset(["love", "like", "enjoy", "appreciate", "hate", "recommend", "do"])
_ON_ENTITY = ("this", "these", ENTITY_SUBJECT, "they")


def alone(claim: Claim, name: Topic | None) -> str:
    """The claim as a sentence that needs no other."""
    return _sentence(_clause(claim, name, ()))


def sentences(claims: Sequence[Claim], evidence: Evidence) -> Iterator[tuple[str, list[Claim]]]:
    """Each sentence, with the claims that it holds."""
    ordered, position, added = _order(claims, evidence), 0, False
    while position < len(ordered):
        before, claim = ordered[:position], ordered[position]
        text, held = _clause(claim, evidence.name, before), [claim]
        if evidence.is_venue and position < 2 and claim.kind == "opinion" and claim.subject in ("the food", "the service", "the staff", "the pizza") and not any("here" in f"{each.subject} {each.predicate}".split() for each in ordered) and not any(each.topic in ("food", "service", "staff", "pizza") and not each.frame for each in before):
            text = text.replace(claim.subject, f"{claim.subject} here", 1)
        if (second := next(iter(ordered[position + 1 :]), None)) and _joins(claim, second):
            text += f", {'and' if claim.side * second.side >= 0 else 'but'} {_clause(second, evidence.name, [*before, claim])}"
            held.append(second)
        elif any(claim.side * each.side < 0 for each in before) and not claim.condition and not any(each.side == claim.side for each in before):
            text = f"however, {text}"
        elif before and position == len(ordered) - 1 and _is_overall(claim) and claim.agreed:
            text = f"overall, {text}"
        elif _adds(claim, before) and not added:
            text, added = f"{text} as well", True
        position += len(held)
        yield _sentence(text), held


def _adds(claim: Claim, before: Sequence[Claim]) -> bool:
    """Whether it is one more plain opinion on the side of the last, which can end on "as well"."""
    plain = claim.kind == "opinion" and claim.agreed and bool(claim.topic) and not claim.frame and "not" not in claim.predicate
    return plain and bool(before) and before[-1].side == claim.side > 0 and before[-1].subject.startswith("the ") and claim.predicate.split()[-1] != before[-1].predicate.split()[-1]


def _is_overall(claim: Claim) -> bool:
    return not claim.topic and not claim.condition and (claim.kind == "verdict" and len(claim.keys) == 1 or meanings.GENERAL.issuperset(claim.keys))


def _order(claims: Sequence[Claim], evidence: Evidence) -> list[Claim]:
    """The entity first, then the larger side topic by topic, then the other side. An overall verdict closes."""
    leading = -1 if evidence.blame > 0.5 else 1
    weight = {claim.head: max(len(each.backers) for each in claims if each.head == claim.head) for claim in claims}

    def place(claim: Claim) -> tuple[bool, bool, bool, bool, int, str, int, bool]:
        on_entity = claim.subject in _ON_ENTITY
        rank = _ON_ENTITY.index(claim.subject) if on_entity else 4
        late = claim.kind in ("verdict", "advice", "roll call", "quote") or bool(claim.condition)
        return claim.side == -leading, not claim.agreed, late, not on_entity, 0 if on_entity else -weight[claim.head], "" if on_entity else claim.head, rank, claim.kind != "opinion"

    ordered = sorted(claims, key=place)
    closing = [claim for claim in ordered if (claim != ordered[0] or claim.kind == "verdict") and _is_overall(claim) and claim.agreed and claim.side == leading][-1:]
    return [claim for claim in ordered if claim not in closing] + closing


def _joins(first: Claim, second: Claim) -> bool:
    """Two short claims on different topics read better as one sentence, and so does a turn to the other side."""
    if first.side * second.side < 0:
        clear = all(" but " not in claim.predicate and not claim.condition and claim.kind not in ("advice", "quote") for claim in (first, second))
        return clear and first.agreed and first.kind == "opinion" and len(f"{first.predicate} {second.predicate}".split()) < 16
    short = all(claim.agreed and claim.subject.startswith(("the ", "they")) and len(claim.predicate.split()) < T["join"] and "," not in claim.predicate and not claim.condition for claim in (first, second))
    return short and second.subject != "they" and first.head != second.head and not (" and " in first.predicate and " and " in second.predicate) and first.predicate.split()[-1] != second.predicate.split()[-1]


def _clause(claim: Claim, name: Topic | None, before: Sequence[Claim]) -> str:
    if claim.kind == "quote":
        return f'{_who(claim, before)} writes, "{claim.predicate}"'
    if claim.kind in ("verdict", "event"):
        said = claim.predicate.split()
        if claim.keys[0].endswith("back"):
            said = ["says" if len(claim.backers) == 1 else "say", "that they", *said]
        verb = next((place for place, word in enumerate(said[:2]) if word in _PRESENT), None)
        if len(claim.backers) == 1 and verb is not None and said[0] != "would":
            said[verb] = third_person(said[verb])
        return " ".join([_who(claim, before), *said])
    subject, predicate = _subject(claim, name, before)
    text = f"{subject} {predicate}".lstrip()
    if claim.condition:
        return f"{claim.condition}, {text}"
    if claim.agreed:
        also = claim.kind == "roll call" and claim.subject != "there" and before and before[-1].side == claim.side
        return f"{subject} also {predicate}" if also else text
    verb = "found" if claim.subject != WRITER_SUBJECT and sum(not each.agreed for each in before) % 2 else "says" if len(claim.backers) == 1 else "say"
    return f"{_who(claim, before)} {verb} that {text}"


def _who(claim: Claim, before: Sequence[Claim]) -> str:
    last = before[-1] if before and not before[-1].agreed else None
    if claim.agreed:
        return "reviewers"
    if len(claim.backers) > 1:
        several = [each for each in before if not each.agreed and len(each.backers) > 1]
        return "others" if last and not last.backers & claim.backers and len(several) < 2 and (not several or _who(last, before[:-1]) != "others") else "some reviewers"
    if last and last.backers == claim.backers:
        return "the same reviewer"
    return "another" if last and len(last.backers) == 1 else "one reviewer"


def _subject(claim: Claim, name: Topic | None, before: Sequence[Claim]) -> tuple[str, str]:
    """A pronoun may stand for the entity only straight after a clause about it."""
    follows = bool(before) and before[-1].subject in _ON_ENTITY
    subject, (verb, _, rest) = claim.subject, claim.predicate.partition(" ")
    if subject == WRITER_SUBJECT:
        return "they", claim.predicate
    if name is None or subject not in _ON_ENTITY:
        return subject, claim.predicate
    again = follows and before[-1].subject == subject and claim.agreed and not (len(before) > 1 and before[-2].subject == subject)
    if subject == "these":
        subject = name.this
    elif subject == "this":
        subject = "it" if follows and not name.plural and before[-1].subject != "they" else "this"
    elif subject == "they":
        if not follows or not claim.agreed:
            subject, verb = f"this {name.text}", third_person(verb) if verb not in ("can", "will", "cannot") else verb
    elif follows and before[-1].subject != "they" and not (name.plural and before[-1].subject == "this"):
        subject = "they" if name.plural else "it"
    else:
        named = any(each.subject in _ON_ENTITY for each in before)
        subject = f"{'the' if named else 'these' if name.plural else 'this'} {name.text}"
    if again and "not" not in rest.split() and claim.side == before[-1].side:
        return subject, f"{verb} also {rest}" if verb in ("is", "are", "was", "were", "can", "will") else f"also {verb} {rest}"
    return subject, f"{verb} {rest}"


def third_person(verb: str) -> str:
    if verb == "have":
        return "has"
    if verb.endswith("y") and verb[-2] not in "aeiou":
        return f"{verb[:-1]}ies"
    return f"{verb}es" if verb.endswith(("o", "s", "x", "ch", "sh")) else f"{verb}s"


def _sentence(clause: str) -> str:
    return f"{clause[0].upper()}{clause[1:]}."
