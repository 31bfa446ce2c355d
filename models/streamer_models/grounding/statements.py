"""Clauses of a review that can stand alone, put into an impersonal form."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from streamer_models.grounding import grammar, vocabulary
from streamer_models.grounding.opinions import ENTITY, Opinion, Topic, qualities, topic_of
from streamer_models.grounding.words import Word, spell

Speaker = Literal["topic", "it", "they", "this", "reviewer"]
_LONGEST = 22


@dataclass(frozen=True, slots=True)
class Statement:
    """`subject` is spelt out when `about` is "topic". Otherwise it depends on what the entity turns out to be called."""

    about: Speaker
    topic: Topic
    subject: str
    predicate: tuple[Word, ...]
    sure: bool = True


@dataclass(frozen=True, slots=True)
class Clause:
    """What one clause says, where it ends, and its subject's topic, if it has a subject of its own."""

    end: int
    statement: Statement | None = None
    opinions: Sequence[Opinion] = ()
    topic: Topic | None = None


def read_clause(words: Sequence[Word], symbols: str, start: int, opens: bool) -> Clause | None:
    """The clause at `start`, if the grammar accepts it. Only one that `opens` its sentence may lack a subject."""
    subject = grammar.SUBJECT.match(symbols, start)
    if subject and (clause := (_after_pronoun if subject["pronoun"] else _after_topic)(words, symbols, subject)):
        return clause
    return _without_subject(words, symbols, start) if opens else None


def _after_pronoun(words: Sequence[Word], symbols: str, subject: re.Match[str]) -> Clause | None:
    pronoun, start = words[subject.start()].text, subject.end()
    if pronoun in ("i", "we"):
        match = grammar.VERDICT.match(symbols, start, start + _LONGEST) or grammar.EVENT.match(symbols, start, start + _LONGEST)
        return match and Clause(match.end(), Statement("reviewer", ENTITY, "", tuple(words[start : match.end()])))
    plural = pronoun in ("they", "these", "you") or (pronoun == "there" and "are" in words[start].kinds)
    if pronoun == "you" and not words[start].kinds & {"can"} and words[start].text != "get":
        return None
    if pronoun in ("it", "they", "this", "these"):
        about: Speaker = "it" if pronoun == "it" else "they" if pronoun == "they" else "this"
        return _predicate(words, symbols, start, about, Topic("", "", plural), "")
    return _predicate(words, symbols, start, "topic", Topic(pronoun, pronoun, plural), pronoun)


def _after_topic(words: Sequence[Word], symbols: str, subject: re.Match[str]) -> Clause | None:
    named = words[slice(*subject.span("topic"))]
    determiner = words[subject.start("determiner")].text if subject["determiner"] else ""
    topic, head, start = topic_of(named), named[-1], subject.end()
    if not determiner and not words[start].kinds & {"is", "are", "linking"}:
        return None
    if head.text in vocabulary.NOT_TOPICS or (not determiner and named[0].entry and "person" in named[0].entry.kinds):
        return None
    if determiner in ("my", "our") and not words[start].text in ("was", "were"):
        return None  # "my phone is old" is about the reviewer, and "my steak was dry" is not
    text = " ".join(word.text for word in words[subject.start("topic") : start] if word.text != "here")
    both = bool(subject["more"]) and "and" in words[subject.start("more")].kinds
    collective = head.text == "staff" and bool(words[start].kinds & {"are", "have"})
    topic = Topic(topic.key, text if subject["more"] else topic.text, topic.plural or both or collective)
    if subject["more"] and not both:
        topic = Topic(text, text, topic.plural)
    lead = "this" if determiner == "this" else "these" if determiner == "these" else "the"
    quantity = [word.text for word in words[subject.start() : max(subject.start(), subject.start("determiner"))]]
    clause = _predicate(words, symbols, start, "topic", topic, " ".join([*quantity, lead, text]), simple=not quantity or quantity[0] == "all")
    if clause and both:
        second = [word for word in words[subject.start("more") + 1 : subject.end("more")] if word.key]
        opinions = [
            Opinion(each, opinion.key, opinion.text, opinion.tone, opinion.past, True)
            for each in (topic_of(named), topic_of(second or named))
            for opinion in clause.opinions
        ]
        return Clause(clause.end, clause.statement, opinions, clause.topic)
    return clause


def _predicate(
    words: Sequence[Word], symbols: str, start: int, about: Speaker, topic: Topic, subject: str, simple: bool = True
) -> Clause | None:
    whole = (grammar.PLURAL if topic.plural else grammar.SINGULAR).match(symbols, start, start + _LONGEST)
    listed = grammar.QUALITIES.match(symbols, start, start + _LONGEST) if simple else None
    opinions, end = [], start
    if listed:
        end = listed.end()
        opinions = list(qualities(topic, words[start + 1 : end], words[start].text in ("was", "were"), stated=True))
    if whole and whole.end() > end:
        return Clause(whole.end(), Statement(about, topic, subject, tuple(words[start : whole.end()])), opinions, topic)
    return Clause(end, Statement(about, topic, subject, ()), opinions, topic) if listed else None


def _without_subject(words: Sequence[Word], symbols: str, start: int) -> Clause | None:
    """Such as "Works well", "Easy to clean", "Great place for lunch", "Lots of pockets" and "Would recommend it"."""
    first, limit = words[start], start + _LONGEST
    if (match := grammar.VERDICT.match(symbols, start, limit)) and first.text not in ("like", "do"):
        return Clause(match.end(), Statement("reviewer", ENTITY, "", tuple(words[start : match.end()])))
    if first.kinds & {"does"} or ("linking" in first.kinds and first.kinds & {"verbs", "past"} and first.text not in ("got", "came", "stayed")):
        return _predicate(words, symbols, start, "it", ENTITY, "")
    if match := grammar.BARE_QUALITIES.match(symbols, start, limit):
        return Clause(match.end(), Statement("it", ENTITY, "", ()), list(qualities(ENTITY, words[start : match.end()], False, False)))
    if not (match := grammar.FRAGMENT.match(symbols, start, limit)):
        return None
    said, link = words[match.start("lead") : match.end()], words[match.start("link")].text
    head, article = words[match.end("lead") - 1], "an" if said[0].text[0] in "aeiou" else "a"
    if "plenty" in head.kinds and link == "of":
        verb = "are" if any("nouns" in word.kinds for word in said[2:5]) else "is"
        return Clause(match.end(), Statement("topic", Topic("there", "there", False), "there", (*spell(verb), *said)))
    if head.text in vocabulary.RANGES and match["head"]:
        return Clause(match.end(), Statement("topic", Topic("there", "there", False), "there", (*spell(f"is {article}"), *said)))
    if head.text in vocabulary.CALLED and match["head"]:
        return Clause(match.end(), Statement("this", ENTITY, "", (*spell(f"is {article}"), *said)))
    if not match["head"] and link in ("to", "for") and first.text != "a" and head.entry and head.entry.personal < 0.55:
        return Clause(match.end(), Statement("it", ENTITY, "", (*spell("is"), *said)))
    return None
