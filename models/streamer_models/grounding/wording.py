"""One claim as a clause, in the light of the claims before it."""

from collections.abc import Sequence

from streamer_models.grounding.claims import WRITER_SUBJECT, Claim
from streamer_models.grounding.meanings import GENERAL
from streamer_models.grounding.opinions import Topic

_PRESENT = frozenset(["love", "like", "enjoy", "appreciate", "hate", "recommend", "do"])
_AUXILIARIES = frozenset(["is", "are", "was", "were", "can", "will"])


def alone(claim: Claim, name: Topic | None) -> str:
    """The claim as a sentence that needs no other."""
    return as_sentence(clause(claim, name, ()))


def as_sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def clause(claim: Claim, name: Topic | None, before: Sequence[Claim]) -> str:
    lone = len(claim.backers) == 1
    if claim.kind in ("verdict", "event"):
        said = claim.predicate.split()
        if claim.keys[0].endswith("back"):
            said = ["says" if lone else "say", "that they", *said]
        elif lone and said[0] != "would":
            said[:2] = [
                _third_person(word) if word in _PRESENT and "do" not in said[:place] else word
                for place, word in enumerate(said[:2])
            ]
        return " ".join([_who(claim, before), *said])
    text = _statement(claim, name, before)
    if claim.agreed:
        return f"{claim.condition}, {text}" if claim.condition else text
    second = sum(not each.agreed for each in before) % 2 and claim.subject != WRITER_SUBJECT
    return f"{_who(claim, before)} {'found' if second else 'says' if lone else 'say'} that {text}"


def _who(claim: Claim, before: Sequence[Claim]) -> str:
    """Varied, and never "another": a platform may print any sentence on its own."""
    if claim.agreed:
        return "reviewers"
    lone = len(claim.backers) == 1
    earlier = sum(not each.agreed and (len(each.backers) == 1) == lone for each in before)
    names = ("one reviewer", "a customer", "a reviewer") if lone else ("some reviewers", "some customers")
    return names[earlier % len(names)]


def _statement(claim: Claim, name: Topic | None, before: Sequence[Claim]) -> str:
    """A pronoun may stand for the entity only straight after a clause about it."""
    if claim.subject == WRITER_SUBJECT:
        return f"they {claim.predicate}"
    if name is None or not claim.is_on_entity:
        return f"{claim.subject} {claim.predicate}".lstrip()
    last = before[-1] if before and before[-1].is_on_entity else None
    verb, _, rest = claim.predicate.partition(" ")
    if claim.subject == "this":
        subject = "it" if last and not name.plural and last.subject != "they" else "this"
    elif claim.subject == "they":
        subject, verb = ("they", verb) if last and claim.agreed else (name.this, _third_person(verb))
    elif last and last.subject != "they" and not (name.plural and (last.subject == "this" or not claim.agreed)):
        subject = "they" if name.plural else "it"
    else:
        subject = f"the {name.text}" if any(each.is_on_entity for each in before) else name.this
    second = last and last.subject == claim.subject and not (before[-2:-1] and before[-2].subject == claim.subject)
    if (
        second
        and last
        and claim.agreed
        and claim.side == last.side
        and "not" not in rest.split()
        and claim.keys[0] not in GENERAL
    ):
        verb = f"{verb} also" if verb in _AUXILIARIES else f"also {verb}"
    return f"{subject} {verb} {rest}"


def _third_person(verb: str) -> str:
    if verb == "have":
        return "has"
    if verb.endswith("y") and verb[-2] not in "aeiou":
        return f"{verb[:-1]}ies"
    return f"{verb}es" if verb.endswith(("o", "s", "x", "ch", "sh")) else f"{verb}s"
