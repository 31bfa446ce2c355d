"""Rare but serious reports, found by a pack's patterns and kept only when the writer says that they happened."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from streamer_models.features.pack import Alert
from streamer_models.words.clauses import Clause, read_clauses
from streamer_models.words.tokens import words
from streamer_models.words.vectors import bundled_vectors

_Patterns = tuple[re.Pattern[str], re.Pattern[str]]
"""Of an alert's reports, and of its denials."""


def _any_of(choices: str) -> str:
    return f"(?:{'|'.join(re.escape(' '.join(words(choice))) for choice in choices.split('|'))})"


def _compile(patterns: Iterable[str]) -> re.Pattern[str]:
    """Patterns run over words that each end in a space. `a|b` is either word, and `*` is one word or none."""
    forms = ("".join(r"(?:\S+ )?" if slot == "*" else f"{_any_of(slot)} " for slot in p.split()) for p in patterns)
    return re.compile(f"(?<![^ ])(?:{'|'.join(forms) or '(?!)'})")


_NEGATION = _compile(["no|not|never|without|none|nor|neither|nobody|zero|nothing", "free of|from"])
_NEGATED_AFTER = _compile(["free|proof", "were|was|is|are not|never * issue|problem|found|present|concern|seen"])
_DOUBT = _compile(
    [
        "if|unless|whether|hope|hoping|hopefully|afraid|scared|fear|feared|worry|worried|worrying|concerned|paranoid",
        "nervous|expect|expected|expecting|read|reading|heard|reviewer|rumor|news|article|story|claim|recovering",
        "other|some|previous|the|bad review",
        "check|checked|checking|look|looked|looking|search|searched|inspect|inspected * * * for",
        "prevent|protect|protection|repel|imagine|pretend",
        "in case",
        "would rather",
        "risk|chance|possibility of",
        "my|our old|older|previous|other",
        "another|previous|other hotel|restaurant|place|brand|company|app",
    ]
)
_NEAR_DOUBT = _compile(["might|may|could|would|should|will|can|almost|nearly|like|thought"])
_BESIDE_THE_POINT = _compile(
    [
        "not only|just|believe|until|happy|good|clean|worth|again|joking|kidding",
        "not to mention",
        "no wonder|joke|kidding|less|fewer",
        "never again",
        "not|never * stay|eat|go|buy|recommend|book|come|return|order|sleep|staying|eating|going|coming|returning",
        "could|can see|feel|smell",
        "if you like|want|enjoy",
    ]
)
_NEW_SCOPE = re.compile(
    r".*(?:\b(?:because|due|since|when|until)|(?:,|\band)(?= (?:got|had|found|then) )|,(?=(?: (?!or |nor )[^ ,]+){3})) "
)
_REACH, _NEGATION_REACH, _NEAR_REACH = 300, 6, 3  # characters, words, words


def _spaced(text: str) -> str:
    return " , ".join(" ".join(found) for part in text.split(",") if (found := words(part))) + " "


def _scope(text: str, match: re.Match[str], reach: int | None = None) -> str:
    """The words before the match that can bear on it: "could not sleep because of the bed bugs" denies nothing."""
    before = text[max(0, match.start() - _REACH) : match.start()]
    # A comma ends the scope unless it only parts the items of a list: "no mice, no ants, or roaches".
    if start := _NEW_SCOPE.match(before + match[0].partition(" ")[0] + " "):
        before = before[start.end() :]
    return " ".join(_BESIDE_THE_POINT.sub("", before).split()[-(reach or _REACH) :]) + " "


def _negated(text: str, match: re.Match[str]) -> bool:
    before = _scope(text, match, _NEGATION_REACH)
    return bool(_NEGATION.search(before + match[0]) or _NEGATED_AFTER.match(text, match.end()))


def _doubted(text: str, match: re.Match[str]) -> bool:
    """Feared, heard of, or met elsewhere."""
    return bool(_DOUBT.search(_scope(text, match)) or _NEAR_DOUBT.search(_scope(text, match, _NEAR_REACH)))


class Alerts:
    def __init__(self, alerts: Mapping[str, Alert]) -> None:
        self._reports = {name: _compile(alert.reports) for name, alert in alerts.items()}
        self._unless = {name: _compile(alert.unless) for name, alert in alerts.items()}
        self._denials = {name: _compile(alert.denials) for name, alert in alerts.items()}
        # Few reviews hold a pattern's rarest word, and a set shows that far sooner than the patterns can.
        self._patterns: defaultdict[str, list[tuple[str, list[set[str]]]]] = defaultdict(list)
        known = bundled_vectors()
        for name, alert in alerts.items():
            for pattern in alert.reports:
                slots = [set(words(slot)) for slot in pattern.split() if slot != "*"]
                for word in min(slots, key=lambda slot: known.frequency[sorted(known.ids(slot))].sum()):
                    self._patterns[word].append((name, slots))

    def raised(self, clauses: Sequence[Clause]) -> tuple[str, ...]:
        rare = self._patterns.keys()
        found = {
            name
            for clause in clauses
            if clause.english
            for word in rare & clause.words
            for name, slots in self._patterns[word]
            if not any(slot.isdisjoint(clause.words) for slot in slots)
        }
        return tuple(name for name in self._reports if name in found and any(self._reported(name, c) for c in clauses))

    def patterns(self, name: str) -> _Patterns | None:
        return (self._reports[name], self._denials[name]) if name in self._reports else None

    def _reported(self, name: str, clause: Clause) -> bool:
        text = _spaced(clause.text)
        return (
            any(not _negated(text, match) and not _doubted(text, match) for match in self._reports[name].finditer(text))
            and not self._unless[name].search(text)
            and not clause.text.endswith("?")
        )


@dataclass(frozen=True, slots=True)
class Veto:
    """Whether a sentence says that a reported thing did not happen, or praises what its alert puts in doubt."""

    patterns: tuple[_Patterns, ...]

    def __call__(self, sentence: str) -> bool:
        texts = [_spaced(clause.text) for clause in read_clauses(sentence)]
        return any(
            any(_negated(text, match) for match in reports.finditer(text))
            or any(not _negated(text, match) for match in denials.finditer(text))
            for text in texts
            for reports, denials in self.patterns
        )
