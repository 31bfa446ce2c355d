"""A review's remark as a claim about this entity, with its pronouns resolved."""

from collections.abc import Sequence
from itertools import pairwise, takewhile

from streamer_models.grounding import doubt, meanings
from streamer_models.grounding.agreement import in_number
from streamer_models.grounding.claims import ENTITY_SUBJECT, Claim
from streamer_models.grounding.evidence import Evidence
from streamer_models.grounding.nouns import is_aspect
from streamer_models.grounding.opinions import Topic
from streamer_models.grounding.pronouns import is_business_verb
from streamer_models.grounding.remarks import Remark
from streamer_models.grounding.statements import ADVISER, Statement
from streamer_models.grounding.words import Word

_FINITE = frozenset(["verb", "verbs", "is", "are", "has", "have", "does", "do", "linking", "adv"])


def paraphrase(remark: Remark, writer: int, evidence: Evidence) -> Claim | None:
    """The claim that a remark makes, if it can be printed."""
    statement = remark.statement
    if not evidence.knows(remark.unlisted):
        return None
    if any(
        one.text in ("this", "these") and two.key and not evidence.is_named(two.key)
        for one, two in pairwise(statement.predicate)
    ):
        return None  # "close to these attractions"
    abstract = statement.antecedent in meanings.ABSTRACT and not evidence.is_venue
    if statement.antecedent and not (abstract or evidence.is_named(statement.antecedent)):
        return None
    if not statement.sure and statement.about != "they" and evidence.is_venue:
        return None
    if evidence.is_venue and statement.about != "writer" and any("my" in word.kinds for word in statement.predicate):
        return None  # "close to my home" is not "close to your home"
    side, odds = doubt.side_and_doubt(remark.rulings[evidence.is_venue], evidence.voices[writer].blame)
    claim = Claim(
        "event" if remark.is_story else "statement",
        evidence.topic_key(statement.topic),
        statement.subject,
        remark.predicate,
        remark.keys,
        frozenset([writer]),
        side,
        statement.topic.plural,
        remark.condition,
        frame="try" if statement.subject == ADVISER else "story" if remark.is_story else "",
        risk=0.2 * (not statement.sure) + 0.15 * statement.compound,
        doubt=odds + 0.3 * (not statement.sure) + 0.6 * remark.is_story,
    )
    return _with_subject(claim, statement, evidence)


def _with_subject(claim: Claim, statement: Statement, evidence: Evidence) -> Claim | None:
    if statement.about == "writer" and claim.side >= 0 and sum(not evidence.is_named(key) for key in claim.keys) < 3:
        return None  # "is thrilled" and "likes the lid" tell less than the verdicts and opinions do
    if statement.about == "writer" or claim.topic == "you":
        others = [word for word in statement.predicate if not word.kinds & {"it", "them"}]
        return _acting_on(claim, evidence) if claim.subject or _has_one_verb(others) else None
    if statement.about == "topic" and claim.topic:
        owns = statement.predicate[0].text == "has" and not is_aspect(claim.head)  # "The Rock has good food"
        named = evidence.is_venue and (owns or evidence.is_named(claim.head))
        return None if named or claim.subject.startswith(("this ", "these ", "the quality of ")) else claim
    if (name := evidence.name) is None:
        return None
    return _of_entity(claim, statement, name, evidence)


def _acting_on(claim: Claim, evidence: Evidence) -> Claim | None:
    """Such as "had to return it" or "you can fold them", with the entity named."""
    said = claim.predicate.split()
    first = next((word for word in said if word in ("it", "them", "this", "these")), None)
    if first is None or any(map(evidence.is_named, claim.keys)):
        return claim
    name = evidence.called(plural=first in ("them", "these"))
    if name is None or name != evidence.name or evidence.is_venue:
        return None
    said[said.index(first)] = name.this
    return claim._replace(predicate=" ".join(said))


def _of_entity(claim: Claim, statement: Statement, name: Topic, evidence: Evidence) -> Claim | None:
    """A statement about "it", "they", "this" or the entity by name."""
    words = statement.predicate
    if words[0].kinds & {"is", "are"} and _names_a_thing(words[1:]):
        return _appraisal(claim, words, evidence)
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
    acts = is_business_verb(words) or not any(word.kinds & {"are", "linking"} for word in words[:2])
    return claim._replace(subject="they") if acts and _has_one_verb(words) else None


def _has_one_verb(words: Sequence[Word]) -> bool:
    """Whether it can change its number with its first verb alone."""
    return not any(
        two.kinds & {"it", "they", "them", "their"}
        or (one.kinds & {"and", "but"} and two.kinds & _FINITE and (words[place + 2 :] or "noun" not in two.kinds))
        for place, (one, two) in enumerate(pairwise(words))
    )


def _names_a_thing(complement: Sequence[Word]) -> bool:
    """True of "a great place", and not of "a bit small"."""
    if len(complement) < 2 or not complement[0].kinds & {"a", "the", "one"}:
        return False
    return "bit" not in complement[1].kinds and complement[1].text != "lot"


def _appraisal(claim: Claim, words: Sequence[Word], evidence: Evidence) -> Claim | None:
    """ "It is a bargain" and "this is a great place for lunch", but not "this is a great colour"."""
    if len(words) == 3 and claim.side and not (evidence.is_venue or claim.plural):
        return claim._replace(subject=ENTITY_SUBJECT) if evidence.name and not evidence.name.plural else None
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
