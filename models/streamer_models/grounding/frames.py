"""Other ways to put a claim, so that a summary is not all "The X is Y"."""

from collections.abc import Iterator, Sequence

from streamer_models.grounding import meanings
from streamer_models.grounding.claims import ENTITY_SUBJECT, Claim
from streamer_models.grounding.evidence import Evidence
from streamer_models.grounding.nouns import is_counted, is_dish
from streamer_models.grounding.opinions import Topic

_LIKED = 0.3  # an entity with more blame than this is never called a good choice


def reframed(claims: Sequence[Claim], evidence: Evidence) -> list[Claim]:
    """A summary closes on what is particular to the entity, if it can."""
    framed = list(_framed(claims, evidence))
    can = not evidence.is_small or any(claim.frame == "closing" and claim.is_particular for claim in framed)
    return [
        claim for claim in framed if claim.frame != "closing" or claim.is_particular or not (can and evidence.is_venue)
    ]


def _framed(claims: Sequence[Claim], evidence: Evidence) -> Iterator[Claim]:
    for claim in claims:
        if claim.side < 0:
            yield from _at_times(claim, evidence)
        elif evidence.name and claim.side and claim.agreed and evidence.blame < (0.5 if claim.topic else 0.36):
            yield from (_of_venue if evidence.is_venue else _of_goods)(claim, evidence.name, evidence)
    if evidence.name and evidence.sort and evidence.blame < _LIKED:
        yield from _of_sort(evidence.sort[0], evidence.sort[2], evidence)


def _at_times(claim: Claim, evidence: Evidence) -> Iterator[Claim]:
    """A complaint that a few make of a venue's off days."""
    variable = claim.kind == "opinion" and meanings.VARIABLE.issuperset(claim.keys) and claim.topic
    if variable and not claim.agreed and len(claim.backers) > 1 and evidence.is_venue and evidence.blame < 0.4:
        predicate = f"can be {claim.predicate.partition(' ')[2].removeprefix('always ')} at times"
        yield claim._replace(predicate=predicate, frame="can be", agreed=True)


def _of_venue(claim: Claim, name: Topic, evidence: Evidence) -> Iterator[Claim]:
    if not (quality := _modifiers(claim)):
        return
    if claim.topic == "price" and claim.keys[0] in ("good", "reasonable", "fair"):
        yield claim._replace(predicate=f"{claim.predicate} for what you get", frame="price")
    if claim.topic == "location":
        yield claim._replace(
            subject=ENTITY_SUBJECT, predicate=f"is in {_with_article(quality)} location", frame="location"
        )
    elif not claim.topic:
        called = f"{_written(evidence.sort[0])} {evidence.sort[1]}" if evidence.sort else name.text
        yield claim._replace(subject="this", predicate=f"is {_with_article(quality)} {called}", frame="this is")
    elif thing := _thing(claim, quality):
        yield claim._replace(subject="they", predicate=f"have {thing}", plural=True, frame="have")
        if (
            is_dish(claim.head)
            and claim.head not in meanings.DRINKS
            and claim.keys[0] in ("good", "great", "delicious")
        ):
            yield claim._replace(subject="they", predicate=f"make {thing}", plural=True, frame="make")
        if claim.topic == "menu" and claim.keys[0] in ("large", "huge", "extensive"):
            yield claim._replace(subject="they", predicate=f"have {thing} with a lot to choose from", frame="have")
        served = claim.head in ("food", "breakfast", "brunch") or (is_dish(claim.head) and not evidence.is_lodging)
        if served or claim.head in ("service", "price"):
            lead = "can get" if served else "can expect to get"
            yield claim._replace(subject="you", predicate=f"{lead} {thing} here", frame="get")
        if (
            evidence.blame < _LIKED
            and name.key not in meanings.FIRMS
            and (wish := _wish(claim, thing, served, evidence))
        ):
            yield _if_you(claim, wish, _place_to(evidence, quality))


def _wish(claim: Claim, thing: str, served: bool, evidence: Evidence) -> str:
    """Empty unless one would choose a venue for it."""
    if served:
        some = "some " * thing.startswith(("good", "great", "delicious", "tasty"))
        craved = claim.keys[0] in ("good", "great", "delicious")
        return "" if evidence.is_lodging or not craved else f"are in the mood for {some}{thing}"
    return f"want {thing}" if len(claim.backers) > 1 and claim.head in meanings.ASPECTS - {"staff"} else ""


def _of_sort(word: str, backers: frozenset[int], evidence: Evidence) -> Iterator[Claim]:
    """Its happy reviewers call it a Mexican restaurant, or a sushi place."""
    happy = frozenset(number for number in backers if evidence.voices[number].blame < 0.3)
    if word in meanings.CUISINES:
        fare = "barbecue" if word == "bbq" else f"{_written(word)} food"
    elif is_dish(word) or word in ("breakfast", "brunch"):
        fare = f"{word}{'es' if word.endswith('ch') else 's'}" if is_counted(word) else word
    else:
        return
    if len(happy) > 1:
        claim = Claim("statement", word, "", "", (word,), happy, 1, agreed=True, echo=1.0)
        yield _if_you(claim, f"are in the mood for {fare}", _place_to(evidence, ""))


def _in_closing(claim: Claim, name: Topic) -> Iterator[Claim]:
    """What lasts of a product, as in "you get a hat that is light"."""
    verb = claim.predicate.partition(" ")[0]
    lasting = verb == "are" if name.plural else verb.endswith("s") and verb != "was"
    brief = len(claim.keys) < 4 and "," not in claim.predicate and not claim.condition
    weighty = len(claim.backers) > 1 or len(claim.keys) > 1
    if (
        claim.subject == ENTITY_SUBJECT
        and lasting
        and brief
        and weighty
        and not meanings.GENERAL.issuperset(claim.keys)
    ):
        thing = name.text if name.plural or name.key in meanings.STUFFS else _with_article(name.text)
        yield claim._replace(subject="you", predicate=f"get {thing} that {claim.predicate}", frame="closing")


def _of_goods(claim: Claim, name: Topic, evidence: Evidence) -> Iterator[Claim]:
    if evidence.is_small and evidence.blame < _LIKED:
        yield from _in_closing(claim, name)
    quality, be, have = _modifiers(claim), *(("are", "have") if name.plural else ("is", "has"))
    if not quality:
        return
    on_entity = claim._replace(subject=ENTITY_SUBJECT, plural=name.plural, frame=claim.topic)
    if claim.topic == "price" and claim.keys[0] in ("good", "great", "reasonable"):
        yield claim._replace(
            subject="you", predicate=f"can get {name.this} for {_with_article(quality)} price", frame="get"
        )
    elif claim.topic == "color" and not claim.plural:
        yield on_entity._replace(predicate=f"{'come' if name.plural else 'comes'} in {_with_article(quality)} color")
    elif claim.topic == "quality" and claim.keys[0] in ("good", "great"):
        yield on_entity._replace(predicate=f"{be} of {quality} quality")
    elif claim.topic == "size":
        if claim.keys[0] in ("good", "great", "nice"):
            yield on_entity._replace(predicate=f"{be} {_with_article(quality)} size")
    elif claim.topic in meanings.FACETS:
        thing = f"{quality} {claim.subject.removeprefix('the ')}"
        thing = thing if claim.plural or claim.topic == "sound" else _with_article(thing)
        yield on_entity._replace(predicate=f"{have} {thing}", frame="have")
    elif not claim.topic and not name.plural and name.key not in meanings.STUFFS:
        yield claim._replace(subject="this", predicate=f"is {_with_article(quality)} {name.text}", frame="this is")


def _if_you(claim: Claim, wish: str, advice: str) -> Claim:
    return claim._replace(
        subject="this", predicate=f"is {advice}", plural=False, condition=f"if you {wish}", frame="closing"
    )


def _place_to(evidence: Evidence, said: str) -> str:
    return f"a {'nice' if 'good' in said else 'good'} place to {'stay' if evidence.is_lodging else 'go'}"


def _modifiers(claim: Claim) -> str:
    """ "is very fresh and tasty" as it would stand before a noun, or nothing if it cannot."""
    said = claim.predicate.split()[1:]
    plain = claim.kind == "opinion" and len(said) - said.count("and") - said.count("very") == len(claim.keys) < 3
    return " ".join(said) if plain and not {"fine", "perfect", "free", "packed", "fast"} & set(said) else ""


def _thing(claim: Claim, quality: str) -> str:
    """Empty unless it is known whether the topic takes an article."""
    article = "" if claim.plural else meanings.OFFERED.get(claim.topic)
    if article is None and is_dish(claim.head):
        article = "a" * is_counted(claim.head)
    if article is None or claim.head in meanings.PEOPLE:
        return ""
    thing = f"{quality} {claim.subject.removeprefix('the ')}"
    return _with_article(thing) if article else thing


def _written(word: str) -> str:
    return word.upper() if word == "bbq" else word.title() if word in meanings.CUISINES - {"vegan"} else word


def _with_article(phrase: str) -> str:
    return f"{'an' if phrase[0].lower() in 'aeiou' and not phrase.startswith(('uni', 'use')) else 'a'} {phrase}"
