"""The simplest thing that a review says: a quality of a topic, as in "the staff were not friendly" or "a clean room"."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from streamer_models.grounding import grammar, vocabulary
from streamer_models.grounding.words import Word

_LOUD = {"so": "very", "super": "very", "really": "very", "way": "much", "incredibly": "very", "amazingly": "very"}


@dataclass(frozen=True, slots=True)
class Topic:
    """`key` is empty for the entity itself."""

    key: str
    text: str
    plural: bool


ENTITY = Topic("", "", False)


@dataclass(frozen=True, slots=True)
class Opinion:
    """`key` starts with "!" when denied. An opinion is `stated` when its review puts it as "X is Y", or as a verdict."""

    topic: Topic
    key: str
    text: str
    tone: float
    past: bool
    stated: bool
    sure: bool = True


def topic_of(words: Sequence[Word]) -> Topic:
    key = " ".join(word.key or word.text for word in words)
    return Topic(vocabulary.SAME_TOPIC.get(key, key), " ".join(word.text for word in words), "nouns" in words[-1].kinds)


def qualities(topic: Topic, words: Sequence[Word], past: bool, stated: bool) -> Iterator[Opinion]:
    """One opinion for each quality in a list such as "small, not very clean but quiet"."""
    denied = False
    for match in grammar.QUALITY.finditer("".join(word.symbol for word in words)):
        *lead, quality = words[match.start() : match.end()]
        if denied and "but" not in words[match.start() - 1].kinds:
            return  # the reach of "not" in "not fresh and crisp" is unclear
        denied = any(word.text in vocabulary.NEGATIONS for word in lead)
        excess = any(word.text == "too" for word in lead)
        if not quality.key or "adj" not in quality.kinds or any(word.text in ("more", "less", "most", "only") for word in lead):
            continue
        if any(word.text in ("sometimes", "often") for word in lead) or (denied and len(lead) > 1 and "adv" in lead[1].kinds):
            continue
        said = list(dict.fromkeys(_LOUD.get(word.text, word.text) for word in lead if word.text != "still"))
        if quality.key in ("great", "terrible", "perfect") and not denied:
            said = [word for word in said if word == "always"]
        key = "!" * denied + "too " * excess + "well " * ("well" in said) + quality.key
        tone = -1.5 if excess else quality.tone
        yield Opinion(topic, key, " ".join([*said, quality.text]), -tone if denied else tone, past, stated)


def described(words: Sequence[Word], symbols: str, start: int, end: int) -> Iterator[Opinion]:
    """Opinions put as "friendly staff", between `start` and `end`. Those that open a clause are verdicts."""
    verdict = start
    for match in grammar.DESCRIBED.finditer(symbols, start, end + 1):
        if any(word.text in vocabulary.NEGATIONS for word in words[start : match.start()]):
            return
        stated = match.start() <= verdict and bool(words[match.end()].kinds & {"stop", "comma", "and", "but"})
        if stated:
            verdict = match.end() + 1
        topic = topic_of(words[slice(*match.span("topic"))])
        for opinion in qualities(topic, words[slice(*match.span("qualities"))], past=False, stated=stated):
            if _judges(opinion, words[slice(*match.span("qualities"))]):
                yield opinion


def _judges(opinion: Opinion, words: Sequence[Word]) -> bool:
    """True of "rude staff", and not of "hot sauce" or "front desk", which name a kind of thing."""
    word = next(word for word in words if opinion.key.endswith(word.key) and word.key)
    return word.entry is not None and word.entry.predicate >= 0.04 and (abs(word.tone) >= 0.6 or word.key == "good")
