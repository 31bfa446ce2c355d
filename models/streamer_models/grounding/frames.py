"""Other ways to put opinions, so that a summary is not all "The X is Y"."""

from collections.abc import Iterator, Sequence

from streamer_models.grounding import meanings
from streamer_models.grounding.claims import ENTITY_SUBJECT, Claim
from streamer_models.grounding.evidence import Evidence
from streamer_models.grounding.opinions import Topic


def reframed(claims: Sequence[Claim], evidence: Evidence) -> Iterator[Claim]:
    opinions = [claim for claim in claims if claim.kind == "opinion"]
    yield from _roll_calls(opinions, evidence)
    for claim in opinions:
        if (
            claim.side < 0
            and not claim.agreed
            and claim.topic
            and meanings.VARIABLE.issuperset(claim.keys)
            and evidence.is_venue
        ):
            yield claim._replace(predicate=f"can be {claim.predicate.partition(' ')[2]} at times", frame="can be")
        if (
            evidence.name
            and claim.side > 0
            and claim.agreed
            and _modifiers(claim)
            and (claim.topic or evidence.blame < 0.36)
        ):
            yield from (
                _of_venue(claim, evidence.name, evidence) if evidence.is_venue else _of_goods(claim, evidence.name)
            )


def _of_venue(claim: Claim, name: Topic, evidence: Evidence) -> Iterator[Claim]:
    has_beds = (
        name.key in meanings.LODGINGS or evidence.spread["room"] + evidence.spread["bed"] > len(evidence.voices) / 2
    )
    visit, liked = "stay" if has_beds else "go", evidence.blame < 0.3
    if not claim.topic:
        yield claim._replace(
            subject="this", predicate=f"is {_with_article(_modifiers(claim))} {name.text}", frame="this is"
        )
        if claim.keys[0] in ("good", "great", "nice"):
            yield claim._replace(
                subject="this",
                predicate=f"is {_with_article(_modifiers(claim))} place to {'stay' if visit == 'stay' else 'visit'}",
                frame="this is",
            )
    elif thing := _thing(claim):
        some = "some " * (
            claim.keys[0] in ("good", "great", "nice", "delicious")
            and (claim.topic == "food" or (claim.plural and claim.head not in meanings.KIN))
            and "very" not in thing
        )
        yield claim._replace(subject="they", predicate=f"have {some}{thing}", plural=True, frame="have")
        if claim.topic == "staff":
            yield claim._replace(
                subject="the people that work here",
                predicate=f"are {claim.predicate.partition(' ')[2]}",
                frame="people",
            )
        elif (claim.head in meanings.KIN or claim.head in meanings.OFFERED) and claim.head != "flavor":
            verb = "get" if claim.head in ("food", "service", "price", "coffee", "pizza", "sushi", "beer") else "find"
            yield claim._replace(subject="you", predicate=f"can expect to {verb} {thing} here", frame="expect")
            if liked and claim.head != "menu" and (visit == "go" or claim.head not in ("food", "gym")):
                worth = "great" if claim.keys[0] == "good" else "good"
                wish = "want" if len(claim.keys) > 1 else "are looking for"
                predicate = f"is a {worth} place to {visit} if you {wish} {thing}"
                yield claim._replace(subject="this", predicate=predicate, plural=False, frame="this is")


def _of_goods(claim: Claim, name: Topic) -> Iterator[Claim]:
    quality, be, have = _modifiers(claim), *(("are", "have") if name.plural else ("is", "has"))
    on_entity = claim._replace(subject=ENTITY_SUBJECT, plural=name.plural, frame=claim.topic)
    if claim.topic == "price" and claim.keys[0] in ("good", "great", "reasonable"):
        yield claim._replace(
            subject="you", predicate=f"can get {name.this} for {_with_article(quality)} price", frame="price"
        )
    elif claim.topic == "quality" and claim.keys[0] in ("good", "great"):
        yield on_entity._replace(predicate=f"{be} of {quality} quality")
    elif claim.topic in meanings.FACETS:
        thing = f"{quality} {claim.subject.removeprefix('the ')}"
        yield on_entity._replace(
            predicate=f"{have} {thing if claim.plural or claim.topic == 'sound' else _with_article(thing)}",
            frame="have",
        )
    elif not claim.topic and not name.plural:
        yield claim._replace(subject="this", predicate=f"is {_with_article(quality)} {name.text}", frame="this is")


def _roll_calls(opinions: Sequence[Claim], evidence: Evidence) -> Iterator[Claim]:
    """ "There is praise for the soup and the bread" names what few have spoken of, and claims no agreement."""
    least = len(evidence.voices) // 40 + 1
    topical = [claim for claim in opinions if claim.topic and claim.head not in meanings.PEOPLE and not claim.risk]
    if evidence.is_small:  # there is room to say what reviewers agree on, which tells more than naming the topic
        told = {
            (claim.topic, claim.side)
            for claim in topical
            if claim.agreed and len(claim.backers) > 1 and meanings.GENERAL.isdisjoint(claim.keys)
        }
        topical = [claim for claim in topical if (claim.topic, claim.side) not in told]
    praised = [
        claim
        for claim in topical
        if claim.side > 0 and claim.head not in meanings.KIN and not meanings.PRAISE.isdisjoint(claim.keys)
    ]
    for named in _groups(praised, least):
        yield _roll_call(named, "there", "is praise for")
        yield _roll_call(named, "some reviewers", "have good things to say about")
    # Complaints are worded in many ways, so each topic's are counted together.
    blamed = [
        claim._replace(backers=claim.backers | _complainers(claim, evidence)) for claim in topical if claim.side < 0
    ]
    blamed = [claim for claim in blamed if 3 * len(claim.backers) >= len(evidence.sides(claim.head)[1])]
    for named in _groups(blamed, least):
        if len(named) == 2:
            yield _roll_call(named, "there", "are some complaints about")


def _complainers(claim: Claim, evidence: Evidence) -> set[int]:
    sides = evidence.sides(claim.topic)
    return {number for number in sides[-1] - sides[1] if evidence.voices[number].blame > 0.6}


def _groups(claims: Sequence[Claim], least: int) -> Iterator[list[Claim]]:
    """Runs of two and three topics, from the best backed."""
    by_head: dict[str, Claim] = {}
    for claim in sorted(claims, key=lambda claim: (-len(claim.backers), -claim.echo, claim.subject)):
        if len(claim.backers) >= least:
            by_head.setdefault(claim.head, claim)
    distinct = list(by_head.values())
    for first in range(3):
        for count in (2, 3):
            named = distinct[first : first + count]
            if len(named) == count and len(frozenset().union(*(claim.backers for claim in named))) > 1:
                yield named


def _roll_call(named: Sequence[Claim], subject: str, lead: str) -> Claim:
    *most, last = (claim.subject for claim in named)
    keys, backers = tuple(claim.head for claim in named), frozenset().union(*(claim.backers for claim in named))
    side = named[0].side
    return Claim(
        "roll call",
        "there",
        subject,
        f"{lead} {', '.join(most)} and {last}",
        keys,
        backers,
        side,
        frame=f"roll call {side}",
        agreed=True,
        risk=0.5,
    )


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
