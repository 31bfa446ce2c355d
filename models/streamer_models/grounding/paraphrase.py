"""A review's remark as a claim about this entity, with its pronouns resolved."""

from collections.abc import Sequence
from itertools import pairwise, takewhile

from streamer_models.grounding import doubt, meanings
from streamer_models.grounding.agreement import in_number
from streamer_models.grounding.claims import ENTITY_SUBJECT, Claim
from streamer_models.grounding.evidence import Evidence, side_of
from streamer_models.grounding.nouns import is_aspect
from streamer_models.grounding.opinions import Topic
from streamer_models.grounding.pronouns import is_business_verb
from streamer_models.grounding.remarks import Remark
from streamer_models.grounding.statements import Statement
from streamer_models.grounding.words import Word

_FINITE = frozenset(["verb", "verbs", "is", "are", "has", "have", "does", "do", "linking", "adv"])


def paraphrase(remark: Remark, writers: frozenset[int], evidence: Evidence) -> Claim | None:
    """The claim that a remark makes, if it can be printed. A draft's remark has no `writers`."""
    statement = remark.statement
    if not evidence.knows(remark.unlisted) or (statement.compound and not writers):
        return None
    if any(
        (one.text in ("this", "these") or "prep" in one.kinds) and evidence.is_named(two.key) == ("prep" in one.kinds)
        for one, two in pairwise(statement.predicate)
    ):
        return None  # "close to these attractions", "a problem with tablet"
    if statement.antecedent and not evidence.is_named(statement.antecedent):
        return None
    if not statement.sure and statement.about != "they" and evidence.is_venue:
        return None
    side = _side(remark, evidence.blame_among(writers) if writers else evidence.blame, evidence)
    if side is None or (evidence.is_venue and any("my" in word.kinds for word in statement.predicate)):
        return None  # "close to my home" is not "close to your home"
    claim = Claim(
        "statement",
        evidence.topic_key(statement.topic),
        statement.subject,
        remark.predicate,
        remark.keys,
        writers,
        side,
        statement.topic.plural,
        remark.condition,
        risk=remark.risk,
    )
    worded = _with_subject(claim, statement, evidence)
    return worded and worded._replace(doubt=doubt.of_remark(remark, worded, evidence))


def _with_subject(claim: Claim, statement: Statement, evidence: Evidence) -> Claim | None:
    if statement.about == "topic" and claim.topic:
        owns = statement.predicate[0].text == "has" and not is_aspect(claim.head)  # "The Rock has good food"
        named = evidence.is_venue and (owns or evidence.is_named(claim.head))
        return None if named or claim.subject.startswith(("this ", "these ", "the quality of ")) else claim
    if (name := evidence.name) is None:
        return None
    if statement.about == "writer":
        return _mishap(claim, statement, name, evidence)
    return _of_entity(claim, statement, name, evidence)


def _side(remark: Remark, blame: float, evidence: Evidence) -> int | None:
    """None when the model and the words disagree, since the remark is then mixed or misread."""
    side = side_of(remark.statement.tone, blame)
    if remark.keys[-1] in ("!good", "!great", "!work") or (
        not meanings.FAULTS.isdisjoint(remark.keys) and remark.statement.tone < 0.5 and evidence.blame > 0.2
    ):
        return -1
    if evidence.is_venue and not meanings.DRAWBACKS.isdisjoint(remark.keys[:2]) and remark.statement.tone < 1.2:
        return -1 if remark.statement.tone < 0.3 else None
    if side >= 0 and "only" in remark.predicate.split()[:2]:
        return None  # "is only free in the lobby"
    if abs(remark.statement.tone) >= 1.2:
        harsh = remark.statement.tone < -2 and remark.statement.subject != "there"
        return side if side > 0 or remark.leaning < 0 or harsh else None
    if remark.leaning:
        return None if side * remark.leaning < 0 else side or remark.leaning
    denies = any(key.startswith("!") for key in remark.keys)
    if side > 0 or (side < 0 and denies and blame > 0.4):
        return side
    return None if remark.statement.tone < -0.3 else 0


def _mishap(claim: Claim, statement: Statement, name: Topic, evidence: Evidence) -> Claim | None:
    """Such as "waited an hour" or "had to return it", with the entity named."""
    said = claim.predicate.split()
    if said[-1] in ("it", "this") and not evidence.is_venue and said[0] != "waited":
        said[-1] = name.this
    if {"it", "this", "these", "few"} & set(said) or len(statement.predicate) > 7:
        return None
    unhappy = claim.backers and evidence.blame_among(claim.backers) > 0.6
    return claim._replace(kind="event", subject="", predicate=" ".join(said), side=-1) if unhappy else None


def _of_entity(claim: Claim, statement: Statement, name: Topic, evidence: Evidence) -> Claim | None:
    """A statement about "it", "they", "this" or the entity by name."""
    words = statement.predicate
    if words[0].kinds & {"is", "are"} and _names_a_thing(words[1:]):
        return _appraisal(claim, words, evidence)
    denies = words[0].kinds & {"is", "are"} and "not" in words[1].kinds and _names_a_thing(words[2:])
    if denies and "adj" not in words[3].kinds:
        return None  # "it is not a cure"
    if any(evidence.is_named(key) for key in claim.keys):
        return None  # "this sandal is a good price for this sandal"
    if not evidence.is_venue or statement.about == "topic":
        if claim.plural == name.plural:
            return claim._replace(subject=ENTITY_SUBJECT)
        # Reviewers of "these covers" also write "it", and a lone "they" is more often something else.
        if not (statement.about == "topic" or evidence.called(claim.plural)) or not _has_one_verb(words):
            return None
        return claim._replace(
            subject=ENTITY_SUBJECT, predicate=in_number(claim.predicate, name.plural), plural=name.plural
        )
    if statement.about != "they":
        placed = words[0].text in ("is", "has") and claim.keys[0] in meanings.OF_PLACES
        return claim._replace(subject=ENTITY_SUBJECT) if placed and not claim.plural else None
    return claim._replace(subject="they") if is_business_verb(words) and _has_one_verb(words) else None


def _has_one_verb(words: Sequence[Word]) -> bool:
    """Whether it can change its number with its first verb alone."""
    return not any(
        two.kinds & {"it", "they", "them", "their"}
        or (one.kinds & {"and", "but"} and two.kinds & _FINITE and not two.kinds & {"noun", "nouns"})
        for one, two in pairwise(words)
    )


def _names_a_thing(complement: Sequence[Word]) -> bool:
    """True of "a great place", and not of "a bit small"."""
    if len(complement) < 2 or not complement[0].kinds & {"a", "the", "one"}:
        return False
    return "bit" not in complement[1].kinds and complement[1].text != "lot"


def _appraisal(claim: Claim, words: Sequence[Word], evidence: Evidence) -> Claim | None:
    """ "This is a great place for lunch", but not "this is a great colour" or "this is a hotel"."""
    kinds = {"spot"} if evidence.is_venue else meanings.KINDS_OF_BUY
    noun = next(
        (word for word in words[2:] if "prep" in word.kinds or word.key in kinds or evidence.is_named(word.key)), None
    )
    before = takewhile(lambda word: word is not noun and "and" not in word.kinds, words[2:6])
    judged = any(word.kinds & {"adj", "adjest"} for word in before) or words[2].key == "waste"
    if not evidence.is_venue and words[3:] and words[3].key in ("size", "value", "deal") and "adj" in words[2].kinds:
        return (
            claim._replace(subject=ENTITY_SUBJECT) if evidence.name and evidence.name.plural == claim.plural else None
        )
    if claim.plural or noun is None or not noun.key or not judged:
        return None
    return claim._replace(subject="this", predicate=f"is {claim.predicate.partition(' ')[2]}")
