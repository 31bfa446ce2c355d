"""A review's own statements as claims: pronouns resolved, first person removed, and other backers found."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from streamer_models.grounding import vocabulary
from streamer_models.grounding.claims import ENTITY_SUBJECT, Claim
from streamer_models.grounding.evidence import Evidence
from streamer_models.grounding.reading import keys_of, sides_of
from streamer_models.grounding.statements import Statement
from streamer_models.grounding.tuning import T
from streamer_models.grounding.words import Word, spell
from streamer_models.rouge import terms

_RARE = 1.5e-6  # misspellings are rarer than this


def statement_claims(evidence: Evidence) -> Iterator[Claim]:
    claims = [
        (claim, keys_of(statement.predicate))
        for number, voice in enumerate(evidence.voices)
        for statement in voice.reading.statements
        if (claim := _claim(evidence, statement, number))
    ]
    by_key: defaultdict[tuple[str, str, str], list[Claim]] = defaultdict(list)
    for claim, keys in claims:
        for key in keys:
            by_key[claim.kind, claim.topic, key].append(claim)
    sides = sides_of([f"{claim.subject} {claim.predicate}" for claim, _ in claims])
    for (claim, keys), side in zip(claims, sides, strict=True):
        rarest = min((by_key[claim.kind, claim.topic, key] for key in keys), key=len)
        backers = claim.backers.union(*(other.backers for other in rarest if claim.keys <= other.keys and (len(claim.keys) > 1 or claim.keys == other.keys)))
        ordered = [*claim.topic.split(), *keys] if claim.topic not in vocabulary.EMPTY_SUBJECTS else keys
        if len(ordered) >= 3:
            backers |= evidence.saying(ordered)
        if claim.kind != "event" or side < 0:
            yield replace(claim, backers=backers, side=side)


def _claim(evidence: Evidence, statement: Statement, number: int) -> Claim | None:
    words = statement.predicate
    keys = frozenset(keys_of(words))
    if not keys or len(words) < 2 or (evidence.is_venue and not statement.sure and statement.about != "they"):
        return None
    if any(_is_doubtful(evidence, word) for word in (*words, *spell(statement.subject))) or (predicate := _impersonal(words)) is None:
        return None
    topic = evidence.topic_key(statement.topic)
    if topic not in vocabulary.EMPTY_SUBJECTS:
        keys |= set(topic.split())
    risk = 0.04 * len(words) + 0.3 * (not statement.sure) + 0.3 * sum("comma" in word.kinds or "my" in word.kinds for word in words)
    claim = Claim("statement", topic, statement.subject, predicate, keys, frozenset([number]), plural=statement.topic.plural, risk=risk)
    if statement.about == "reviewer":
        return _of_reviewer(evidence, claim, words)
    if statement.about == "topic":
        return replace(claim, subject=ENTITY_SUBJECT) if not topic and evidence.name and evidence.name.plural == claim.plural else claim
    return _of_entity(evidence, claim, statement)


def _is_doubtful(evidence: Evidence, word: Word) -> bool:
    """A rare word is taken for a slip of the keyboard, unless another reviewer uses it too."""
    if not word.key or "number" in word.kinds or (word.entry and word.entry.frequency >= _RARE and word.entry.kinds):
        return False
    return any(evidence.spread[term] < 2 for term in terms(word.text))


def _impersonal(words: Sequence[Word]) -> str | None:
    said = []
    for word, following in zip(words, (*words[1:], words[-1]), strict=True):
        if "my" in word.kinds and (not following.kinds & {"noun", "nouns"} or "adj" in following.kinds or following.text in vocabulary.PRIVATE):
            return None
        loud = word.text in ("so", "super") and "adj" in following.kinds and not any("that" in later.kinds for later in words)
        text = "the" if "my" in word.kinds else "very" if loud else word.written
        if said[-1:] != [text]:
            said.append(text)
    return " ".join(said).replace(" ,", ",")


def _of_reviewer(evidence: Evidence, claim: Claim, words: Sequence[Word]) -> Claim | None:
    verb = next((place for place, word in enumerate(words[:4]) if word.kinds & {"love", "recommend"}), None)
    said = claim.predicate.split()
    if evidence.name and verb is not None and said[verb + 1 : verb + 2] in (["it"], ["them"]):
        if (said[verb + 1] == "them") != evidence.name.plural and not evidence.is_venue:
            return None
        said[verb + 1] = f"{'these' if evidence.name.plural else 'this'} {evidence.name.text}"
    if "it" in said or "them" in said:
        return None
    keys = frozenset(key for key in claim.keys if not (evidence.name and key == evidence.name.key) and key not in vocabulary.PLAIN_NAMES and key != "highly")
    return replace(claim, kind="event" if verb is None else "verdict", subject="", predicate=" ".join(said).replace("their ", "the "), keys=keys)


def _of_entity(evidence: Evidence, claim: Claim, statement: Statement) -> Claim | None:
    verb, following = statement.predicate[:2]
    if verb.kinds & {"is", "are"} and following.kinds & {"a", "the", "one"} and statement.about != "they":
        return replace(claim, subject="these" if claim.plural else "this") if verb.text in ("is", "are") or not evidence.is_venue else None
    if evidence.name is None:
        return None
    if claim.plural == evidence.name.plural:
        return replace(claim, subject=ENTITY_SUBJECT)
    if statement.about != "they" or not evidence.is_venue or "are" in verb.kinds:
        return None
    said = claim.predicate.split()
    if any(word.kinds & {"they", "their"} for word in statement.predicate) or any(
        "and" in word.kinds and after.kinds & {"verb", "are", "have", "do"} for word, after in zip(statement.predicate, statement.predicate[1:], strict=False)
    ):
        return None
    place = 1 if "adv" in verb.kinds else 0
    verb = statement.predicate[place]
    if verb.text in ("have", "do") or ("verb" in verb.kinds and "past" not in verb.kinds):
        said[place] = third_person(verb.text)
        return replace(claim, subject=ENTITY_SUBJECT, predicate=" ".join(said), plural=False)
    if verb.text == "had":
        return replace(claim, subject=ENTITY_SUBJECT, plural=False) if statement.sure else None
    return replace(claim, subject="the staff", topic="staff", plural=False, risk=claim.risk + 0.3) if "are" not in verb.kinds else None


def third_person(verb: str) -> str:
    if verb == "have":
        return "has"
    if verb.endswith("y") and verb[-2] not in "aeiou":
        return f"{verb[:-1]}ies"
    return f"{verb}es" if verb.endswith(("o", "s", "x", "ch", "sh")) else f"{verb}s"
