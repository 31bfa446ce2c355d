"""Every claim that the reviews support, with the reviews that do."""

from collections import defaultdict
from collections.abc import Iterator

from streamer_models.grounding import doubt, meanings
from streamer_models.grounding.claims import Claim
from streamer_models.grounding.consensus import opinion_claims
from streamer_models.grounding.evidence import Evidence
from streamer_models.grounding.overall import complaint_claims, landmark_claims, rating_claim, verdict_claims
from streamer_models.grounding.paraphrase import paraphrase
from streamer_models.grounding.standing import weigh


def supported_claims(evidence: Evidence) -> list[Claim]:
    claims = list(opinion_claims(evidence))
    judged = {claim.topic for claim in claims if len(claim.backers) > 2}
    for claim in _statement_claims(evidence):
        things = set(claim.all_keys) - meanings.GENERAL
        restated = claim.kind == "statement" and len(things) == 1 and things <= judged  # "is in a great location"
        if not restated:
            claims.append(claim)
    if evidence.name:
        claims += verdict_claims(evidence, evidence.name)
    claims += [*rating_claim(evidence, 1), *rating_claim(evidence, -1)]
    weighed = [kept for claim in claims if (kept := weigh(claim, evidence))]
    weighed += complaint_claims(evidence)
    return [*weighed, *landmark_claims(evidence)] if evidence.is_venue else weighed


def _statement_claims(evidence: Evidence) -> Iterator[Claim]:
    """A statement is backed by its writer, by one that says as much of the topic, and by any clause with its words."""
    claims = [
        claim
        for number, voice in enumerate(evidence.voices)
        for remark in voice.reading.remarks
        if (claim := paraphrase(remark, number, evidence))
    ]
    holding: defaultdict[tuple[str, str, str, str], set[int]] = defaultdict(set)
    for position, claim in enumerate(claims):
        for key in claim.keys:
            holding[claim.kind, claim.condition, claim.topic, key].add(position)
    for claim in claims:
        alike = set.intersection(*(holding[claim.kind, claim.condition, claim.topic, key] for key in claim.keys))
        backers = claim.backers.union(
            *(claims[other].backers for other in alike if _says_as_much(claims[other], claim))
        )
        if claim.kind == "statement" and not claim.condition and len(claim.all_keys) >= 3:
            backers |= evidence.saying(claim.all_keys)
        odds = claim.doubt + doubt.in_context(claim.all_keys, evidence)
        yield claim._replace(backers=backers, doubt=doubt.among(odds, len(backers), evidence))


def _says_as_much(longer: Claim, claim: Claim) -> bool:
    """Given that it has all of the claim's keys."""
    close = longer.keys[0] == claim.keys[0] and len(longer.keys) <= 2 * len(claim.keys)
    return close and longer.side * claim.side >= 0
