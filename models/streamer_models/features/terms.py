"""Words to terms: a pack's phrases count as one term each, so "credit card" says nothing about a card."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from streamer_models.features.pack import Pack, Phrase, phrases


class Terms:
    def __init__(self, pack: Pack) -> None:
        listed = [pack.ignore, *(side for f in pack.features.values() for side in (f.keywords, f.hints))]
        self._starting: dict[Phrase, list[Phrase]] = defaultdict(list)
        for phrase in sorted({p for side in listed for p in phrases(side) if len(p) > 1}, key=len, reverse=True):
            self._starting[phrase[:2]].append(phrase)
        self._first = frozenset(start[0] for start in self._starting)

    def find(self, words: Sequence[str]) -> list[str]:
        """Left to right, the longest phrase wins."""
        terms: list[str] = []
        done = 0
        for at in [at for at, word in enumerate(words) if word in self._first]:
            if at < done:
                continue
            for phrase in self._starting.get(tuple(words[at : at + 2]), ()):
                if tuple(words[at : at + len(phrase)]) == phrase:
                    terms += words[done:at]
                    terms.append(term(phrase))
                    done = at + len(phrase)
                    break
        terms += words[done:]
        return terms


def term(phrase: Iterable[str]) -> str:
    return " ".join(phrase)
