"""Opinions that reviews share, gathered by topic: "the staff is friendly, quick and helpful"."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from streamer_models.grounding import doubt, meanings
from streamer_models.grounding.claims import ENTITY_SUBJECT, Claim, contradict
from streamer_models.grounding.editor import describes_a_person
from streamer_models.grounding.evidence import Evidence
from streamer_models.grounding.opinions import Opinion, Topic, is_vague
from streamer_models.grounding.words import spell, unlisted_terms

_INTENSITY = re.compile("^(?:always |very |pretty |quite |extremely )+")
_IN_PASSING = 0.7  # more doubt, since "a long cord" need not mean that the cord is long
_SAID_TWICE = -0.8  # the judge does not know a trade's own words, but its reviewers do
_STAFF = Topic("staff", "staff", False)
_Said = dict[str, list[tuple[int, Opinion]]]


class _Quality(NamedTuple):
    key: str
    text: str
    backers: frozenset[int]
    side: int
    doubt: float
    synonym: str
    """The next commonest word for it, if several reviewers use one."""


def opinion_claims(evidence: Evidence) -> Iterator[Claim]:
    """For each topic and side, its best-backed quality, the best two and the best three."""
    topics: defaultdict[str, _Said] = defaultdict(lambda: defaultdict(list))
    for number, voice in enumerate(evidence.voices):
        for opinion in voice.reading.opinions:
            if (topic := _topic(evidence, opinion)) is not None:
                topics[topic][opinion.key].append((number, opinion))
    groups: defaultdict[tuple[str, int], list[_Quality]] = defaultdict(list)
    for topic, said in topics.items():
        for quality in filter(None, (_quality(evidence, topic, key, said) for key in said)):
            groups[topic, quality.side].append(quality)
    for (topic, side), group in groups.items():
        said = topics[topic]
        group.sort(key=lambda quality: (-len(said[quality.key]), quality.doubt, quality.text))
        named = _named(evidence, topic, said)
        for listed in _lists(group, least=1 if evidence.is_small or (side > 0 and not evidence.is_large) else 2):
            yield _claim(named, listed, side, said, evidence)


def _topic(evidence: Evidence, opinion: Opinion) -> str | None:
    """None when it is unclear what is meant."""
    if opinion.topic.key:
        key = evidence.topic_key(opinion.topic)
        vague = is_vague(spell(opinion.topic.text)) or (" " in key and evidence.is_named(meanings.head_of(key)))
        return None if vague else key
    if evidence.is_venue and opinion.key in meanings.MANNERS:
        return _STAFF.key if opinion.topic.plural or not opinion.stated else None
    if evidence.name is None or (opinion.stated and not opinion.sure and not evidence.called(opinion.topic.plural)):
        return None
    clear = (not evidence.is_venue and (opinion.sure or not evidence.is_large)) or (
        evidence.is_venue and opinion.sure and not opinion.topic.plural and opinion.key in meanings.OF_PLACES
    )
    return "" if clear else None


def _quality(evidence: Evidence, topic: str, key: str, said: _Said) -> _Quality | None:
    backers, opinions = {number for number, _ in said[key]}, [opinion for _, opinion in said[key]]
    stated = {number for number, opinion in said[key] if opinion.stated}
    plain = _commonest(opinion.text.rpartition(" ")[2] for opinion in opinions)
    text = _commonest(opinion.text for opinion in opinions if opinion.text.endswith(plain))
    ruling = min(opinion.rulings[evidence.is_venue] for opinion in opinions if opinion.text == text)
    side, odds = doubt.side_and_doubt(ruling, evidence.blame_among(frozenset(backers)))
    # "A big fan" is no sounder for being said twice, as "the skeg is sturdy" is.
    odds = doubt.among(
        odds + (_IN_PASSING if not stated else _SAID_TWICE * (len(stated) > 1)), len(stated) or 1, evidence
    )
    if odds > doubt.UNPRINTABLE:
        return None
    words = [*spell(opinions[0].topic.text), *spell(opinions[0].text)]
    if not evidence.knows(unlisted_terms(words)) or describes_a_person(words) or key in topic.split():
        return None
    backers.update(number for other in said if meanings.IMPLIES.get(other) == key for number, _ in said[other])
    # A "very" that several reviewers add is kept, though most leave it out.
    if sum(opinion.text == f"very {plain}" for opinion in opinions) >= max(2, 0.18 * len(opinions)):
        text = f"very {plain}"
    others = [opinion.text for opinion in opinions if not opinion.text.endswith(plain)]
    synonym = _commonest(others) if len(others) > 1 else ""
    return _Quality(key, text, frozenset(backers), side, odds, synonym)


def _named(evidence: Evidence, topic: str, said: _Said) -> Topic:
    if not topic:
        return Topic("", "", evidence.name is not None and evidence.name.plural)
    named = [opinion.topic for each in said.values() for _, opinion in each if opinion.topic.key] or [_STAFF]
    if topic in ("food", "service"):  # never "the foods"
        return Topic(topic, _commonest(each.text.removesuffix("s") for each in named), False)
    plurals = [each for each in named if each.plural]
    named = plurals if 4 * len(plurals) >= len(named) else named  # "the rooms" speaks for more guests than "the room"
    text = _commonest(each.text for each in named)
    return Topic(topic, text, not text.endswith("staff") and any(each.plural for each in named if each.text == text))


def _lists(group: list[_Quality], least: int) -> Iterator[list[_Quality]]:
    """General praise or blame stands alone: "clean and great" is not English."""
    for quality in [quality for quality in group if quality.key in meanings.GENERAL][:2]:
        yield from ([quality._replace(text=text)] for text in (quality.text, quality.synonym) if text)
    listed: list[_Quality] = []
    for quality in group:
        if (
            quality.key in meanings.GENERAL
            or len(listed) == 3
            or (listed and len(quality.backers) < (least if len(listed) < 2 else 2))
        ):
            continue
        if not any(_clash(quality.key, other.key) for other in listed):
            listed = [*listed, quality]
            yield listed
    yield from [[quality] for quality in group if quality.key not in meanings.GENERAL][1:4]


def _clash(one: str, other: str) -> bool:
    """Two qualities make a poor list if they conflict, or if one adds nothing to the other."""
    implied = meanings.IMPLIES.get(one, one) == meanings.IMPLIES.get(other, other)
    implied |= contradict(one.lstrip("!"), other.lstrip("!")) and "!" in one + other  # "quiet and not loud"
    return implied or contradict(one, other) or one.split()[-1] == other.split()[-1] or (one[0] == "!" == other[0])


def _claim(topic: Topic, listed: list[_Quality], side: int, said: _Said, evidence: Evidence) -> Claim:
    backers = frozenset().union(*(quality.backers for quality in listed))
    tenses = [opinion.past for quality in listed for _, opinion in said[quality.key] if opinion.stated]
    # One visit stays in the past tense, and so does what many reviewers put in the past.
    mostly_past = not evidence.is_small and len(tenses) > 2 and sum(tenses) > 0.4 * len(tenses)
    past = mostly_past if len(backers) > 1 else bool(tenses) and all(tenses)
    verb = ("were" if topic.plural else "was") if past else "are" if topic.plural else "is"
    # A denial goes last, or it would seem to cover the rest. Only the first quality keeps its "very".
    first, *others = sorted(
        (quality.text for quality in listed), key=lambda text: ("not " in text or "never " in text, " " not in text)
    )
    *most, last = first.removeprefix("always ") if others else first, *(_INTENSITY.sub("", text) for text in others)
    return Claim(
        "opinion",
        topic.key,
        f"the {topic.text}" if topic.key else ENTITY_SUBJECT,
        f"{verb} {', '.join(most)} and {last}" if most else f"{verb} {last}",
        tuple(quality.key for quality in listed),
        backers,
        side,
        topic.plural,
        risk=0.8 * (listed[0].key in ("okay", "average")),
        doubt=max(quality.doubt for quality in listed),
    )


def _commonest(texts: Iterable[str]) -> str:
    counts = Counter(texts)
    return min(counts, key=lambda text: (-counts[text], len(text), text))
