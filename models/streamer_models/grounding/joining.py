"""Two claims as one sentence."""

from collections.abc import Sequence
from functools import partial

from streamer_models.grounding.claims import ENTITY_SUBJECT, Claim
from streamer_models.grounding.opinions import Topic
from streamer_models.grounding.wording import clause
from streamer_models.grounding.words import spell

_LONGEST = 26
_REVIEWERS = ("one ", "a ", "some ")


def joined(first: Claim, second: Claim, name: Topic | None, before: Sequence[Claim]) -> str:
    """Empty if they read better apart."""
    if any(claim.condition or claim.frame == "closing" or " but " in claim.predicate for claim in (first, second)):
        return ""
    if first.backers.isdisjoint(second.backers) and any(map(_sums_up_a_review, (first, second))):
        return ""
    opening, then = clause(first, name, before), partial(clause, name=name, before=[*before, first], opens=False)
    if first.side * second.side < 0:
        turned_already = before and all(claim.side != first.side for claim in before)
        # Two lone reviewers who differ get a sentence each, which cites that one review.
        two_voices = len(first.backers) == len(second.backers) == 1 and first.backers != second.backers
        if turned_already or second.is_shared_verdict or (two_voices and not (first.agreed or second.agreed)):
            return ""
        text = f"{opening}, but {then(second, who=_who_else(first, second, opening))}"
    elif first.kind == "roll call" or (second.topic == "location" and second.agreed) or second.agreed > first.agreed:
        return ""
    elif second.agreed:
        text = _merged(first, second, opening) or _and(opening, then(_in_tense_of(first, second)))
    elif first.backers == second.backers and opening.startswith(_REVIEWERS):
        more = then(second, who="")
        text = f"{opening}, and{more.replace(' says ', ' adds that ') if ' says ' in opening else more}"
    else:
        text = _and(opening, then(second, who=_who_else(first, second, opening)))
    return text if text.count(" ") < _LONGEST and text.count(" and ") <= 2 + (text.count(",") == 1) else ""


def _sums_up_a_review(claim: Claim) -> bool:
    """A reader can check it only against the whole review, so its sentence cites no other."""
    return claim.kind in ("verdict", "complaint") and claim.side < 0


def _and(one: str, other: str) -> str:
    """Two short, simple clauses need no comma."""
    both = f"{one} {other}"
    simple = " and " not in both and both.count(" ") < 12 and one.startswith("the ") and other.startswith("the ")
    return f"{one}{'' if simple else ','} and {other}"


def _merged(first: Claim, second: Claim, opening: str) -> str:
    """Without saying a subject or a quality twice."""
    (verb, _, qualities), (other, _, rest) = first.predicate.partition(" "), second.predicate.partition(" ")
    if second.kind == "whereabouts" and (first.frame == "this is" or first.topic == "location"):
        return f"{opening}, {rest}"
    if first.frame == "this is" and second.frame == "have":
        return f"{opening} with {rest}"
    if first.frame == second.frame == "have":
        return f"{opening}{', as well as' if ' and ' in opening + rest else ' and'} {rest}"
    parallel = verb != other and _is_past(verb) == _is_past(other) and " and " not in f"{opening} {rest}"
    if first.subject == second.subject == ENTITY_SUBJECT and parallel:
        return f"{opening} and {second.predicate}"
    plain = all(claim.kind == "opinion" and not claim.frame for claim in (first, second))
    if plain and qualities == rest and second.subject.startswith("the ") and "not " not in rest:
        return f"{opening}, and so {_in_tense_of(first, second).predicate.partition(' ')[0]} {second.subject}"
    return ""


def _is_past(verb: str) -> bool:
    return verb in ("was", "were", "had", "did") or any("past" in word.kinds for word in spell(verb))


def _who_else(first: Claim, second: Claim, opening: str) -> str | None:
    """ "Another" or "others", when the opening names reviewers for them to differ from."""
    lone = len(first.backers) == 1
    if second.agreed or first.backers & second.backers or lone != (len(second.backers) == 1):
        return None
    return ("another" if lone else "others") if not first.agreed and opening.startswith(_REVIEWERS) else None


def _in_tense_of(first: Claim, second: Claim) -> Claim:
    """What one reviewer found on one visit is never moved into the present."""
    verb, _, rest = second.predicate.partition(" ")
    if second.kind != "opinion" or second.frame:
        return second
    if first.predicate.startswith(("was ", "were ")):
        verb = {"is": "was", "are": "were"}.get(verb, verb)
    elif len(second.backers) > 1:
        verb = {"was": "is", "were": "are"}.get(verb, verb)
    return second._replace(predicate=f"{verb} {rest}")
