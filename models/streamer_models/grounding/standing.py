"""Whether a claim is stated as a fact, put as what some reviewers say, or left out."""

from itertools import pairwise

from streamer_models.grounding import meanings
from streamer_models.grounding.claims import LAST_RESORT, Claim
from streamer_models.grounding.evidence import Evidence


def weigh(claim: Claim, evidence: Evidence) -> Claim | None:
    if claim.side == 0 and claim.kind != "opinion" and len(claim.all_keys) < 3:
        return None  # "there was a wait" tells nothing
    weighed = claim._replace(echo=1.0, agreed=True) if len(claim.backers) > 1 else _weigh_lone(claim, evidence)
    if weighed is None:
        return None
    grave = not meanings.GRAVE.isdisjoint(claim.all_keys) and claim.side <= 0
    if weighed.agreed and not grave and claim.kind not in ("event", "report") and not _is_contested(claim, evidence):
        return weighed
    return None if claim.condition or claim.kind == "advice" else weighed._replace(agreed=False)


def _weigh_lone(claim: Claim, evidence: Evidence) -> Claim | None:
    """One reviewer's wording is stated as a fact only when others take the same side on the same things."""
    offers = (
        claim.subject == "they" or claim.keys[0] in ("come", "include") or claim.predicate.startswith(("has ", "have "))
    )
    if claim.kind != "opinion":
        if claim.side * (evidence.blame_among(claim.backers) - 0.5) > 0.4 and claim.risk > 0.15:
            return None  # praise in an angry review is often irony, and the reverse a misreading
        if (
            not claim.side
            and not offers
            and not (evidence.is_small and claim.plain and claim.topic not in ("you", "there"))
        ):
            return None
    echo = evidence.echo(
        [key for key in claim.all_keys if key not in meanings.GENERAL] or claim.keys, claim.side, claim.backers
    )
    if not evidence.is_small:
        return _weigh_among_many(claim, echo, evidence)
    if (not echo and not claim.side and not offers) or (not claim.plain and echo < 0.5):
        return None
    if claim.kind == "verdict":
        agreed = False
    elif claim.side < 0:
        agreed = evidence.blame > 0.4 and echo >= 0.5
    else:
        mild = claim.kind == "opinion" and meanings.MILD.issuperset(claim.keys)
        agreed = echo >= 0.25 or (mild and evidence.blame < 0.3 and len(evidence.voices) > 2)
    return claim._replace(echo=echo, agreed=agreed)


def _weigh_among_many(claim: Claim, echo: float, evidence: Evidence) -> Claim | None:
    """Among many reviews any one word has company, so agreement takes the same two words in one clause."""
    if claim.side < 0 and evidence.blame < 0.12:
        return None
    if not claim.plain or echo < 0.6 or claim.risk > 0.25:
        return (
            None if evidence.is_large or not (claim.side and echo and claim.plain) else claim._replace(risk=LAST_RESORT)
        )
    links = [len(evidence.linking(*pair, claim.side) - claim.backers) for pair in pairwise(claim.all_keys)]
    linked = sum(min(voices, 2) for voices in links) / max(2 * len(links), 1)
    if linked < 0.75 and not claim.side:
        return None
    return claim._replace(echo=linked, agreed=linked >= 0.75 and claim.kind == "statement" and claim.side >= 0)


def _is_contested(claim: Claim, evidence: Evidence) -> bool:
    """Whether those who take the other side are too many to pass over, or a complaint is too rare to be the rule."""
    if not claim.side:
        return False
    if claim.side < 0 and len(claim.backers) < len(evidence.voices) / 15:
        return True
    if claim.topic in meanings.EMPTY_SUBJECTS:
        against = evidence.blame if claim.side > 0 else 1 - evidence.blame
        overall = claim.subject == "this" or not meanings.GENERAL.isdisjoint(claim.keys)
        return against > (0.27 if claim.kind == "verdict" else 0.36 if overall else 0.55)
    sides = evidence.sides(claim.head)
    ours, theirs = len(sides[claim.side] | claim.backers), len(sides[-claim.side] - sides[claim.side] - claim.backers)
    enough = 0.35 if evidence.blame > 0.4 and claim.side > 0 else 0.6
    return theirs >= ours or (theirs > 1 and theirs >= enough * ours)
