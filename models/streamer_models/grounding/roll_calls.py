"""A list of topics that are praised or blamed. It names what few have spoken of, and claims no agreement."""

from collections.abc import Iterator, Sequence

from streamer_models.grounding import meanings
from streamer_models.grounding.claims import Claim
from streamer_models.grounding.evidence import Evidence
from streamer_models.grounding.nouns import are_alike, is_aspect, is_dish


def roll_calls(claims: Sequence[Claim], evidence: Evidence) -> Iterator[Claim]:
    opinions = [claim for claim in claims if claim.kind == "opinion"]
    least = len(evidence.voices) // 40 + 1
    topical = [
        claim
        for claim in opinions
        if claim.topic
        and claim.head not in meanings.PEOPLE
        and not claim.risk
        and (len(claim.backers) > 1 or is_aspect(claim.head) or not evidence.is_venue)
    ]
    if evidence.is_small:  # there is room to say what reviewers agree on, which tells more than naming the topic
        told = {
            (claim.topic, claim.side)
            for claim in topical
            if claim.agreed and len(claim.backers) > 1 and meanings.GENERAL.isdisjoint(claim.keys)
        }
        topical = [claim for claim in topical if (claim.topic, claim.side) not in told]
    praised = [
        claim
        for claim in topical
        if claim.side > 0
        and claim.head not in meanings.KIN.keys() | meanings.TRIMMINGS
        and not meanings.PRAISE.isdisjoint(claim.keys)
    ]
    for named in _groups(praised, least):
        yield _roll_call(named, "there", "is praise for")
        if evidence.blame < 0.4:
            yield _roll_call(named, "some of the highlights", "are")
    tempting = evidence.is_venue and not evidence.is_lodging and evidence.blame < 0.4
    dishes = [claim for claim in praised if tempting and is_dish(claim.head) and claim.head != "drink"]
    for named in _groups(dishes, least, fewest=1):
        yield _roll_call(named, "you", "may want to try")._replace(frame="try")
    # Complaints are worded in many ways, so each topic's are counted together.
    blamed = [
        claim._replace(backers=claim.backers | _complainers(claim, evidence)) for claim in topical if claim.side < 0
    ]
    blamed = [claim for claim in blamed if 3 * len(claim.backers) >= len(evidence.sides(claim.head)[1])]
    count = 2 if evidence.is_small else 1
    for named in _groups(blamed, least, fewest=count):
        if len(named) == count and (evidence.is_small or len(named[0].backers) > 2):
            yield _roll_call(named, "there", "are some complaints about")


def _complainers(claim: Claim, evidence: Evidence) -> set[int]:
    sides = evidence.sides(claim.topic)
    return {number for number in sides[-1] - sides[1] if evidence.voices[number].blame > 0.6}


def _groups(claims: Sequence[Claim], least: int, fewest: int = 2) -> Iterator[list[Claim]]:
    """Runs of up to three topics, from the best backed."""
    distinct: list[Claim] = []
    for claim in sorted(claims, key=lambda claim: (-len(claim.backers), -claim.echo, claim.subject)):
        if len(claim.backers) >= least and not any(_overlap(claim, other) for other in distinct):
            distinct.append(claim)
            if len(distinct) == 5:
                break
    for first in range(3):
        for count in range(fewest, 4):
            named = distinct[first : first + count]
            if len(named) == count and len(frozenset().union(*(claim.backers for claim in named))) >= fewest:
                yield named


def _overlap(one: Claim, other: Claim) -> bool:
    return not set(one.topic.split()).isdisjoint(other.topic.split()) or are_alike(one.head, other.head)


def _roll_call(named: Sequence[Claim], subject: str, lead: str) -> Claim:
    *most, last = (claim.subject for claim in named)
    keys, backers = (
        tuple(key for claim in named for key in claim.topic.split()),
        frozenset().union(*(claim.backers for claim in named)),
    )
    side = named[0].side
    return Claim(
        "roll call",
        "there",
        subject,
        f"{lead} {', '.join(most)} and {last}" if most else f"{lead} {last}",
        keys,
        backers,
        side,
        frame=f"roll call {side}",
        agreed=True,
        risk=0.5,
    )
