"""Everything that grounding needs from one review. It depends on that review alone, so it can be cached."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from streamer_models.grounding import grammar, meanings
from streamer_models.grounding.editor import may_stand
from streamer_models.grounding.judge import judge
from streamer_models.grounding.opinions import Opinion, Topic, described, is_vague, topic_of
from streamer_models.grounding.pronouns import Focus
from streamer_models.grounding.remarks import Remark, remark_of
from streamer_models.grounding.statements import Clause, Statement, read_clause
from streamer_models.grounding.verdicts import Verdict, verdicts_of
from streamer_models.grounding.whereabouts import Landmark, landmarks_of, sorts_of
from streamer_models.grounding.word_classes import BELIEFS, HEDGE_PAIRS, HEDGES, LASTING_HEDGES, NEGATIONS
from streamer_models.grounding.words import Word, keys_of, split_words, symbols_of
from streamer_models.rouge import terms
from streamer_models.sentiment.model import bundled_sentiment
from streamer_models.text.sentences import split_sentences

_LONGEST_SENTENCE = 500
_HARSH = -0.8
_HOPELESS = 0.0  # a remark in more doubt than this is not even kept


class Passage(NamedTuple):
    """A clause that asserts something, printable or not. `tone` is the log-odds of praise."""

    keys: tuple[str, ...]
    tone: float


@dataclass(frozen=True, slots=True)
class Reading:
    """`terms` are its distinct words as ROUGE stems them, `pairs` the sorted hashes of its distinct pairs of them,
    `names` the nouns that follow "this", and `culprits` the subjects of its harshest clauses.
    """

    text: str
    terms: tuple[str, ...]
    pairs: NDArray[np.uint32]
    passages: list[Passage]
    opinions: list[Opinion]
    remarks: list[Remark]
    verdicts: list[Verdict]
    landmarks: list[Landmark]
    sorts: list[tuple[str, str]]
    names: tuple[Topic, ...]
    culprits: list[Opinion]


class _Part(NamedTuple):
    words: Sequence[Word]
    clause: Clause | None
    described: Sequence[Opinion] = ()


def read(text: str) -> Reading:
    """`text` is cleaned English."""
    sentences = _sentences(text)
    parts = [part for words in sentences for part in _parts(words)]
    opinions, remarks, verdicts = _said(parts)
    tones = bundled_sentiment().score([" ".join([word.text for word in part.words]) for part in parts]).tolist()
    culprits = [each for part, tone in zip(parts, tones, strict=True) if tone < _HARSH for each in _culprit(part)]
    judged: list[Opinion | Remark] = [*opinions, *remarks, *culprits]
    rulings = iter(judge([each.wording for each in judged]))
    said = terms(text)
    return Reading(
        text,
        tuple(dict.fromkeys(said)),
        np.array(sorted(set(pairs_of(said))), np.uint32),
        [Passage(keys_of(part.words), tone) for part, tone in zip(parts, tones, strict=True)],
        [opinion._replace(rulings=next(rulings)) for opinion in opinions],
        [each._replace(rulings=own) for each, own in zip(remarks, rulings, strict=False) if min(own).doubt < _HOPELESS],
        verdicts,
        [landmark for part in parts for landmark in landmarks_of(part.words)],
        [sort for part in parts for sort in sorts_of(part.words)],
        tuple(dict.fromkeys(name for words in sentences for name in _names(words))),
        [culprit._replace(rulings=next(rulings)) for culprit in culprits],
    )


def wordings(text: str) -> set[str]:
    """The opinions and remarks that `read` puts to the judge, for its training."""
    opinions, remarks, _ = _said([part for words in _sentences(text) for part in _parts(words)])
    return {each.wording for each in opinions} | {each.wording for each in remarks}


def _sentences(text: str) -> list[list[Word]]:
    """A question asserts nothing, and a sentence said twice counts once."""
    distinct = dict.fromkeys(split_sentences(text))
    return [split_words(each) for each in distinct if "?" not in each and len(each) <= _LONGEST_SENTENCE]


def _said(parts: Sequence[_Part]) -> tuple[list[Opinion], list[Remark], list[Verdict]]:
    opinions: list[Opinion] = []
    statements: list[Statement] = []
    verdicts: list[Verdict] = []
    focus = Focus()
    for part in parts:
        opinions += part.described
        verdicts += (concluded := list(verdicts_of(part.words, focus.on_entity)))
        if part.clause:
            opinions += focus.opinions(part.clause)
            statements += () if concluded else filter(may_stand, focus.statements(part.clause))
        focus.move(part.words, part.clause)
    return opinions, list(map(remark_of, statements)), verdicts


def pairs_of(said: Sequence[str]) -> list[int]:
    return [zlib.crc32(f"{first} {second}".encode()) for first, second in pairwise(said)]


def _parts(words: Sequence[Word]) -> Iterator[_Part]:
    """The clauses of a sentence, less those in the reach of a hedge."""
    symbols = symbols_of(words)
    start, opens = _skip_opening(symbols, 0), True
    if condition := grammar.CONDITION.match(symbols, start):
        # What holds under a condition is kept only with it, and backs no other claim.
        if clause := read_clause(words, symbols, condition.end(), opens=True):
            kept = [
                each._replace(condition=words[slice(*condition.span("condition"))]) for each in clause.statements[:1]
            ]
            yield _Part((), Clause(clause.end, clause.opening, kept))
        return
    while True:
        hedge = _first_hedge(words, start)
        yield from _asserted(words, symbols, start, hedge, opens=opens)
        turn = next((place for place in range(hedge, len(words)) if words[place].text == "but"), None)
        if turn is None or any(word.text in LASTING_HEDGES for word in words[hedge:turn]):
            return
        start, opens = _skip_opening(symbols, turn), False


def _asserted(words: Sequence[Word], symbols: str, start: int, hedge: int, opens: bool) -> Iterator[_Part]:
    while start < hedge:
        clause = read_clause(words, symbols, start, opens)
        joint = grammar.JOINT.search(symbols, clause.end if clause else start + 1)
        end, following = joint.span() if joint else (len(words) - 1, len(words))
        end = clause.end if clause else end
        if end > hedge and (words[hedge].text, words[hedge + 1].text) in HEDGE_PAIRS:
            clause = None
        end = min(end, hedge)
        said = {word.text for word in words[start:end]}
        yield _Part(words[start:end], clause, list(described(words, symbols, start, end, opens)))
        if (
            (not clause or clause.opening.about == "writer")
            and said & NEGATIONS
            and said & BELIEFS
            and not words[following - 1].kinds & {"but", "comma", "stop"}
        ):
            return  # "I do not think the soup is hot and the bread is fresh"
        opens = (
            opens
            and end - start <= 6
            and said.isdisjoint(("i", "we", "not", "is", "was", "are", "were", "the", "it", "they"))
        )
        start = _skip_opening(symbols, max(following, start + 1))


def _skip_opening(symbols: str, start: int) -> int:
    opening = grammar.OPENING.match(symbols, start)
    return opening.end() if opening else start


def _first_hedge(words: Sequence[Word], start: int) -> int:
    for position in range(start, len(words) - 1):
        text = words[position].text
        if (text in HEDGES and words[position - 1].text != "than") or (text, words[position + 1].text) in HEDGE_PAIRS:
            verdict = (
                later.text in ("recommend", "back", "return", "again") for later in words[position : position + 5]
            )
            if text != "would" or not any(verdict):
                return position
    return len(words) - 1


def _culprit(part: _Part) -> Iterator[Opinion]:
    match = grammar.THING.match(symbols_of(part.words))
    if match and not is_vague(named := part.words[slice(*match.span("topic"))]):
        yield Opinion(topic_of(named), "bad", "bad", past=False, stated=False)


def _names(words: Sequence[Word]) -> Iterator[Topic]:
    for position, word in enumerate(words):
        if word.text in ("this", "these") and (
            nouns := grammar.NAME.match(symbols_of(words[position + 1 : position + 6]))
        ):
            name = words[position + nouns.end()]
            agrees = ("nouns" in name.kinds) == (word.text == "these")
            if agrees and name.text not in meanings.NOT_TOPICS and not name.kinds & {"linking", "adj"}:
                yield topic_of([name])
