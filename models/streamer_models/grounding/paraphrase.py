"""A review's remark as a claim about this entity, with its pronouns resolved."""

from itertools import pairwise, takewhile

from streamer_models.grounding import meanings
from streamer_models.grounding.claims import ENTITY_SUBJECT, WRITER_SUBJECT, Claim
from streamer_models.grounding.editor import is_mishap
from streamer_models.grounding.evidence import Evidence, side_of
from streamer_models.grounding.opinions import Topic
from streamer_models.grounding.remarks import Remark
from streamer_models.grounding.statements import Statement


def paraphrase(remark: Remark, writers: frozenset[int], evidence: Evidence) -> Claim | None:
    """The claim that a remark makes, if it can be printed. A draft's remark has no `writers`."""
    statement, name = remark.statement, evidence.name
    if not evidence.knows(remark.unlisted) or (statement.compound and (evidence.is_large or not writers)):
        return None
    if (
        not statement.sure
        and statement.about != "they"
        and (evidence.is_venue or (evidence.is_large and name and name.key == "product"))
    ):
        return None
    blame = evidence.blame_among(writers) if writers else evidence.blame
    side = side_of(statement.tone, blame)
    if side * remark.leaning < 0 and abs(statement.tone) < 1.2:
        return None  # the model and the words disagree, so it is mixed or misread
    if (
        not remark.leaning
        and abs(statement.tone) < 1.2
        and (side < 0 or not evidence.is_small)
        and not (side < 0 and blame > 0.7 and evidence.is_small)
    ):
        side = 0
    claim = Claim(
        "report" if remark.reported else "statement",
        evidence.topic_key(statement.topic),
        statement.subject,
        remark.predicate,
        remark.keys,
        writers,
        side,
        statement.topic.plural,
        remark.condition,
        risk=remark.risk,
        plain=remark.plain or statement.about in ("verdict", "return", "writer", "they"),
    )
    if evidence.is_venue and not remark.reported and any("my" in word.kinds for word in statement.predicate):
        return None  # "close to my home" is not "close to the home"
    if statement.about == "advice":
        return claim._replace(kind="advice") if claim.side > 0 else None
    if statement.about == "topic" and claim.topic:
        return None if claim.subject.startswith(("this ", "these ")) else claim
    if name is None:
        return None
    if statement.about == "return":
        never = claim.keys[0].startswith("!")
        back = claim._replace(kind="verdict", predicate=f"will {'not ' * never}be back", keys=("!" * never + "back",))
        return back._replace(side=-1 if never else 1) if evidence.is_venue else None
    return (_of_reviewer if statement.about in ("verdict", "writer") else _of_entity)(claim, statement, name, evidence)


def _of_reviewer(claim: Claim, statement: Statement, name: Topic, evidence: Evidence) -> Claim | None:
    """A reviewer's verdict, mishap, feeling or use of the entity, with the entity named where they wrote "it"."""
    words, said = statement.predicate, claim.predicate.split()
    place = next((place for place, word in enumerate(said[:6]) if word in ("it", "this", "them", "these")), None)
    if "recommend" in said[:-1] and said[said.index("recommend") + 1] not in (
        "the",
        "their",
        "it",
        "this",
        "them",
        "these",
    ):
        return None
    if place is None:
        if said[-1] == "recommend":
            said.append(name.this)
    elif said[place] in ("this", "these") and words[place + 1 :] and words[place + 1].key:
        if not any(evidence.is_named(word.key) for word in words[place + 1 : place + 4]):
            return None
    elif (
        called := name
        if evidence.is_venue and "recommend" in said
        else evidence.called(said[place] in ("them", "these"))
    ):
        said[place] = called.this
    keys = tuple(key for key in claim.keys if not evidence.is_named(key.lstrip("!")))
    if not keys or "it" in said or "them" in said or said[-1] in ("this", "these"):
        return None
    text = (
        " ".join(said).replace("so recommend", "highly recommend").removesuffix(" so much").removesuffix(" very much")
    )
    text = text.removesuffix(" here") if place is not None else text
    if statement.about == "verdict":
        side = -1 if keys[0].startswith(("!", "hate")) else 1
        verdict = claim._replace(kind="verdict", predicate=text.replace("their ", "the "), keys=keys, side=side)
        return (
            verdict
            if claim.kind != "report" and len(words) < 10 and not any("doing" in word.kinds for word in words)
            else None
        )
    if is_mishap(words):
        unhappy = claim.backers and evidence.blame_among(claim.backers) > 0.6
        return claim._replace(kind="event", predicate=text, keys=keys, side=-1) if unhappy and len(words) < 8 else None
    if words[0].key in meanings.USES and (evidence.is_venue or claim.side < 0):
        return None
    return claim._replace(subject=WRITER_SUBJECT, predicate=text, keys=keys)


def _of_entity(claim: Claim, statement: Statement, name: Topic, evidence: Evidence) -> Claim | None:
    """A statement about "it", "they", "this" or the entity by name."""
    words = statement.predicate
    if (
        words[0].kinds & {"is", "are"}
        and words[1].kinds & {"a", "the", "one"}
        and not words[2].kinds & {"bit"}
        and words[2].text != "lot"
    ):
        kinds = {"spot"} if evidence.is_venue else meanings.KINDS_OF_BUY
        noun = next(
            (word for word in words[2:] if "prep" in word.kinds or word.key in kinds or evidence.is_named(word.key)),
            None,
        )
        judged = (
            any(
                word.kinds & {"adj", "adjest"}
                for word in takewhile(lambda word: word is not noun and "and" not in word.kinds, words[2:6])
            )
            or words[2].key == "waste"
        )
        fits = not claim.plural and noun is not None and bool(noun.key) and judged
        return claim._replace(subject="this", predicate=f"is {claim.predicate.partition(' ')[2]}") if fits else None
    if (
        words[0].kinds & {"is", "are"}
        and "not" in words[1].kinds
        and words[2].kinds & {"a", "the"}
        and "adj" not in words[3].kinds
    ):
        return None
    if any(evidence.is_named(key) for key in claim.keys):
        return None  # "this sandal is a good price for this sandal"
    if not evidence.is_venue or statement.about == "topic":
        called = evidence.called(claim.plural)
        return called and claim._replace(subject=ENTITY_SUBJECT if called == name else f"the {called.text}")
    if statement.about != "they":
        return (
            claim._replace(subject=ENTITY_SUBJECT)
            if not claim.plural and words[0].text in ("is", "has") and claim.keys[0] in meanings.OF_PLACES
            else None
        )
    # "They" may have to become "this place", which would change the ending of any second verb too.
    more = any(
        two.kinds & {"they", "their"}
        or (one.kinds & {"and", "but"} and two.kinds & {"verb", "are", "have", "do"} and "noun" not in two.kinds)
        for one, two in pairwise(words)
    )
    return claim._replace(subject="they") if words[0].text in meanings.BUSINESS_VERBS and not more else None
