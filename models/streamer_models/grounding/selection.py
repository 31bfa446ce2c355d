"""Choose the claims that best match what the drafts call for, in the reviewers' proportions of praise and blame."""

import re
from collections import Counter
from collections.abc import Callable, Sequence

from streamer_models.grounding import meanings
from streamer_models.grounding.claims import Claim, contradict
from streamer_models.grounding.evidence import Evidence
from streamer_models.grounding.reading import pairs_of
from streamer_models.grounding.salience import MOST_USES, Salience
from streamer_models.grounding.tuning import T
from streamer_models.grounding.wording import alone
from streamer_models.rouge import stem

_WORD = re.compile(r"[a-z0-9]+")
_POOL = 90
_VERDICTS = frozenset(["love", "like", "enjoy", "recommend", "back"])


class _Option:
    def __init__(self, claim: Claim, evidence: Evidence, salience: Salience) -> None:
        self.claim, self.text = claim, alone(claim, evidence.name)
        words = _WORD.findall(self.text.lower())
        self.terms, self.length = list(map(stem, words)), self.text.count(" ") + 1
        self._uses = [
            (term, self.terms[:place].count(term), salience.chances(word, term))
            for place, (word, term) in enumerate(zip(words, self.terms, strict=True))
        ]
        self._pairs = {pair: T["bigram"] * salience.of_pair(pair) for pair in pairs_of(self.terms)}
        self._per_word = 1 / self.length ** (p := T["lenpow" if evidence.is_small else "llen"]) / 6 ** (1 - p)
        backing = (len(claim.backers) - 1) / (len(claim.backers) + 1 + len(evidence.voices) / 10)
        self._merit = T["back"] * backing + T["echo"] * claim.echo - T["risk"] * claim.risk - T["neutral"] * (claim.side == 0) - T["lone"] * (not claim.agreed) - (T["frame"] if evidence.is_small else T["lframe"]) * bool(claim.frame) + T["topic"] * salience.of_topic(claim.topic) - (0 if evidence.is_small else T["llone"] * (len(claim.backers) == 1))
        self.things = {key.lstrip("!") for key in (*claim.topic.split(), *claim.keys)} - meanings.GENERAL - meanings.EMPTY_SUBJECTS - meanings.PLAIN_NAMES - _VERDICTS - {evidence.name and evidence.name.key}
        self.details = self.things - set(claim.topic.split())
        self.heads = set(claim.keys) if claim.kind == "roll call" else {claim.head, *claim.keys}
        self.overall = claim.side if claim.kind != "verdict" and (claim.subject in ("this", "these") or not (claim.topic or self.things)) else 0

    def worth(self, said: Counter[str], pairs: set[str]) -> float:
        """The expected overlap that each of its words would add to what has been said."""
        gain = sum([chances[min(said.get(term, 0) + before, MOST_USES - 1)] for term, before, chances in self._uses])
        gain += sum([weight for pair, weight in self._pairs.items() if pair not in pairs])
        return float(gain * self._per_word + self._merit)


def select(claims: Sequence[Claim], evidence: Evidence, salience: Salience, words: int, allowed: Callable[[str], bool]) -> list[Claim]:
    best_backed = sorted(claims, key=lambda claim: (-len(claim.backers), -claim.echo, claim.risk, claim.subject, claim.predicate))
    pool = [
        claim
        for side in (1, -1, 0)
        for listed in (True, False)
        for claim in [each for each in best_backed if each.side == side and (each.kind == "opinion") == listed][:_POOL]
    ]
    options = [_Option(claim, evidence, salience) for claim in pool]
    chosen: list[Claim] = []
    said: Counter[str] = Counter()
    pairs: set[str] = set()
    while fair := _fair([option for option in options if option.length <= words], chosen, evidence.blame):
        best = max(fair, key=lambda option: option.worth(said, pairs))
        options.remove(best)
        if allowed(best.text):
            chosen.append(best.claim)
            said.update(best.terms)
            pairs.update(pairs_of(best.terms))
            words -= best.length
            options = [option for option in options if _go_together(option, best)]
    return chosen


def _fair(options: list[_Option], chosen: list[Claim], blame: float) -> list[_Option]:
    """Keep each side within about one claim of its share of the reviewers."""
    counts, slots = Counter(claim.side for claim in chosen), len(chosen) + 1
    shares = {-1: blame, 1: 1 - blame}
    for side in sorted(shares, key=lambda side: -shares[side]):
        if counts[side] + counts[0] * (side > 0) + 0.9 <= shares[side] * slots and (owed := [each for each in options if each.claim.side == side]):
            return owed
    if sum(not claim.agreed for claim in chosen) >= T["maxattr"]:
        options = [option for option in options if option.claim.agreed]
    return [option for option in options if not (side := option.claim.side) or counts[side] < shares[side] * slots + (0.5 if shares[side] > 0.1 or len(option.claim.backers) > 1 else -0.01) or not chosen]


def _go_together(option: _Option, taken: _Option) -> bool:
    """False for a repeat, and for a contradiction unless it is put as a difference between reviewers."""
    claim, other = option.claim, taken.claim
    if claim.frame and claim.frame == other.frame:
        return False
    if "roll call" in (claim.kind, other.kind):
        return option.heads.isdisjoint(taken.heads) or (claim.side != other.side and claim.kind != other.kind and min(claim, other, key=lambda each: each.side).kind == "roll call")
    if claim.side * other.side < 0 or any(contradict(one, two) for one in claim.keys for two in other.keys):
        opposed = claim.head == other.head and (claim.kind == other.kind == "opinion" or option.things <= taken.things or taken.things <= option.things or any(contradict(one, two) for one in claim.keys for two in other.keys))
        if opposed:
            return claim.side != other.side and not (claim.agreed and other.agreed) and not claim.backers & other.backers
    if option.overall and option.overall == taken.overall:
        return False
    if claim.kind == other.kind == "verdict" and claim.side == other.side and not (option.things and taken.things):
        return bool(option.things or taken.things) and claim.keys[0] != other.keys[0]
    same_side, plain = claim.side * other.side >= 0, not option.details or not taken.details
    if claim.topic and claim.head == other.head and same_side and (claim.kind == other.kind == "opinion" or plain or option.details & taken.details):
        return False
    if claim.head in meanings.KIN and meanings.KIN[claim.head] == meanings.KIN.get(other.head) and same_side:
        if not (option.details or taken.details) or option.details & taken.details or (plain and {claim.head, other.head} != {"staff", "service"}):
            return False
    if claim.kind == other.kind == "opinion" and claim.head != other.head:
        return True
    if claim.head == other.head and claim.keys[0] == other.keys[0] and option.details and taken.details:
        return False  # "easy to use" and "easy to install"
    shared = option.things & taken.things
    return len(shared) <= min(len(option.things), len(taken.things)) / 2
