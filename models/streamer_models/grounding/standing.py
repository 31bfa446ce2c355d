"""Whether a claim is stated as a fact, put as what some reviewers say, or left out."""

from itertools import pairwise

from streamer_models.grounding import doubt, meanings
from streamer_models.grounding.claims import LAST_RESORT, Claim
from streamer_models.grounding.evidence import Evidence
from streamer_models.grounding.nouns import is_aspect


def weigh(claim: Claim, evidence: Evidence) -> Claim | None:
    if not (claim.side or claim.kind == "opinion" or _offers(claim) or evidence.is_small):
        return None
    if not claim.side and claim.head in meanings.PEOPLE:
        return None  # "the bartenders drink on the job" is no mere fact
    if claim.doubt > doubt.UNPRINTABLE:
        return None
    if claim.kind == "event" and claim.side >= 0 and not evidence.is_small:
        return None
    claim = claim._replace(risk=max(claim.risk, LAST_RESORT * (claim.doubt > doubt.SOUND)))
    weighed = claim._replace(echo=1.0, agreed=True) if len(claim.backers) > 1 else _weigh_lone(claim, evidence)
    if weighed is None:
        return None
    grave = not meanings.GRAVE.isdisjoint(claim.all_keys) and claim.side <= 0
    grave |= claim.side < 0 and claim.head in meanings.PEOPLE
    if weighed.agreed and not grave and claim.kind != "event" and not _is_contested(claim, evidence):
        return weighed
    return None if claim.condition else weighed._replace(agreed=False)


def _offers(claim: Claim) -> bool:
    """Whether it tells what there is to be had, which is worth knowing with no judgement."""
    return (
        claim.subject == "they"
        or claim.keys[0] in ("come", "include")
        or claim.predicate.startswith(("has ", "have ", "can "))
    )


def _weigh_lone(claim: Claim, evidence: Evidence) -> Claim | None:
    """One reviewer's wording is stated as a fact only when others take the same side on the same things."""
    if claim.kind == "verdict":
        return claim if evidence.is_small else None
    if claim.keys[0] in ("okay", "average") or (claim.kind == "statement" and _is_beside_the_point(claim, evidence)):
        return None
    echo = evidence.echo(
        [key for key in claim.all_keys if key not in meanings.GENERAL] or claim.keys, claim.side, claim.backers
    )
    if not evidence.is_small:
        return _weigh_among_many(claim, echo, evidence)
    offers = not claim.side and _offers(claim)
    if not (echo or claim.side or offers):
        return None
    if claim.side < 0:
        agreed = claim.kind == "opinion" and evidence.blame > 0.4 and echo >= 0.5
    else:
        mild = claim.kind == "opinion" and meanings.MILD.issuperset(claim.keys)
        agreed = echo >= 0.25 or offers or (mild and evidence.blame < 0.3 and len(evidence.voices) > 2)
    return claim._replace(echo=echo, agreed=agreed)


def _is_beside_the_point(claim: Claim, evidence: Evidence) -> bool:
    """What merely happened once, or is about a thing that no other reviewer brings up, unless it is plainly apt."""
    placed = claim.topic in meanings.EMPTY_SUBJECTS or len(evidence.speakers(claim.head)) > 1
    placed |= is_aspect(claim.head) or claim.doubt < doubt.SOUND
    return not placed or (not claim.side and claim.predicate.startswith(("was ", "were ", "had ")))


def _weigh_among_many(claim: Claim, echo: float, evidence: Evidence) -> Claim | None:
    """Among many reviews any one word has company, so agreement takes the same two words in one clause."""
    if claim.side < 0 and evidence.blame < 0.12:
        return None
    if evidence.is_large and not claim.is_particular and (claim.side > 0 or meanings.GENERAL.issuperset(claim.keys)):
        return None  # among so many, one "the food is good" tells nothing
    links = [len(evidence.linking(*pair, claim.side) - claim.backers) for pair in pairwise(claim.all_keys)]
    linked = sum(min(voices, 2) for voices in links) / max(2 * len(links), 1)
    if not claim.side and (linked < 0.75 or evidence.is_large):
        return None
    agreed = linked >= 0.75 and claim.kind == "statement" and claim.side >= 0
    if claim.kind == "opinion" and claim.topic and meanings.GENERAL_PRAISE.issuperset(claim.keys):
        agreed = len(evidence.sides(claim.head)[1] - claim.backers) > 1
    return claim._replace(echo=(echo + linked) / 2, agreed=agreed)


def _is_contested(claim: Claim, evidence: Evidence) -> bool:
    """Whether those who take the other side are too many to pass over, or a complaint is too rare to be the rule."""
    if not claim.side:
        return False
    if claim.side < 0 and len(claim.backers) < len(evidence.voices) / 15:
        return True
    if claim.topic in meanings.EMPTY_SUBJECTS:
        against = evidence.blame if claim.side > 0 else 1 - evidence.blame
        overall = claim.subject == "this" or claim.keys[0] == "work" or not meanings.GENERAL.isdisjoint(claim.keys)
        return against > (0.27 if claim.kind == "verdict" else 0.36 if overall else 0.55)
    sides = evidence.sides(claim.head)
    ours, theirs = len(sides[claim.side] | claim.backers), len(sides[-claim.side] - sides[claim.side] - claim.backers)
    enough = 0.35 if evidence.blame > 0.4 and claim.side > 0 else 0.6
    return theirs >= ours or (theirs > 1 and theirs >= enough * ours)
