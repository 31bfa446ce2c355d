"""A pack's terms: the words and phrases that name each feature, and those that hint at it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from streamer_models.features.pack import BUNDLED, Pack, Phrase, bundled_pack, phrases
from streamer_models.words.vectors import bundled_vectors

_SAME_SENSE = 0.5
_SHORTEST_COMPOUND = 6


class Terms:
    """A phrase is one term, so "hot dog" says nothing about heat or pets."""

    def __init__(self, pack: Pack) -> None:
        self.features = list(pack.features)
        keywords = [{form for p in phrases(f.keywords) for form in _forms(p)} for f in pack.features.values()]
        hints = [set(phrases(feature.hints)) for feature in pack.features.values()]
        weak = [set(phrases(feature.weak_hints)) for feature in pack.features.values()]
        borrowed, ignored = _borrow(pack, keywords)
        ignored |= set(phrases(pack.ignore))
        sides = (keywords, hints, weak, borrowed)
        self.keywords, self.hints, self.weak_hints, self.borrowed = (list(map(_terms, side)) for side in sides)
        self.ignored = _terms(ignored)
        every = ignored.union(*keywords, *hints, *weak, *borrowed)
        self.listed = _terms(every)
        self._starting: dict[Phrase, list[Phrase]] = defaultdict(list)
        for phrase in sorted((phrase for phrase in every if len(phrase) > 1), key=len, reverse=True):
            self._starting[phrase[:2]].append(phrase)

    def find(self, words: list[str]) -> list[str]:
        """Left to right, the longest phrase wins."""
        if self._starting.keys().isdisjoint(pairwise(words)):
            return words
        terms: list[str] = []
        done = 0
        for at, pair in enumerate(pairwise(words)):
            for phrase in self._starting.get(pair, ()):
                if at >= done and tuple(words[at : at + len(phrase)]) == phrase:
                    terms += words[done:at]
                    terms.append(" ".join(phrase))
                    done = at + len(phrase)
        terms += words[done:]
        return terms


def _terms(listed: Iterable[Phrase]) -> list[str]:
    return sorted(" ".join(phrase) for phrase in listed)


def _forms(keyword: Phrase) -> Iterator[Phrase]:
    """The keyword, its other spacing ("wi fi"), and its inflections where they keep its sense ("priced")."""
    yield keyword
    word = "".join(keyword)
    if len(keyword) > 1:
        yield (word,)
        return
    known = bundled_vectors()
    if len(word) >= _SHORTEST_COMPOUND:
        halves = ((word[:cut], word[cut:]) for cut in range(1, len(word) - 2))
        yield from (pair for pair in halves if len(known.ids(pair)) == 2)
    for form in (stem + end for stem in (word, word.removesuffix("e"), word + word[-1]) for end in ("ed", "ing")):
        pair = known.vectors[known.ids((word, form))]
        if len(pair) == 2 and (pair[0] * pair[1]).sum() > _SAME_SENSE:
            yield (form,)


def _borrow(pack: Pack, keywords: Sequence[set[Phrase]]) -> tuple[list[set[Phrase]], set[Phrase]]:
    """For features that list no hints, those of the same feature in the most alike bundled pack; and its `ignore`."""
    if all(feature.hints is not None for feature in pack.features.values()):
        return [set() for _ in keywords], set()
    named = set().union(*keywords)
    lender = max(
        map(bundled_pack, BUNDLED),
        key=lambda other: sum(not named.isdisjoint(phrases(f.keywords)) for f in other.features.values()),
    )
    borrowed = []
    for (name, feature), own in zip(pack.features.items(), keywords, strict=True):
        alike = [f for key, f in lender.features.items() if own & {(key,), *(p[-1:] for p in phrases(f.keywords))}]
        alike = [lender.features[name]] if name in lender.features else alike
        lent = (
            p
            for f in alike
            if feature.hints is None
            for side in (f.keywords, f.hints, f.weak_hints)
            for p in phrases(side)
        )
        borrowed.append(_without(lent, named))
    return borrowed, _without(phrases(lender.ignore), named) if any(borrowed) else set()


def _without(lent: Iterable[Phrase], named: set[Phrase]) -> set[Phrase]:
    """A borrowed phrase must not hide one of the pack's own keywords."""
    return {phrase for phrase in lent if phrase not in named and named.isdisjoint(zip(phrase))}
