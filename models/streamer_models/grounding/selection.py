"""Choose the claims that best match what the drafts call for, in the reviewers' proportions of praise and blame."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from streamer_models.grounding.arrangement import arrange
from streamer_models.grounding.claims import LAST_RESORT, NO_REASON, Claim
from streamer_models.grounding.evidence import Evidence
from streamer_models.grounding.overlap import Gist, gist_of, go_together
from streamer_models.grounding.salience import Gain, Salience
from streamer_models.grounding.wording import alone, in_passing

_POOL = 50  # of each side's opinions, and as many of its other claims
_MOST_HEARSAY = 4


class _Option:
    """`bound` is its worth when last worked out. Worth only falls as the summary grows, so most need no second look."""

    def __init__(self, claim: Claim, evidence: Evidence, salience: Salience) -> None:
        self.claim, text = claim, in_passing(claim, evidence.name)
        self.length = text.count(" ") + 1
        self.gain = Gain(text, salience)
        self.gist: Gist | None = None
        self.bound = float("inf")
        # With few reviews the words are hard to fill, so a longer claim is marked down less for its length.
        self._per_word = (6 / self.length) ** (0.45 if evidence.is_small else 0.6) / 6
        self._merit = _merit(claim, evidence, salience, self.length)

    def update(self) -> None:
        self.bound = self.gain.expected() * self._per_word + self._merit


def _merit(claim: Claim, evidence: Evidence, salience: Salience, length: int) -> float:
    """What a claim is worth apart from its words: agreement, clarity, and with few reviews, detail."""
    backers = 1 if claim.kind in ("verdict", "roll call") else len(claim.backers)
    backing = (backers - 1) / (backers + 1 + len(evidence.voices) / 10)
    merit = (
        0.05 * (claim.echo + claim.agreed + abs(claim.side)) - 0.2 * claim.risk + 0.3 * (claim.kind == "whereabouts")
    )
    merit -= (1 + math.tanh(claim.doubt / 2)) / 2  # the chance that it reads badly
    merit += 0.25 * claim.is_particular  # or the least doubtful claims, which are commonplaces, would always win
    if evidence.is_small:
        return merit + 0.6 * backing + 0.1 * salience.of_topic(claim.head) + 0.1 * (claim.kind == "statement")
    padded = claim.side > 0 and (claim.kind == "verdict" or (bool(claim.frame) and length > 7))
    return merit + 0.7 * backing - 0.3 * padded - 0.3 * (len(claim.backers) == 1)


def select(
    claims: Sequence[Claim], evidence: Evidence, salience: Salience, words: int, allowed: Callable[[str], bool]
) -> list[Claim]:
    """`allowed` is asked about each claim, as a sentence of its own, before it is taken."""
    options = [_Option(claim, evidence, salience) for claim in _pool(claims)]
    chosen: list[Claim] = []
    gists: list[Gist] = []
    left = words

    def best_of(admits: Callable[[Claim], bool]) -> _Option | None:
        best = None
        for option in sorted(options, key=lambda option: -option.bound):
            if best and best.bound >= option.bound:
                break
            if option.length <= left and admits(option.claim):
                option.update()
                if best is None or option.bound > best.bound:
                    option.gist = option.gist or gist_of(option.claim, evidence)
                    if all(go_together(option.gist, gist) for gist in gists):
                        best = option
                    else:
                        options.remove(option)
        return best

    while best := next(filter(None, map(best_of, _turns(chosen, evidence, short=left > 0.3 * words))), None):
        options.remove(best)
        text = " ".join(sentence for sentence, _ in arrange([*chosen, best.claim], evidence))
        if best.gist and text.count(" ") < words and allowed(alone(best.claim, evidence.name)):
            chosen.append(best.claim)
            gists.append(best.gist)
            salience.note(text)
            left = words - text.count(" ") - 1
    return chosen


def _pool(claims: Sequence[Claim]) -> Iterator[Claim]:
    taken: Counter[tuple[int, bool]] = Counter()
    distinct: dict[tuple[str, str, str], Claim] = {}
    for claim in sorted(
        claims, key=lambda claim: (-len(claim.backers), -claim.echo, claim.risk, claim.subject, claim.predicate)
    ):
        distinct.setdefault((claim.condition, claim.subject, claim.predicate), claim)
    for claim in distinct.values():
        taken[group := (claim.side, claim.kind == "opinion")] += 1
        if taken[group] <= _POOL:
            yield claim


def _turns(chosen: Sequence[Claim], evidence: Evidence, short: bool) -> Iterator[Callable[[Claim], bool]]:
    """Tests of which claims may come next, in order: the first that admits a claim decides."""
    counts, slots = Counter(claim.side for claim in chosen), len(chosen) + 1
    shares = {-1: evidence.blame, 1: 1 - evidence.blame}
    sides = sorted(shares, key=lambda side: -shares[side])
    hearsay = Counter(claim.backers for claim in chosen if not claim.agreed)

    def is_sound(claim: Claim) -> bool:
        sums_up = claim.frame == "closing" and not claim.condition
        return claim.risk < (NO_REASON if short else LAST_RESORT) and (counts[1] > 0 or not sums_up)

    def is_fit(claim: Claim) -> bool:
        return is_sound(claim) and (claim.agreed or (hearsay.total() < _MOST_HEARSAY and hearsay[claim.backers] < 2))

    def is_in_share(claim: Claim) -> bool:
        if not (side := claim.side):
            return is_fit(claim)
        heard = shares[side] > 0.1 or evidence.is_small or len(claim.backers) > max(1, len(evidence.voices) / 40)
        outnumbered = shares[side] < 0.4 and counts[side] >= counts[-side]
        return heard and not outnumbered and counts[side] < shares[side] * slots + 0.5 and is_fit(claim)

    def is_particular(claim: Claim) -> bool:
        worded = evidence.is_small or claim.agreed or claim.kind != "statement"  # many reviews hold many stray remarks
        return claim.is_particular and claim.side >= 0 and worded and is_in_share(claim)

    # 1. A side that has fallen behind its share of the reviewers.
    for side in sides:
        if counts[side] + counts[0] * (side > 0) + 0.9 <= shares[side] * slots:
            yield partial(_takes, side, is_sound)
            if not counts[side]:
                yield partial(_takes, side, bool)
    # 2. Something particular to the entity, to go with each commonplace.
    if sum(1 - 2 * claim.is_particular for claim in chosen if claim.side >= 0) >= (1 if evidence.is_small else 2):
        yield is_particular
    # 3. Anything in proportion, and then more of a clear majority.
    yield is_in_share
    if shares[sides[0]] > 0.62:
        yield partial(_takes, sides[0], is_fit)
    # 4. The ratings alone, for a side of some size that is unheard, or for blame that a short text would not convey.
    understated = evidence.blame > (0.4 if counts[-1] < counts[1] else 0.7) and len(evidence.voices) > 2
    for side in sides:
        if (shares[side] > 0.24 and not counts[side]) or (side < 0 and short and understated):
            yield partial(_takes, side, bool)


def _takes(side: int, admits: Callable[[Claim], bool], claim: Claim) -> bool:
    return claim.side == side and admits(claim)
