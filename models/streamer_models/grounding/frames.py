"""Other ways to put opinions, so that a summary is not all "The X is Y"."""

from collections.abc import Iterator, Sequence

from streamer_models.grounding import meanings
from streamer_models.grounding.claims import ENTITY_SUBJECT, Claim
from streamer_models.grounding.evidence import Evidence
from streamer_models.grounding.opinions import Topic


def reframed(claims: Sequence[Claim], evidence: Evidence) -> Iterator[Claim]:
    opinions = [claim for claim in claims if claim.kind == "opinion"]
    yield from _roll_calls(opinions)
    for claim in opinions:
        if claim.side < 0 and not claim.agreed and claim.topic and meanings.VARIABLE.issuperset(claim.keys) and evidence.is_venue:
            yield claim._replace(predicate=f"can be {claim.predicate.partition(' ')[2]}", frame="can be")
        if evidence.name and claim.side > 0 and claim.agreed and _modifiers(claim):
            frames = _of_venue if evidence.is_venue else _of_goods
            yield from frames(claim, evidence.name, liked=evidence.blame < 0.3)


def _of_venue(claim: Claim, name: Topic, liked: bool) -> Iterator[Claim]:
    visit = "stay" if name.key in meanings.LODGINGS else "go"
    if not claim.topic:
        yield claim._replace(subject="this", predicate=f"is {_with_article(_modifiers(claim))} {name.text}", frame="this is")
    elif thing := _thing(claim):
        some = "some " * (claim.plural and claim.keys[0] in ("good", "great", "nice") and claim.head not in meanings.KIN)
        yield claim._replace(subject="they", predicate=f"have {some}{thing}", plural=True, frame="have")
        if (claim.head in meanings.KIN or claim.head in meanings.OFFERED) and claim.head not in ("staff", "flavor"):
            yield claim._replace(subject="you", predicate=f"can expect {thing} here", frame="expect")
            if liked and claim.head != "menu":
                worth = "great" if claim.keys[0] == "good" else "good"
                wish = "want" if len(claim.keys) > 1 else "are looking for"
                predicate = f"is a {worth} place to {visit} if you {wish} {thing}"
                yield claim._replace(subject="this", predicate=predicate, plural=False, frame="this is")


def _of_goods(claim: Claim, name: Topic, liked: bool) -> Iterator[Claim]:
    if claim.topic == "price" and liked and claim.keys[0] in ("good", "great", "reasonable"):
        predicate = f"{'are' if name.plural else 'is'} available at {_with_article(_modifiers(claim))} price"
        yield claim._replace(subject=ENTITY_SUBJECT, predicate=predicate, plural=name.plural, frame="price")
    elif claim.topic in meanings.FACETS:
        thing = f"{_modifiers(claim)} {claim.subject.removeprefix('the ')}"
        predicate = f"{'have' if name.plural else 'has'} {thing if claim.plural or claim.topic == 'sound' else _with_article(thing)}"
        yield claim._replace(subject=ENTITY_SUBJECT, predicate=predicate, plural=name.plural, frame="have")
    elif claim.topic == "quality" and claim.keys[0] in ("good", "great"):
        predicate = f"{'are' if name.plural else 'is'} of {_modifiers(claim)} quality"
        yield claim._replace(subject=ENTITY_SUBJECT, predicate=predicate, plural=name.plural, frame="quality")
    elif not claim.topic:
        thing = f"{_modifiers(claim)} {name.text}" if name.plural else _with_article(f"{_modifiers(claim)} {name.text}")
        if not name.plural:
            yield claim._replace(subject="this", predicate=f"is {thing}", frame="this is")
        if liked and meanings.GENERAL.isdisjoint(claim.keys) and not name.plural:
            yield claim._replace(subject="this", predicate=f"is a good choice if you are looking for {thing}", frame="this is")


def _roll_calls(opinions: Sequence[Claim]) -> Iterator[Claim]:
    """ "There is praise for the soup and the bread" names what few have spoken of, and claims no agreement."""
    for side, lead in ((1, "is praise for"), (-1, "are some complaints about")):
        minor = [claim for claim in opinions if claim.side == side and claim.topic and claim.head not in meanings.PEOPLE and claim.risk < 0.5 and len(claim.backers) >= len(opinions) // 40 + 1]
        minor = [claim for claim in minor if side < 0 or (claim.head not in meanings.KIN and not meanings.PRAISE.isdisjoint(claim.keys))]
        minor.sort(key=lambda claim: (-len(claim.backers), -claim.echo, claim.subject))
        distinct = list({claim.head: claim for claim in reversed(minor)}.values())
        distinct.sort(key=minor.index)
        for first, count in ((0, 2), (0, 3), (1, 2), (1, 3), (2, 2), (2, 3)):
            named = distinct[first : first + count]
            backers = frozenset().union(*(claim.backers for claim in named))
            if len(named) == count and len(backers) > 1:
                *most, last = (claim.subject for claim in named)
                keys = tuple(claim.head for claim in named)
                yield Claim("roll call", "there", "there", f"{lead} {', '.join(most)} and {last}", keys, backers, side, frame=lead, agreed=True)


def _modifiers(claim: Claim) -> str:
    """ "is very fresh and tasty" as it would stand before a noun, or nothing if it cannot."""
    said = claim.predicate.split()[1:]
    plain = len(said) - said.count("and") - said.count("very") == len(claim.keys) < 3
    return " ".join(said) if plain and not {"fine", "perfect", "free"} & set(said) else ""


def _thing(claim: Claim) -> str | None:
    article = "" if claim.plural else meanings.OFFERED.get(claim.topic)
    if article is None or claim.head in meanings.PEOPLE:
        return None
    thing = f"{_modifiers(claim)} {claim.subject.removeprefix('the ')}"
    return _with_article(thing) if article else thing


def _with_article(phrase: str) -> str:
    return f"{'an' if phrase[0] in 'aeiou' and not phrase.startswith(('uni', 'use')) else 'a'} {phrase}"
