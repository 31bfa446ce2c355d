"""The simplest thing that a review says: a quality of a topic, as in "the staff were rude" or "a clean room"."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from streamer_models.grounding import grammar, meanings
from streamer_models.grounding.judge import Rulings
from streamer_models.grounding.nouns import is_aspect
from streamer_models.grounding.word_classes import NEGATIONS
from streamer_models.grounding.words import Word, symbols_of
from streamer_models.text.lexicon import word_set

_CALMER = {"so": "very", "super": "very", "really": "very", "way": "much", "incredibly": "very", "amazingly": "very"}
_IRREGULAR = word_set("people children men women feet teeth")
_NOT_QUALITIES = word_set(
    "wrong right true lame ready available included frozen closed open gone dead real new full fab solid blah"
)
_IDLE = word_set("particular actual overall whole entire hotel")
_OFFERS = word_set("has have had with offer offers serve serves provide provides")
_FONDNESS = {
    **dict.fromkeys(word_set("love loved best impressed"), "great"),
    **dict.fromkeys(word_set("like liked enjoy enjoyed recommend try happy pleased satisfied"), "good"),
    **dict.fromkeys(word_set("disappointed unhappy"), "disappointing"),
    "worst": "terrible",
}
_PARTIAL = word_set("more less most only sometimes often")


class Topic(NamedTuple):
    """`key` is empty for the entity itself."""

    key: str
    text: str
    plural: bool

    @property
    def this(self) -> str:
        return f"{'these' if self.plural else 'this'} {self.text}"


ENTITY = Topic("", "", False)


class Opinion(NamedTuple):
    """`key` starts with "!" when the quality is denied.

    An opinion is `stated` when its review puts it as "X is Y" or as a verdict, and not in passing. It is not `sure`
    when a pronoun in it only probably means the entity.
    """

    topic: Topic
    key: str
    text: str
    past: bool
    stated: bool
    sure: bool = True
    rulings: Rulings = ()

    @property
    def wording(self) -> str:
        """As the judge reads it."""
        subject = f"the {self.topic.text}" if self.topic.key else "they" if self.topic.plural else "it"
        return f"{subject} {'are' if self.topic.plural else 'is'} {self.text}"


def topic_of(named: Sequence[Word]) -> Topic:
    """ "The lovely pool" is "the pool": praise is no part of a topic."""
    while len(named) > 1 and (_judges(named[0]) or named[0].text in _IDLE):
        named = named[1:]
    key = " ".join(word.key or word.text for word in named)
    text = " ".join(word.text for word in named)
    plural = "nouns" in named[-1].kinds and (text.endswith("s") or named[-1].text in _IRREGULAR)
    return Topic(meanings.SAME_TOPIC.get(key, key), text, plural)


def is_vague(named: Sequence[Word]) -> bool:
    """True of "the first time", and not of "the wait time"."""
    compound = len(named) > 1 and named[-2].entry is not None and named[-2].entry.kinds[:1] == ("noun",)
    vague = not meanings.NOT_TOPICS.isdisjoint((named[-1].text, named[-1].key))
    return vague and not (compound and named[-1].key in ("time", "life", "experience"))


def qualities(topic: Topic, listed: Sequence[Word], past: bool, stated: bool) -> Iterator[Opinion]:
    """One opinion for each quality in a list such as "small, not very clean but quiet"."""
    denied = False
    for match in grammar.QUALITY.finditer(symbols_of(listed)):
        *before, quality = listed[match.start() : match.end()]
        if denied and "but" not in listed[match.start() - 1].kinds:
            return  # the reach of "not" in "not fresh and crisp" is unclear
        lead = [word.text for word in before]
        denied = not NEGATIONS.isdisjoint(lead)
        if (
            not _stands_alone(quality)
            or any(word.kinds <= {"adv", "adj"} and word.key for word in before)  # "predictably expensive"
            or (denied and (quality.text.startswith("un") or quality.key == "terrible"))
            or ("too" in lead and ((quality.key in meanings.GENERAL and not denied) or lead[-1] != "too"))
            or not _PARTIAL.isdisjoint(lead)
            or (denied and ("always" in lead or "done" in quality.kinds))
        ):
            continue
        key = "!" * denied + "too " * ("too" in lead and not denied) + "well " * ("well" in lead) + quality.key
        lead = list(dict.fromkeys(_CALMER.get(word, word) for word in lead))
        if lead[-2:-1] == ["very"] and lead[-1] in ("rather", "quite", "fairly", "pretty", "somewhat"):
            continue
        if "much" in lead and "too" not in lead:
            lead = [word for word in lead if word in NEGATIONS]
        if quality.key in ("great", "terrible", "perfect", "delicious", "huge"):
            lead = [word for word in lead if word in ("always", "not", "never")]
        yield Opinion(topic, key, " ".join([*lead, quality.text]), past, stated)


def described(words: Sequence[Word], symbols: str, start: int, end: int, opens: bool) -> Iterator[Opinion]:
    """Opinions between `start` and `end` that are not put as "X is Y".

    `opens` means that the sentence has had no verb yet, so that a bare "friendly staff" is a verdict.
    """
    yield from _felt(words, symbols, start, opens)
    if opens and (terse := grammar.TERSE.match(symbols, start)) and is_aspect(words[terse.end("topic") - 1].key):
        topic, listed = topic_of(words[slice(*terse.span("topic"))]), words[slice(*terse.span("qualities"))]
        yield from qualities(topic, listed, past=False, stated=True)
    yield from _before_nouns(words, symbols, start, end, opens)


def _felt(words: Sequence[Word], symbols: str, start: int, opens: bool) -> Iterator[Opinion]:
    """As in "I love the patio" and "best pie in town"."""
    match = grammar.FAVOURITE.match(symbols, start) or grammar.SUPERLATIVE.match(symbols, start)
    if match and (quality := _FONDNESS.get(words[match.start("verb")].text)):
        named = words[slice(*match.span("topic"))]
        if (opens or match.start("verb") > start) and not is_vague(named):
            yield Opinion(topic_of(named), quality, quality, past=False, stated=True)


def _before_nouns(words: Sequence[Word], symbols: str, start: int, end: int, opens: bool) -> Iterator[Opinion]:
    """As in "friendly staff"."""
    for match in grammar.DESCRIBED.finditer(symbols, start, end + 1):
        if any(word.text in NEGATIONS or word.text in ("as", "than", "too") for word in words[start : match.end()]):
            return
        listed, topics = words[slice(*match.span("qualities"))], [words[slice(*match.span("topic"))]]
        # "Small" names a kind of thing in "a small pizza", and judges in "Small room."
        measures = opens and match.span() == (start, end) and listed[-1].key in meanings.MATTERS_OF_TASTE
        judges = all(_judges(word) for word in listed if "adj" in word.kinds and "degree" not in word.kinds)
        if not (judges or (measures and topics[0][-1].key in meanings.ASPECTS)):
            continue
        before = [word.text for word in words[start : match.start()] if "a" not in word.kinds]
        if before[-1:] in (["the"], ["this"], ["these"]) and listed[-1].key not in meanings.USUAL:
            continue  # "this dry pack" names it
        bare = opens and not before and _is_verbless(words[match.end() : end])
        if bare and listed[-1].key in meanings.GENERAL and (second := grammar.SECOND_TOPIC.match(symbols, match.end())):
            topics.append(words[slice(*second.span("topic"))])
        stated = (bare or _is_offered(before, topics[0])) and is_aspect(topics[0][-1].key)
        for topic in (topic_of(each) for each in topics if not is_vague(each)):
            yield from qualities(topic, listed, past=False, stated=stated)


def _is_verbless(rest: Sequence[Word]) -> bool:
    """Whether nothing follows but a phrase such as "for the price"."""
    return not rest or ("prep" in rest[0].kinds and not any(word.kinds & {"is", "are", "can"} for word in rest))


def _is_offered(before: Sequence[str], named: Sequence[Word]) -> bool:
    """True of "they have a great patio" and "at a fair price", and not of "I have a large head"."""
    if not before:
        return False
    if before[-1] in ("at", "for"):
        return named[-1].key == "price"
    if before[-1] in ("is", "was", "are"):
        return named[-1].key in meanings.FACETS or named[-1].key == "price"
    return before[-1] in _OFFERS and before[0] not in ("i", "we", "my", "our", "you")


def _stands_alone(quality: Word) -> bool:
    """True of "clean", and not of "able" or "located", which need more words after them."""
    return (
        bool(quality.key)
        and quality.text not in _NOT_QUALITIES
        and "adj" in quality.kinds
        and quality.entry is not None
        and (quality.entry.predicate >= 0.035 or quality.text == "pretty")
        and quality.entry.personal < 0.64
    )


def _judges(word: Word) -> bool:
    """True of "rude" in "rude staff", and not of "hot" in "hot sauce", which names a kind of thing."""
    if word.entry is None or "adj" not in word.kinds or word.entry.predicate < 0.04:
        return False
    return not 0.19 < word.entry.praise < 0.73 or word.key in ("good", "large", "spacious", "slow", "huge")
