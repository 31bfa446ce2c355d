"""Rare but serious reports, found by a pack's patterns and kept only when the writer says that they happened."""

import re
from collections.abc import Iterable, Mapping, Sequence

from streamer_models.features.pack import Alert
from streamer_models.words.clauses import Clause
from streamer_models.words.tokens import words


def _any_of(choices: str) -> str:
    return f"(?:{'|'.join(re.escape(' '.join(words(choice))) for choice in choices.split('|'))})"


def _compile(patterns: Iterable[str]) -> re.Pattern[str]:
    """Patterns run over words that each end in a space. `a|b` is either word, and `*` is one word or none."""
    forms = ("".join(r"(?:\S+ )?" if slot == "*" else f"{_any_of(slot)} " for slot in p.split()) for p in patterns)
    return re.compile(f"(?<![^ ])(?:{'|'.join(forms) or '(?!)'})")


_NEGATION = _compile(["no|not|never|without|none|nor|neither|nobody|zero|nothing", "free of|from"])
_NOT_NEGATION = _compile(["not only|just|to|believe|until", "no wonder|joke|kidding", "never again"])
_NEGATED_AFTER = _compile(["free|proof", "were|was|is|are not * issue|problem|found|present|concern"])
_NOT_WITNESSED = _compile(
    [
        "if|unless|whether|might|may|could|would|should|will|hope|hoping|hopefully|luckily|lucky|almost|nearly",
        "afraid|scared|fear|feared|worry|worried|worrying|concerned|paranoid|nervous|expect|expected|expecting",
        "read|reading|heard|review|reviewer|rumor|news|story|claim|mentioned|report|reported",
        "check|checked|checking|look|looked|looking|search|searched|inspected * * * for",
        "prevent|protect|protection|avoid|risk|chance|kill|repel",
        "in case",
        "my old|previous|last|other",
        "another|previous|other hotel|restaurant|place|brand",
    ]
)
_NEGATION_REACH, _DOUBT_REACH = 6, 12


def _spaced(clause: Sequence[str]) -> str:
    return " ".join(clause) + " "


def _before(text: str, match: re.Match[str], reach: int) -> str:
    return _spaced(text[max(0, match.start() - 20 * reach) : match.start()].split()[-reach:])


def _negated(text: str, match: re.Match[str]) -> bool:
    before = _NOT_NEGATION.sub("", _before(text, match, _NEGATION_REACH))
    within = match[0].split()
    return bool(
        _NEGATION.search(before) or "not" in within or "no" in within or _NEGATED_AFTER.match(text, match.end())
    )


class Alerts:
    def __init__(self, alerts: Mapping[str, Alert]) -> None:
        self._reports = {name: _compile(alert.reports) for name, alert in alerts.items()}
        self._unless = {name: _compile(alert.unless) for name, alert in alerts.items()}
        self._denials = {name: _compile(alert.denials) for name, alert in alerts.items()}
        # Nearly every review lacks a word of every pattern, which sets show far sooner than the patterns can.
        self._needs = {
            name: [
                [frozenset(words(slot)) for slot in reversed(pattern.split()) if slot != "*"]
                for pattern in alert.reports
            ]
            for name, alert in alerts.items()
        }

    def raised(self, clauses: Sequence[Clause]) -> tuple[str, ...]:
        present = {word for clause in clauses for word in clause.words}
        return tuple(
            name
            for name, patterns in self._needs.items()
            if any(not any(map(present.isdisjoint, slots)) for slots in patterns)
            and any(self._reported(name, clause) for clause in clauses if clause.english)
        )

    def denied(self, name: str, clause: Sequence[str]) -> bool:
        """Whether the clause says that the thing did not happen, or praises what the alert puts in doubt."""
        if name not in self._reports:
            return False
        text = _spaced(clause)
        return any(_negated(text, match) for match in self._reports[name].finditer(text)) or any(
            not _negated(text, match) for match in self._denials[name].finditer(text)
        )

    def _reported(self, name: str, clause: Clause) -> bool:
        text = _spaced(clause.words)
        return (
            any(
                not _negated(text, match) and not _NOT_WITNESSED.search(_before(text, match, _DOUBT_REACH))
                for match in self._reports[name].finditer(text)
            )
            and not self._unless[name].search(text)
            and not clause.text.endswith("?")
        )
