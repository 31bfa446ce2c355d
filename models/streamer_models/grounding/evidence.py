"""An entity's reviews, indexed by what they say."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain

from streamer_models.grounding import meanings
from streamer_models.grounding.nouns import is_usual_name, likeness
from streamer_models.grounding.opinions import Topic
from streamer_models.grounding.voices import Voice
from streamer_models.grounding.words import spell
from streamer_models.rouge import stem

_HERE = re.compile(r" here\b")


def side_of(tone: float, blame: float) -> int:
    """1 for praise, -1 for blame or 0. A faint tone is read in the light of its reviewer's verdict."""
    leaning = tone + 0.6 * (0.5 - blame)
    return 1 if min(leaning, tone + 0.3) > 0.3 else -1 if max(leaning, tone - 0.1) < -0.45 else 0


class Evidence:
    """Voices are known by their position in `voices`, and passages by theirs in `_passages`."""

    def __init__(self, voices: Sequence[Voice]) -> None:
        self.voices = voices
        self.blame = sum(voice.blame for voice in voices) / len(voices)
        self.is_small = len(voices) <= 15
        self.is_large = len(voices) > 40
        self.spread = Counter(chain.from_iterable(voice.reading.terms for voice in voices))
        """For each term, the number of voices that use it."""
        self._passages = [
            (number, side_of(passage.tone, voice.blame), passage.keys)
            for number, voice in enumerate(voices)
            for passage in voice.reading.passages
        ]
        self._holding: defaultdict[str, set[int]] = defaultdict(set)
        for position, (_, _, keys) in enumerate(self._passages):
            for key in keys:
                self._holding[key].add(position)
        self._sides: dict[str, dict[int, set[int]]] = {}
        self._names = _names(voices, self.spread)
        self.name = self._names[0] if self._names else None
        self.is_venue = self.name is not None and self.name.key in meanings.VENUES and not self.name.plural
        if self.name and self.is_venue:  # a hotel's restaurant is not the hotel
            self._aliases = (
                meanings.ANY_VENUE
                if self.name.key == "place"
                else frozenset([self.name.key, "place", "spot"])
                | (meanings.LODGINGS if self.name.key in meanings.LODGINGS else set())
            )
        else:
            self._aliases = meanings.GOODS | {name.key for name in self._names} | _synonyms(self.name, voices)
        beds = self.spread["room"] + self.spread["bed"] > len(voices) / 2
        self.is_lodging = self.is_venue and (beds or any(name.key in meanings.LODGINGS for name in self._names[:1]))
        self.sort = _sort(voices, self.spread) if self.is_venue and not self.is_lodging else None
        """What a venue is known by, its noun, and who says so: ("thai", "restaurant", ...)."""

    def called(self, plural: bool) -> Topic | None:
        """The entity's name in this number: reviewers of "these covers" also write "it"."""
        return next((name for name in self._names if name.plural == plural), None)

    def topic_key(self, topic: Topic) -> str:
        """Empty when the topic is the entity, under any of its names."""
        head = meanings.head_of(topic.key)
        is_entity = topic.key in self._aliases or (
            head in self._aliases
            and (
                head in ("place", "product")
                or (not self.is_venue and self.spread[stem(topic.key.partition(" ")[0])] > len(self.voices) / 5)
            )
        )
        return "" if is_entity else topic.key

    def knows(self, unlisted: Iterable[str]) -> bool:
        """A word that no dictionary lists is taken for a slip, unless several reviewers use it."""
        return all(len(term) > 3 and self.spread[term] >= 2 + len(self.voices) // 30 for term in unlisted)

    def is_named(self, key: str) -> bool:
        return key.removeprefix("!") in self._aliases

    def blame_among(self, numbers: frozenset[int]) -> float:
        return sum(self.voices[number].blame for number in sorted(numbers)) / len(numbers)

    def saying(self, keys: Sequence[str]) -> set[int]:
        """The voices with a clause that has these keys, in this order, close together and negated alike."""
        found = set.intersection(*(self._holding[key] for key in keys))
        clauses = (self._passages[position] for position in found)
        return {number for number, _, own in clauses if _in_order(own, keys)}

    def linking(self, one: str, other: str, side: int) -> set[int]:
        """The voices with a clause that has both keys and is not on the other side."""
        found = (self._passages[position] for position in self._holding[one] & self._holding[other])
        return {number for number, taken, _ in found if taken * side >= 0}

    def echo(self, keys: Sequence[str], side: int, backers: frozenset[int]) -> float:
        """The share of keys on which, or on whose kin, another voice takes the same side. Neutral counts as praise."""
        wanted = (-1,) if side < 0 else (0, 1)
        return sum(
            any(self.sides(kin)[taken] - backers for kin in meanings.KIN.get(key, [key]) for taken in wanted)
            for key in keys
        ) / len(keys)

    def speakers(self, key: str) -> set[int]:
        return {self._passages[position][0] for position in self._holding[key]}

    def sides(self, key: str) -> dict[int, set[int]]:
        """The voices that speak of a key, by the side that they take there."""
        if key not in self._sides:
            self._sides[key] = {-1: set(), 0: set(), 1: set()}
            for position in self._holding[key]:
                number, side, _ = self._passages[position]
                self._sides[key][side].add(number)
        return self._sides[key]


def _in_order(passage: Sequence[str], keys: Sequence[str]) -> bool:
    positions = [-1]
    for key in keys:
        if key not in passage[positions[-1] + 1 :]:
            return False
        positions.append(passage.index(key, positions[-1] + 1))
    return positions[-1] - positions[1] <= len(keys)


def _names(voices: Sequence[Voice], spread: Counter[str]) -> list[Topic]:
    """What the reviewers call the entity, commonest first, and then a plain word for its kind if that is clear."""
    uses = Counter(name for voice in voices for name in voice.reading.names if name.key not in meanings.NOT_NAMES)
    uses.update(Topic(kind, kind, False) for kind in meanings.KINDS if spread[stem(kind)] > max(1, len(voices) / 4))
    uses.update(_unpointed(voices, spread))
    names = [
        name
        for name, count in uses.items()
        if (count > 1 + len(voices) // 20 or spread[stem(name.text)] > max(1, len(voices) / 5))
        and (len(name.text) > 3 or spell(name.text)[0].listed)
    ]
    names.sort(
        key=lambda name: (
            -(3 * uses[name] + spread[stem(name.text)]) * (0.6 if name.key in meanings.PLAIN_NAMES else 1),
            name.text,
        )
    )
    venue, goods = (sum(spread[sign] for sign in signs) for signs in (meanings.VENUE_SIGNS, meanings.GOODS_SIGNS))
    venue += sum(count for name, count in uses.items() if name.key in meanings.ANY_VENUE)
    venue += sum(bool(_HERE.search(voice.reading.text)) for voice in voices)  # as a term, it cannot be told from "her"
    if sum(spread[sign] for sign in meanings.EMPLOYER_SIGNS) > max(2, venue + goods, len(voices) / 2):
        return [Topic("company", "company", False)]
    software = names and names[0].key in ("app", "game") and 2 * spread[stem(names[0].text)] > venue
    if venue > goods and venue >= max(2, len(voices) / 4) and not software:
        return [*(name for name in names if name.key in meanings.VENUES), Topic("place", "place", False)]
    business = sum(spread[sign] for sign in meanings.BUSINESS_SIGNS)
    if not names and business >= max(3, goods, len(voices) / 4):
        return [Topic("business", "business", False)]
    is_goods = bool(names) or (goods > venue and goods >= len(voices) / 4)
    is_goods |= venue + business <= len(voices) / 10 and spread["it"] > max(2, len(voices) / 2)
    return [*names, Topic("product", "product", False)] if is_goods else []


def _unpointed(voices: Sequence[Voice], spread: Counter[str]) -> set[Topic]:
    """Many reviewers write of "the shoe", though none of "this shoe"."""
    topics = {opinion.topic for voice in voices for opinion in voice.reading.opinions}
    common = (topic for topic in topics if topic.text and spread[stem(topic.text)] > max(1, len(voices) / 4))
    return {
        topic for topic in common if is_usual_name(topic.key) and topic.key not in meanings.VENUES | meanings.NOT_NAMES
    }


def _synonyms(name: Topic | None, voices: Sequence[Voice]) -> set[str]:
    """One reviewer's "this purse" is the others' "this bag"."""
    used = {each.key for voice in voices for each in voice.reading.names}
    used |= {each.topic.key for voice in voices for each in voice.reading.opinions if is_usual_name(each.topic.key)}
    return {key for key in used if name and likeness(key, name.key) > 0.55}


def _sort(voices: Sequence[Voice], spread: Counter[str]) -> tuple[str, str, frozenset[int]] | None:
    uses = Counter(sort for voice in voices for sort in set(voice.reading.sorts))
    for word, noun in sorted(uses, key=lambda sort: (-spread[stem(sort[0])], -uses[sort], sort)):
        if spread[stem(word)] > max(1, len(voices) / 8):
            backers = frozenset(number for number, voice in enumerate(voices) if stem(word) in voice.reading.terms)
            return word, "restaurant" if noun in ("food", "cuisine") else noun, backers
    return None
