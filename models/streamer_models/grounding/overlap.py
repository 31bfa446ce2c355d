"""Whether two claims can share a summary: no repeats, and no contradiction but a difference between reviewers."""

from typing import NamedTuple

from streamer_models.grounding import meanings
from streamer_models.grounding.claims import Claim, contradict
from streamer_models.grounding.evidence import Evidence
from streamer_models.grounding.words import spell

_EMPTY = (
    meanings.GENERAL
    | meanings.EMPTY_SUBJECTS
    | {"love", "like", "enjoy", "recommend", "back", "again", "happy", "disappointed", "satisfied", "satisfy", "too"}
)
_RANGES = meanings.RANGES | {"list"}
_NEARNESS = frozenset(["walk", "walking", "distance", "close", "near", "next", "block"])


class Gist(NamedTuple):
    """`things` are a claim's telling keys, and `details` those of them that are not its topic."""

    claim: Claim
    head: str
    things: set[str]
    details: set[str]

    @property
    def is_overall(self) -> bool:
        return (self.claim.subject == "this" and self.claim.frame != "closing") or not (self.claim.topic or self.things)


def gist_of(claim: Claim, evidence: Evidence) -> Gist:
    keys = (key.lstrip("!").removeprefix("too ") for key in claim.all_keys)
    things = {key for key in keys if key not in _EMPTY and not evidence.is_named(key)}
    things |= {meanings.IMPLIES[key] for key in things & meanings.IMPLIES.keys()} - _EMPTY
    things |= {"location"} if things & {"locate", "located", "situate", "situated"} else set()
    return Gist(claim, claim.head, things, things - set(claim.topic.split()))


def go_together(one: Gist, other: Gist) -> bool:
    first, second = one.claim, other.claim
    if first.frame and first.frame == second.frame and not (first.frame == "have" and first.subject == "they"):
        return False
    if (first.condition and second.condition) or _crowds_out(first, second) or _crowds_out(second, first):
        return False
    if "whereabouts" in (first.kind, second.kind) and _NEARNESS & (one.things | other.things):
        return False
    if "roll call" in (first.kind, second.kind):
        # Complaints about a topic that is also praised show that opinion on it is divided.
        divides = first.kind != second.kind and any(
            each.kind == "roll call" and each.side < 0 for each in (first, second)
        )
        return one.things.isdisjoint(other.things) or (divides and first.side != second.side)
    if _opposed(one, other):
        apart = first.side != second.side and first.backers != second.backers
        verdicts = first.kind == second.kind == "verdict"
        apart &= "closing" not in (first.frame, second.frame) and first.keys[0] != second.keys[0]
        return apart and not (first.agreed or second.agreed if verdicts else first.agreed and second.agreed)
    return not _repeats(one, other)


def _crowds_out(claim: Claim, other: Claim) -> bool:
    """A summary closes once, and "a burger joint" needs no "with good burgers"."""
    closes_twice = claim.frame == "closing" and other.is_shared_verdict
    return closes_twice or (claim.frame == "this is" and other.frame == "have" and other.head in claim.predicate)


def _opposed(one: Gist, other: Gist) -> bool:
    first, second = one.claim, other.claim
    if one.head != other.head:
        return False
    if any(contradict(key, another) for key in first.keys for another in second.keys):
        return True
    alike = first.kind == second.kind == "opinion" or one.things <= other.things or other.things <= one.things
    return first.side * second.side < 0 and alike


def _restates(opinion: Gist, other: Gist) -> bool:
    """As "the fit is snug" does of "it feels snug", and "the comfort is great" of "it is comfortable"."""
    if opinion.claim.kind != "opinion" or opinion.claim.side * other.claim.side < 0:
        return False
    derived = len(opinion.head) > 5 and any(
        key.startswith(opinion.head[:-1]) and key != opinion.head for key in other.details
    )
    shared = opinion.details & other.details
    same = other.claim.topic == "everything" or other.head == opinion.head
    return derived or bool(shared if same else shared - meanings.USUAL)


def _repeats(one: Gist, other: Gist) -> bool:
    first, second = one.claim, other.claim
    if first.side * second.side >= 0 and (_both_overall(one, other) or _same_point(one, other)):
        return True
    if _restates(one, other) or _restates(other, one):
        return True
    if first.side == second.side and not (first.agreed and second.agreed) and _about_the_same(first, second):
        return True
    if first.kind == second.kind == "opinion":
        akin = first.side == second.side and not set(first.topic.split()).isdisjoint(second.topic.split())
        sweeping = not meanings.EMPTY_SUBJECTS.isdisjoint((first.topic, second.topic))
        # "The drinks are great, and everything is great"; "found the eggs good, and found the tea good"
        echoes = first.keys == second.keys and (
            "everything" in (first.topic, second.topic) or not (first.agreed or second.agreed)
        )
        return akin or echoes or (sweeping and not one.details.isdisjoint(other.details))
    shared = one.things & other.things
    return len(shared) > min(len(one.things), len(other.things), 3) / 2 or bool(
        one.things & _RANGES and other.things & _RANGES
    )


def _about_the_same(first: Claim, second: Claim) -> bool:
    """As "the door" and "the oven door" are."""
    nouns = ({word.key for word in spell(claim.subject) if word.key} for claim in (first, second) if claim.topic)
    return bool(first.topic and second.topic and set.intersection(*nouns))


def _both_overall(one: Gist, other: Gist) -> bool:
    """A summary may open on the entity and close on a verdict, unless both are hearsay."""
    verdict = "verdict" in (one.claim.kind, other.claim.kind)
    return one.is_overall and other.is_overall and not (verdict and (one.claim.agreed or other.claim.agreed))


def _only_describes(claim: Claim) -> bool:
    return claim.kind == "opinion" or not any(word.kinds & {"prep", "a", "the"} for word in spell(claim.predicate))


def _same_point(one: Gist, other: Gist) -> bool:
    """Whether the second adds nothing on the same topic, or on its kin."""
    first, second = one.claim, other.claim
    vague, shared = not one.details or not other.details, bool(one.details & other.details)
    if one.head != other.head:
        kin = one.head in meanings.KIN and meanings.KIN[one.head] == meanings.KIN.get(other.head)
        distinct = {one.head, other.head} == {"staff", "service"} and bool(one.details or other.details)
        return kin and (shared or (vague and not distinct))
    if max(len(first.keys), len(second.keys)) < 3 and meanings.GENERAL & set(first.keys) & set(second.keys):
        return True
    if first.kind == second.kind == "opinion":
        implied = any(meanings.IMPLIES.get(key) in (*first.keys, *second.keys) for key in first.keys + second.keys)
        return bool(first.topic) or implied or not vague or not (first.agreed and second.agreed)
    if first.topic and (first.plural != second.plural or first.agreed != second.agreed):
        return True  # "the rooms are clean, and the room is said to be quiet"
    if not first.topic:
        return shared or (first.keys[0] == second.keys[0] and first.keys[0] not in meanings.GENERAL)
    usual = "opinion" in (first.kind, second.kind) and one.details | other.details <= meanings.USUAL
    usual |= {first.kind, second.kind} == {"opinion", "statement"} and all(map(_only_describes, (first, second)))
    usual |= first.head == "price" and first.side == second.side  # "is a great deal" and "is right"
    return shared or vague or usual or first.keys[0] == second.keys[0]
