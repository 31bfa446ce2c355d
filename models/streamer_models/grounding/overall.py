"""Claims about the entity as a whole, from its reviewers' verdicts, their ratings and where they place it."""

from collections import defaultdict
from collections.abc import Iterator

from streamer_models.grounding import doubt
from streamer_models.grounding.claims import ENTITY_SUBJECT, LAST_RESORT, NO_REASON, Claim
from streamer_models.grounding.evidence import Evidence
from streamer_models.grounding.opinions import Topic

_DEEDS = {"recommend": "recommend {}", "back": "come back", "again": "buy {} again"}


def verdict_claims(evidence: Evidence, name: Topic) -> Iterator[Claim]:
    """A verdict counts only if its writer's rating agrees with it."""
    holders: defaultdict[str, set[int]] = defaultdict(set)
    for number, voice in enumerate(evidence.voices):
        for key, noun in voice.reading.verdicts:
            if (not noun or evidence.is_named(noun)) and key.startswith("!") == (voice.blame > 0.5):
                holders[key].add(number)
    for key, backers in holders.items():
        deed, denied = key.lstrip("!"), key.startswith("!")
        if deed != ("again" if evidence.is_venue else "back"):
            said = f"would {'not ' * denied}{_DEEDS[deed]}" if deed in _DEEDS else "love {}"
            risk = LAST_RESORT if len(backers) == 1 and not denied else 0.0
            side = -1 if denied else 1
            yield Claim(
                "verdict",
                "",
                "",
                said.format(name.this),
                (key,),
                frozenset(backers),
                side,
                frame=f"verdict {side}",
                risk=risk,
            )


def rating_claim(evidence: Evidence, side: int) -> Iterator[Claim]:
    """The text must follow the ratings, even when the reasons for them are in no words that can be printed."""
    backers = frozenset(number for number, voice in enumerate(evidence.voices) if side * (0.5 - voice.blame) > 0.4)
    if backers:
        feeling = "happy" if side > 0 else "disappointed"
        predicate = f"{'were' if len(backers) > 1 else 'was'} {feeling}"
        predicate += f" with {evidence.name.this}" if evidence.name else ""
        yield Claim("verdict", "", "", predicate, (feeling,), backers, side, frame=f"verdict {side}", risk=NO_REASON)


def complaint_claims(evidence: Evidence) -> Iterator[Claim]:
    """What unhappy reviewers blame can be named, even when how they put it cannot be printed."""
    blamers: defaultdict[str, dict[int, Topic]] = defaultdict(dict)
    for number, voice in enumerate(evidence.voices):
        for culprit in voice.reading.culprits if voice.blame >= 0.5 else ():
            if culprit.rulings[evidence.is_venue].doubt < doubt.SOUND:
                blamers[evidence.topic_key(culprit.topic)][number] = culprit.topic
    for key, said in blamers.items():
        heard = len(said) > 1 or evidence.is_small or evidence.blame > 0.3
        if key and heard:
            named = min(topic.text for topic in said.values())
            predicate = f"{'were' if len(said) > 1 else 'was'} unhappy with the {named}"
            yield Claim("complaint", key, "", predicate, ("bad",), frozenset(said), -1, frame="roll call -1", risk=1.0)


def landmark_claims(evidence: Evidence) -> Iterator[Claim]:
    """The one or two landmarks that most reviewers place a venue near."""
    near: defaultdict[str, set[int]] = defaultdict(set)
    walked: defaultdict[str, set[int]] = defaultdict(set)
    for number, voice in enumerate(evidence.voices):
        for name, on_foot in voice.reading.landmarks:
            near[name].add(number)
            walked[name].update([number] * on_foot)
    named: list[str] = []
    for name in sorted(near, key=lambda name: (name.islower(), -len(near[name]), name)):
        if len(near[name]) > 1 + evidence.is_large and not any(
            set(name.lower().split()) & set(other.lower().split()) - {"the"} for other in named
        ):
            named.append(name)
            lead = "within walking distance of" if all(walked[each] for each in named) else "close to"
            yield Claim(
                "whereabouts",
                "",
                ENTITY_SUBJECT,
                f"is {lead} {' and '.join(named)}",
                tuple(each.lower().removeprefix("the ") for each in named),
                frozenset().union(*(near[each] for each in named)),
                1,
                frame="whereabouts",
                agreed=True,
                echo=1.0,
            )
            if len(named) == 2:
                return
