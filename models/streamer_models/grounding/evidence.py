"""An entity's reviews, indexed by what they say."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from streamer_models.grounding import vocabulary
from streamer_models.grounding.opinions import Topic
from streamer_models.grounding.reading import Passage, Reading


@dataclass(frozen=True, slots=True)
class Voice:
    """One distinct text, however many reviews paste it. `blame` runs from 0 for a happy reviewer to 1."""

    reading: Reading
    review_ids: tuple[str, ...]
    blame: float
    latent: bytes


class Evidence:
    """Voices are known by their position in `voices`."""

    def __init__(self, voices: Sequence[Voice]) -> None:
        self.voices = voices
        self.blame = sum(voice.blame for voice in voices) / len(voices)
        self.spread: Counter[str] = Counter()
        """For each term, the number of voices that use it."""
        self._passages: defaultdict[str, list[tuple[int, Passage]]] = defaultdict(list)
        for number, voice in enumerate(voices):
            self.spread.update(voice.reading.terms.keys())
            for passage in voice.reading.passages:
                for key in passage.keys:
                    self._passages[key].append((number, passage))
        self.name = _name(voices, self.spread)
        self.is_venue = self.name is not None and self.name.key in vocabulary.VENUES

    def topic_key(self, topic: Topic) -> str:
        """Empty when the topic is the entity, under any of its names."""
        general = vocabulary.ANY_VENUE if self.is_venue else vocabulary.GOODS
        return "" if topic.key in general or (self.name and topic.key == self.name.key) else topic.key

    def saying(self, keys: Sequence[str]) -> set[int]:
        """The voices with a clause that has these keys, in this order, close together and negated alike."""
        rarest = min((self._passages.get(key, []) for key in keys), key=len)
        return {number for number, passage in rarest if _holds(passage.keys, keys)}

    def sides(self, keys: Iterable[str], least: int) -> dict[int, set[int]]:
        """The voices with a clause that has at least `least` of these keys, by the side that the clause takes."""
        hits = Counter(hit for key in set(keys) for hit in set(self._passages.get(key, ())))
        found: dict[int, set[int]] = {-1: set(), 0: set(), 1: set()}
        for (number, passage), count in hits.items():
            if count >= least:
                found[passage.side].add(number)
        return found


def _holds(passage: Sequence[str], keys: Sequence[str]) -> bool:
    first = position = -1
    for key in keys:
        if key not in passage[position + 1 :]:
            return False
        position = passage.index(key, position + 1)
        first = position if first < 0 else first
    return position - first <= len(keys)


def _name(voices: Sequence[Voice], spread: Counter[str]) -> Topic | None:
    """What the reviewers call the entity after "this", or failing that a plain word for its kind."""
    names = Counter(name for voice in voices for name in voice.reading.names)
    ranked = sorted(names, key=lambda name: (-names[name] * (0.4 if name.key in vocabulary.PLAIN_NAMES else 1), name.text))
    if ranked and (names[ranked[0]] > 1 or ranked[0].key in vocabulary.VENUES or len(voices) < 12):
        if sum(spread[sign] for sign in vocabulary.VENUE_SIGNS) < len(voices) / 2 or ranked[0].key in vocabulary.VENUES:
            return ranked[0]
    venue, goods = (sum(spread[sign] for sign in signs) for signs in (vocabulary.VENUE_SIGNS, vocabulary.GOODS_SIGNS))
    word = "place" if venue > goods else "product"
    return Topic(word, word, False) if venue or goods else None
