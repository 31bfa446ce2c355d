"""Who else makes a claim, and so whether it is stated as a fact, put as what some reviewers say, or left out."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from streamer_models.grounding import meanings
from streamer_models.grounding.claims import Claim
from streamer_models.grounding.consensus import opinion_claims
from streamer_models.grounding.evidence import Evidence, side_of
from streamer_models.grounding.paraphrase import paraphrase
from streamer_models.grounding.reading import Reading

_LINKED = 0.75


def supported_claims(evidence: Evidence, drafts: Sequence[Reading]) -> list[Claim]:
    claims = list(opinion_claims(evidence))
    judged = {claim.topic for claim in claims if len(claim.backers) > 2}
    for claim in _statement_claims(evidence, drafts):
        things = set(claim.all_keys) - meanings.GENERAL
        if claim.kind != "statement" or len(things) != 1 or not things <= judged:  # "is in a great location"
            claims.append(claim)
    return [*(weighed for claim in claims if claim.backers and (weighed := _weigh(claim, evidence))), *_quotes(evidence)]


def _quotes(evidence: Evidence) -> Iterator[Claim]:
    """Those that speak of what other reviews do, and that agree with their own review's verdict."""
    for number, voice in enumerate(evidence.voices if evidence.is_small else ()):
        for quote in voice.reading.quotes:
            side, things = side_of(quote.tone, voice.blame), [key.lstrip("!") for key in quote.keys if key not in meanings.GENERAL]
            echo = sum(bool(evidence.agreeing(key, side) - {number}) for key in things) / max(len(things), 1)
            vague = quote.pronoun and evidence.is_venue and not quote.text.startswith(("This", "They"))
            if len(things) > 1 and side and side * (voice.blame - 0.5) < 0.4 and not vague and (echo >= 0.15 or len(evidence.voices) < 5):
                yield Claim("quote", "there", "", quote.text, quote.keys, frozenset([number]), side, risk=2.0, echo=echo)


def _statement_claims(evidence: Evidence, drafts: Sequence[Reading]) -> Iterator[Claim]:
    """A statement is backed by its writer, by one that says as much of the topic, or by any clause with its very words."""
    readings = [(voice.reading, frozenset([number])) for number, voice in enumerate(evidence.voices)]
    claims = [
        claim
        for reading, writers in (*readings, *((draft, frozenset[int]()) for draft in drafts))
        for remark in reading.remarks
        if (claim := paraphrase(remark, writers, evidence))
    ]
    holding: defaultdict[tuple[str, str, str, str], set[int]] = defaultdict(set)
    for position, claim in enumerate(claims):
        for key in claim.keys:
            holding[claim.kind, claim.condition, claim.topic, key].add(position)
    for claim in claims:
        alike = set.intersection(*(holding[claim.kind, claim.condition, claim.topic, key] for key in claim.keys))
        backers = claim.backers.union(*(claims[other].backers for other in alike if _says_as_much(claims[other], claim)))
        if claim.kind == "statement" and not claim.condition and len(claim.all_keys) >= 3:
            backers |= evidence.saying(claim.all_keys)
        yield claim._replace(backers=backers)


def _says_as_much(longer: Claim, claim: Claim) -> bool:
    """Given that it has all of the claim's keys."""
    if claim.kind == "verdict" and len(claim.predicate.split()) > len(longer.predicate.split()) + 1:
        return False  # "recommend it" does not back "recommend it to anyone"
    return longer.keys[0] == claim.keys[0] and len(longer.keys) <= 2 * len(claim.keys) and longer.side * claim.side >= 0


def _weigh(claim: Claim, evidence: Evidence) -> Claim | None:
    weighed = claim._replace(echo=1.0, agreed=True) if len(claim.backers) > 1 else _weigh_lone(claim, evidence)
    if weighed is None or (claim.side == 0 and claim.kind != "opinion" and len(claim.all_keys) < 3):
        return None
    grave = claim.side <= 0 and not meanings.GRAVE.isdisjoint(claim.all_keys) and evidence.blame_among(claim.backers) > 0.4
    if weighed.agreed and not grave and claim.kind not in ("event", "report") and not _is_contested(claim, evidence):
        return weighed
    return None if claim.condition or claim.kind == "advice" else weighed._replace(agreed=False)


def _weigh_lone(claim: Claim, evidence: Evidence) -> Claim | None:
    """One reviewer's wording is stated as a fact only when others take the same side on the same things."""
    (backer,), count = claim.backers, len(evidence.voices)
    if claim.kind != "opinion" and claim.side * (evidence.voices[backer].blame - 0.5) > 0.4 and claim.risk > 0.15:
        return None  # praise in an angry review is often irony, and the reverse a misreading
    offers = claim.subject == "they" or claim.keys[0] in ("come", "include") or claim.predicate.startswith(("has ", "have "))
    if claim.kind != "opinion" and not claim.side and not offers and (not evidence.is_small or claim.subject in ("you", "there")):
        return None
    if not claim.plain and (not evidence.is_small or not claim.side):
        return None
    things = [key for key in claim.all_keys if key not in meanings.GENERAL] or claim.keys
    echo = sum(bool(evidence.agreeing(key, claim.side) - claim.backers) for key in things) / len(things)
    if not evidence.is_small:
        # Among many reviews any one word has company, so it takes the same two words in one clause.
        links = [len(evidence.linking(*pair, claim.side) - claim.backers) for pair in pairwise(claim.all_keys)]
        linked = sum(min(voices, 2) for voices in links) / max(2 * len(links), 1)
        crowded = evidence.is_large
        if echo < (0.6 if crowded else 0.3) or (linked < _LINKED and (claim.side == 0 or claim.risk > (0.3 if crowded else 0.6))):
            return None
        if claim.side < 0 and evidence.blame < 0.12:
            return None
        return claim._replace(echo=linked, agreed=linked >= _LINKED and claim.kind == "statement" and claim.side >= 0)
    if not echo and ((claim.side == 0 and not offers) or claim.risk > 0.6):
        return None
    if claim.side < 0:
        return claim._replace(echo=echo, agreed=evidence.blame > 0.4 and echo >= 0.5 and claim.kind != "verdict")
    mild = claim.kind == "opinion" and evidence.blame < 0.3 and meanings.MILD.issuperset(claim.keys) and count > 2
    return claim._replace(echo=echo, agreed=claim.kind != "verdict" and (mild or echo >= 0.2))


def _is_contested(claim: Claim, evidence: Evidence) -> bool:
    """Whether those who take the other side on its topic are too many to pass over."""
    if not claim.side:
        return False
    if claim.topic in meanings.EMPTY_SUBJECTS:
        against = evidence.blame if claim.side > 0 else 1 - evidence.blame
        overall = claim.kind == "verdict" or claim.subject == "this" or not meanings.GENERAL.isdisjoint(claim.keys)
        return against > (0.27 if claim.kind == "verdict" else 0.36 if overall else 0.55) or (claim.side < 0 and len(claim.backers) < len(evidence.voices) / 10)
    sides = evidence.sides(claim.head)
    ours, theirs = len(sides[claim.side] | claim.backers), len(sides[-claim.side] - sides[claim.side] - claim.backers)
    return theirs >= ours or (theirs > 1 and theirs >= (0.35 if evidence.blame > 0.4 and claim.side > 0 else 0.6) * ours) or (claim.side < 0 and len(claim.backers) < len(evidence.voices) / 20)
