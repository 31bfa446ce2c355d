"""Choose the claims that best match what the drafts call for, in the proportions of praise and blame."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise

from streamer_models.grounding import vocabulary
from streamer_models.grounding.claims import Claim
from streamer_models.grounding.consensus import contradict
from streamer_models.grounding.evidence import Evidence
from streamer_models.grounding.salience import Salience
from streamer_models.grounding.tuning import T
from streamer_models.grounding.wording import alone
from streamer_models.rouge import stem

_WORD = re.compile(r"[a-z0-9]+")
_POOL = 80


class _Option:
    def __init__(self, claim: Claim, evidence: Evidence, salience: Salience) -> None:
        self.claim, self.text = claim, alone(claim, evidence.name)
        words = _WORD.findall(self.text.lower())
        self.terms, self.length = list(map(stem, words)), len(self.text.split())
        seen: Counter[str] = Counter()
        self._uses = []
        for word, term in zip(words, self.terms, strict=True):
            self._uses.append((term, seen[term], salience.chances(word, term)))
            seen[term] += 1
        self._pairs = {pair: salience.of_pair(pair) for pair in pairwise(self.terms)}
        backing = (len(claim.backers) - 1) / (len(claim.backers) + 1 + len(evidence.voices) / 10)
        self._merit = T["back"] * backing + T["echo"] * min(claim.echoes, 2) / 2 - T["risk"] * claim.risk - T["neutral"] * (claim.side == 0)

    def worth(self, said: Counter[str], pairs: set[tuple[str, str]]) -> float:
        gain = sum(chances[min(said.get(term, 0) + before, 7)] for term, before, chances in self._uses)
        gain += T["bigram"] * sum(weight for pair, weight in self._pairs.items() if pair not in pairs)
        return float(gain / self.length ** T["lenpow"] / 6 ** (1 - T["lenpow"]) + self._merit)


def select(claims: Sequence[Claim], evidence: Evidence, salience: Salience, words: int, allowed: Callable[[str], bool]) -> list[Claim]:
    best_backed = sorted(claims, key=lambda claim: (-len(claim.backers), -claim.echoes, claim.subject, claim.predicate))
    kept = [claim for side in (1, -1, 0) for claim in [each for each in best_backed if each.side == side][:_POOL]]
    options = [_Option(claim, evidence, salience) for claim in kept]
    chosen: list[Claim] = []
    said: Counter[str] = Counter()
    pairs: set[tuple[str, str]] = set()
    while options := [option for option in options if option.length <= words]:
        fair = _fair(options, chosen, evidence.blame)
        if not fair:
            break
        best = max(fair, key=lambda option: option.worth(said, pairs))
        if chosen and best.worth(said, pairs) < T["floor"]:
            break
        options.remove(best)
        if allowed(best.text):
            chosen.append(best.claim)
            said.update(best.terms)
            pairs.update(pairwise(best.terms))
            words -= best.length
            options = [option for option in options if _go_together(option.claim, best.claim)]
    return chosen


def _fair(options: list[_Option], chosen: list[Claim], blame: float) -> list[_Option]:
    """Keep each side within about a claim of its share of the reviewers."""
    counts, slots = Counter(claim.side for claim in chosen), len(chosen) + 1
    shares = {-1: blame, 1: 1 - blame}
    for side in sorted(shares, key=lambda side: -shares[side]):
        if counts[side] + 0.75 <= shares[side] * slots * (1 if side < 0 or blame > 0.3 else 0.5) and (owed := [o for o in options if o.claim.side == side]):
            return owed
    return [
        option
        for option in options
        if not (side := option.claim.side) or counts[side] < shares[side] * slots + (0.5 if len(option.claim.backers) > 1 or shares[side] > 0.05 else -0.01) or not chosen
    ]


def _go_together(claim: Claim, other: Claim) -> bool:
    own, theirs = claim.keys - set(claim.topic.split()), other.keys - set(other.topic.split())
    if claim.topic == other.topic:
        opposed = claim.side * other.side < 0 and claim.kind == other.kind == "opinion"
        if opposed or any(contradict(one, two) for one in own for two in theirs):
            return not (claim.agreed and other.agreed) and claim.side != other.side
        if claim.kind == other.kind == "opinion" or (own & theirs and claim.topic):
            return False
    shared = (claim.keys & other.keys) - vocabulary.GENERAL_PRAISE
    smaller = min(len(claim.keys - vocabulary.GENERAL_PRAISE), len(other.keys - vocabulary.GENERAL_PRAISE))
    if claim.topic == other.topic == "" and (own & theirs) and smaller <= 1:
        return False
    return not shared or len(shared) < 0.51 * smaller
