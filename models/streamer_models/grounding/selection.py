"""Choose the claims that best match what the drafts call for, in the reviewers' proportions of praise and blame."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from streamer_models.grounding.claims import LAST_RESORT, Claim
from streamer_models.grounding.evidence import Evidence
from streamer_models.grounding.overlap import Gist, gist_of, go_together
from streamer_models.grounding.salience import Gain, Salience
from streamer_models.grounding.wording import alone

_POOL = 50  # of each side's opinions, and as many of its other claims


class _Option:
    """`bound` is its worth when last worked out. Worth only falls as the summary grows, so most need no second look."""

    def __init__(self, claim: Claim, evidence: Evidence, salience: Salience) -> None:
        self.claim, self.text = claim, alone(claim, evidence.name)
        self.length = self.text.count(" ") + 1
        self.gain = Gain(self.text, salience)
        self.gist: Gist | None = None
        self.bound = float("inf")
        # With few reviews the words are hard to fill, so a longer claim is not marked down for its length.
        self._per_word = (6 / self.length) ** (0.5 if evidence.is_small else 0.6) / 6
        backers = len(claim.backers)
        padded = bool(claim.frame) and not evidence.is_small and claim.side > 0 and claim.predicate.count(" ") > 4
        self._merit = (
            (1.5 if evidence.is_small else 0.3) * (backers - 1) / (backers + 1 + len(evidence.voices) / 10)
            + 0.1 * salience.of_topic(claim.topic)
            + 0.05 * (claim.echo + claim.agreed + abs(claim.side))
            - 0.1 * claim.risk
            - 0.4 * padded
            - 0.15 * (evidence.is_large and backers == 1 and claim.side < 0)
        )

    def update(self) -> None:
        self.bound = self.gain.expected() * self._per_word + self._merit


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

    while best := next(filter(None, map(best_of, _turns(chosen, evidence, short=left > 0.4 * words))), None):
        options.remove(best)
        if best.gist and allowed(best.text):
            chosen.append(best.claim)
            gists.append(best.gist)
            best.gain.take()
            left -= best.length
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
    """Which claims may come next: those of a side that has fallen behind its share of reviewers, else any in share."""
    counts, slots = Counter(claim.side for claim in chosen), len(chosen) + 1
    shares = {-1: evidence.blame, 1: 1 - evidence.blame}
    hearsay = Counter(claim.backers for claim in chosen if not claim.agreed)

    def is_owed(side: int, claim: Claim) -> bool:
        return claim.side == side and (short or claim.risk < LAST_RESORT or not counts[side])

    def is_in_share(claim: Claim) -> bool:
        if claim.risk >= LAST_RESORT and not short:
            return False
        if not claim.agreed and (
            hearsay.total() >= (4 if short or evidence.is_small else 2) or hearsay[claim.backers] > 1
        ):
            return False
        if not (side := claim.side):
            return True
        heard = shares[side] > 0.1 or len(claim.backers) > max(1, len(evidence.voices) / 40)
        outnumbered = shares[side] < 0.4 and counts[side] >= counts[-side]
        return heard and not outnumbered and counts[side] < shares[side] * slots + 0.5

    for side in sorted(shares, key=lambda side: -shares[side]):
        if counts[side] + counts[0] * (side > 0) + 0.9 <= shares[side] * slots:
            yield partial(is_owed, side)
    yield is_in_share
