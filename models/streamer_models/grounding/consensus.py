"""Opinions that reviews share, gathered by topic: "the staff is friendly, quick and helpful"."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from streamer_models.grounding import vocabulary
from streamer_models.grounding.claims import ENTITY_SUBJECT, Claim
from streamer_models.grounding.evidence import Evidence
from streamer_models.grounding.opinions import Opinion, Topic
from streamer_models.grounding.reading import sides_of
from streamer_models.grounding.tuning import T

_STAFF = Topic("staff", "staff", False)
_OPPOSED = {
    (one, other)
    for left, right in vocabulary.OPPOSITES
    for first in left.split()
    for second in right.split()
    for one, other in ((first, second), (second, first))
}
_Said = dict[str, list[tuple[int, Opinion]]]


def contradict(one: str, other: str) -> bool:
    """Whether two keys cannot both hold of one topic."""
    return one == f"!{other}" or other == f"!{one}" or (one.removeprefix("too "), other.removeprefix("too ")) in _OPPOSED


def opinion_claims(evidence: Evidence) -> Iterator[Claim]:
    """For each topic and side, its best-backed quality, the best two and the best three."""
    topics: defaultdict[str, _Said] = defaultdict(lambda: defaultdict(list))
    for number, voice in enumerate(evidence.voices):
        for opinion in voice.reading.opinions:
            if (topic := _topic(evidence, opinion)) is not None:
                topics[topic][opinion.key].append((number, opinion))
    qualities = [
        quality for topic, said in topics.items() for key in said if (quality := _quality(evidence, topic, key, said))
    ]
    sides = sides_of([f"the {claim.topic or 'product'} is {claim.predicate}" for claim in qualities])
    groups: defaultdict[tuple[str, int], list[Claim]] = defaultdict(list)
    for quality, side in zip(qualities, sides, strict=True):
        groups[quality.topic, side].append(quality)
    for (topic, side), group in groups.items():
        yield from _listed(evidence, topic, side, group, topics[topic])


def _topic(evidence: Evidence, opinion: Opinion) -> str | None:
    if opinion.topic.key:
        return None if opinion.topic.text.rpartition(" ")[2] in vocabulary.NOT_TOPICS else evidence.topic_key(opinion.topic)
    if evidence.is_venue and opinion.key in vocabulary.MANNERS:
        return _STAFF.key
    if evidence.name is None or opinion.topic.plural != evidence.name.plural or (evidence.is_venue and not (opinion.sure and opinion.stated)):
        return None
    return ""


def _quality(evidence: Evidence, topic: str, key: str, said: _Said) -> Claim | None:
    own = said[key]
    backers = {number for number, _ in own}
    if len(backers) < 2 and not any(opinion.stated or (opinion.tone * T["attr"] > 1 and len(said) > 1) or not topic for _, opinion in own):
        return None
    backers.update(number for other in said if vocabulary.IMPLIES.get(other) == key for number, _ in said[other])
    plain = _commonest(opinion.text.rpartition(" ")[2] for _, opinion in own)
    text = _commonest(opinion.text for _, opinion in own if opinion.text.endswith(plain))
    return Claim("opinion", topic, "", text, frozenset([key]), frozenset(backers), risk=0.0 if any(o.stated for _, o in own) else 0.5)


def _listed(evidence: Evidence, topic: str, side: int, group: list[Claim], said: _Said) -> Iterator[Claim]:
    opinions = [opinion for key in said for _, opinion in said[key]]
    named = [opinion.topic for opinion in opinions if opinion.topic.key] or [_STAFF]
    text = _commonest(each.text for each in named)
    plural = evidence.name.plural if evidence.name and not topic else text != "staff" and next(each.plural for each in named if each.text == text)
    stated = [opinion.past for opinion in opinions if opinion.stated]
    group.sort(key=lambda claim: (-len(said[min(claim.keys)]), claim.risk, claim.predicate))
    least = 2 if len(evidence.voices) > T["small"] and len(group[0].backers) > 1 else 1
    listed: list[Claim] = []
    for quality in group:
        (key,) = quality.keys
        if len(quality.backers) < least or any(_clash(key, min(other.keys)) for other in listed):
            continue
        listed.append(quality)
        backers = frozenset().union(*(each.backers for each in listed))
        past = bool(stated) and (all(stated) if len(backers) < 2 else len(stated) > T["pastn"] and sum(stated) > T["past"] * len(stated))
        verb = ("were" if plural else "was") if past else "are" if plural else "is"
        keys = frozenset(topic.split()).union(*(each.keys for each in listed))
        subject = f"the {text}" if topic else ENTITY_SUBJECT
        yield Claim("opinion", topic, subject, f"{verb} {_join(listed)}", keys, backers, side, plural=plural, risk=max(each.risk for each in listed))
        if len(listed) == 3:
            return


def _clash(one: str, other: str) -> bool:
    """Two qualities make a poor list if they conflict, or if one adds nothing to the other."""
    general = {one, other} <= vocabulary.GENERAL_PRAISE or {one, other} <= vocabulary.GENERAL_BLAME
    return general or contradict(one, other) or vocabulary.IMPLIES.get(one) == other or vocabulary.IMPLIES.get(other) == one or one.split()[-1] == other.split()[-1]


def _join(qualities: list[Claim]) -> str:
    """A denial goes last, or it would seem to cover the rest. Only one quality keeps its "very"."""
    texts = sorted((quality.predicate for quality in qualities), key=lambda text: ("not " in text or "never " in text, " " not in text))
    texts[1:] = [text.removeprefix("very ").removeprefix("always ") for text in texts[1:]]
    return texts[0] if len(texts) == 1 else f"{', '.join(texts[:-1])} and {texts[-1]}"


def _commonest(texts: Iterable[str]) -> str:
    counts = Counter(texts)
    return min(counts, key=lambda text: (-counts[text], len(text), text))
