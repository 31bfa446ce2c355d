"""Clauses of a review that can stand alone."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import Literal, NamedTuple

from streamer_models.grounding import grammar, meanings
from streamer_models.grounding.opinions import ENTITY, Opinion, Topic, is_vague, qualities, topic_of
from streamer_models.grounding.words import Word, keys_of, spell, symbols_of
from streamer_models.text.lexicon import word_set

About = Literal["topic", "it", "they", "this", "writer"]
_LONGEST = 20
_AFTER_A_VERB = word_set("a the my your you well with")
_SAID_OF_IT = word_set("does did has is broke stopped lasted died")
ADVISER = "you may want to"


class Statement(NamedTuple):
    """`subject` is spelt out when `about` is "topic"; otherwise it waits for what the entity turns out to be called."""

    about: About
    topic: Topic = ENTITY
    subject: str = ""
    predicate: Sequence[Word] = ()
    condition: Sequence[Word] = ()
    compound: bool = False
    sure: bool = True
    """False when a pronoun in it only probably means the entity."""
    antecedent: str = ""
    """The key of the topic that its pronoun goes back to, which may yet turn out to be the entity."""


class Clause(NamedTuple):
    """Where a clause ends and what it says. Its statements may be cut short, or carried on through "and", "but" or
    "so", or be what follows the "and" alone.
    """

    end: int
    opening: Statement
    statements: Sequence[Statement]
    opinions: Sequence[Opinion] = ()


def read_clause(words: Sequence[Word], symbols: str, start: int, opens: bool) -> Clause | None:
    """The clause at `start`, if the grammar accepts it. Only one that `opens` its sentence may lack a subject."""
    if activity := grammar.ACTIVITY.match(symbols, start):  # "buying a ticket is easy"
        named = words[start : activity.end()]
        topic = Topic(" ".join(keys_of(named)), " ".join(word.text for word in named), False)
        return _predicate(words, symbols, activity.end(), Statement("topic", topic, topic.text))
    if (advice := grammar.ADVICE.match(symbols, start)) and (opens or advice["bare"] is None):
        return _clause(
            words, symbols, advice.end(), Statement("topic", Topic("you", "you", True), ADVISER), grammar.PLURAL
        )
    subject = grammar.SUBJECT.match(symbols, start)
    clause = subject and (_after_pronoun if subject["pronoun"] else _after_topic)(words, symbols, subject)
    if opens and not clause:
        return _without_subject(words, symbols, start) or _after_name(words, symbols, start)
    return clause


def _after_pronoun(words: Sequence[Word], symbols: str, subject: re.Match[str]) -> Clause | None:
    pronoun, start = words[subject.start()].text, subject.end()
    if pronoun in ("i", "we"):
        return _clause(words, symbols, start, Statement("writer"), grammar.WRITER)
    if pronoun == "you" and words[start].text not in ("can", "cannot", "get"):
        return None
    if pronoun == "there" and not words[start].kinds & {"is", "are"}:
        return None
    plural = pronoun in ("they", "these", "you") or (pronoun == "there" and "are" in words[start].kinds)
    if pronoun in ("it", "they", "this", "these"):
        topic = Topic("", "", plural)
        about: About = "it" if pronoun == "it" else "they" if pronoun == "they" else "this"
        return _predicate(words, symbols, start, Statement(about, topic), rated=[topic])
    return _predicate(words, symbols, start, Statement("topic", Topic(pronoun, pronoun, plural), pronoun))


def _after_topic(words: Sequence[Word], symbols: str, subject: re.Match[str]) -> Clause | None:
    named, start = words[slice(*subject.span("topic"))], subject.end()
    determiner = words[subject.start("determiner")].text if subject["determiner"] else ""
    if (
        is_vague(named)
        or named[0].text in ("next", "last", "old", "extra")
        or not (determiner or _takes_the(named[0], words[start]))
    ):
        return None
    if determiner in ("my", "our") and words[start].text not in ("was", "were"):
        return None  # "my phone is old" is about the reviewer, and "my steak was dry" is not
    topic = topic_of(named)
    if determiner == "this" and topic.key == "location":
        return _predicate(words, symbols, start, Statement("this"), rated=[ENTITY])
    more = words[slice(*subject.span("more"))] if subject["more"] else []
    both = bool(more) and "and" in more[0].kinds
    if more and not both and (more[-1].key in meanings.ANY_VENUE | meanings.GOODS or more[1].kinds & {"this", "these"}):
        more = []  # "the staff at the hotel"
    rated = [topic, topic_of([word for word in more if word.key] or named)] if both else [] if more else [topic]
    quantity = [word.text for word in words[subject.start() : max(subject.start(), subject.start("determiner"))]]
    text = " ".join([topic.text, *(word.text for word in more)])
    plural = topic.plural or both or (named[-1].text == "staff" and bool(words[start].kinds & {"are", "have"}))
    plural &= quantity[:1] != ["one"]
    spelt = " ".join([*quantity, determiner if determiner in ("this", "these") else "the", text])
    statement = Statement("topic", Topic(topic.key, text, plural), spelt)
    return _predicate(words, symbols, start, statement, rated if quantity[:1] in ([], ["all"]) else [])


def _takes_the(first: Word, verb: Word) -> bool:
    """True of "Service was slow", and not of "Rose was lovely" or "Good pizza is rare"."""
    if first.entry is None or "person" in first.entry.kinds or not (first.listed and first.entry.frequency > 1e-6):
        return False
    return bool(verb.kinds & {"is", "are", "linking", "does", "has"}) and first.entry.kinds[:1] in (
        ("noun",),
        ("nouns",),
        ("done",),
    )


def _after_name(words: Sequence[Word], symbols: str, start: int) -> Clause | None:
    """In "La Bodega is a nice place", a name that opens a sentence is taken for the entity's."""
    verb = next((place for place in range(start + 1, min(start + 5, len(words) - 2)) if words[place].text == "is"), 0)
    if not verb or "a" not in words[verb + 1].kinds or words[start].kinds - {"name"}:
        return None
    if any(word.written.islower() for word in words[start + 1 : verb]):
        return None
    is_venue = not meanings.ANY_VENUE.isdisjoint(word.key for word in words[verb : verb + 6])
    return _predicate(words, symbols, verb, Statement("this")) if is_venue else None


def _without_subject(words: Sequence[Word], symbols: str, start: int) -> Clause | None:
    """Such as "Works well" and "Very comfortable"."""
    first = words[start]
    lasting = "verbs" in first.kinds and ("nouns" not in first.kinds or words[start + 1].kinds & _AFTER_A_VERB)
    if (
        lasting
        or first.text in _SAID_OF_IT
        or ("linking" in first.kinds and first.kinds & {"verbs", "past"} and first.text != "came")
    ):
        return _predicate(words, symbols, start, Statement("it"))
    if match := grammar.BARE_QUALITIES.match(symbols, start, start + _LONGEST):
        opinions = list(qualities(ENTITY, words[start : match.end()], past=False, stated=False))
        return Clause(match.end(), Statement("it"), (), opinions)
    return _completed(words[start:], start)


def _completed(said: Sequence[Word], start: int) -> Clause | None:
    """Give "Lots of pockets", "Great place for lunch" or "Easy to clean" a subject and a verb."""
    link = next((place for place, word in enumerate(said[:6]) if word.kinds & {"prep", "worth", "stop"}), None)
    if link is None or (link == 0 and "worth" not in said[0].kinds) or (link < 3 and "stop" in said[link].kinds):
        return None
    head, is_a = (
        said[max(link - 1, 0)],
        "is" if "a" in said[0].kinds else "is an" if said[0].text[0] in "aeiou" else "is a",
    )
    described = all(word.kinds & {"a", "degree", "adj", "noun"} for word in said[:link]) and link > 1
    there = Statement("topic", Topic("there", "there", False), "there")
    if "plenty" in head.kinds and link == 1:
        named = takewhile(lambda word: not word.kinds & {"prep", "comma", "stop"}, said[2:8])
        plural = any("nouns" in word.kinds for word in named)
        blank, verb = there._replace(topic=Topic("there", "there", plural)), "are" if plural else "is"
    elif described and head.text in meanings.RANGES:
        blank, verb = there, is_a
    elif (described and "noun" in head.kinds and "adj" not in head.kinds) or head.text == "waste":
        blank, verb = Statement("this"), is_a
    elif "worth" in said[link].kinds or (said[link].text in ("to", "for", "on", "with") and _is_quality(said[:link])):
        blank, verb = Statement("it"), "is"
    else:
        return None
    whole = [*spell(verb), *said]
    clause = _predicate(whole, symbols_of(whole), 0, blank)
    return clause._replace(end=start + clause.end - len(verb.split())) if clause else None


def _is_quality(words: Sequence[Word]) -> bool:
    return bool(words) and all(word.kinds & {"adj", "degree", "and", "not"} for word in words)


def _predicate(
    words: Sequence[Word], symbols: str, start: int, blank: Statement, rated: Sequence[Topic] = ()
) -> Clause | None:
    """`rated` are the topics that a plain list of qualities would describe."""
    clause = _clause(words, symbols, start, blank, grammar.PLURAL if blank.topic.plural else grammar.SINGULAR)
    listed = grammar.QUALITIES.match(symbols, start, start + _LONGEST) if rated else None
    if listed is None or ("are" in words[start].kinds) != blank.topic.plural:
        return clause
    end, past = listed.end(), words[start].text in ("was", "were")
    opinions = [opinion for topic in rated for opinion in qualities(topic, words[start + 1 : end], past, stated=True)]
    said = end + ("here" in words[end].kinds) if opinions else start
    longer = [each for each in clause.statements if start + len(each.predicate) > said] if clause else []
    return Clause(max(end, clause.end if clause else 0), blank, longer, opinions)


def _stands_apart(second: Sequence[Word]) -> bool:
    """True of "and holds a charge". What is past may be a story's next step, and "and locks" may be a noun."""
    verb = second[1] if "adv" in second[0].kinds else second[0]
    is_verb = verb.entry is not None and verb.entry.kinds[:1] in (("verb",), ("verbs",))
    lasting = verb.text in ("is", "are", "has", "have") or (is_verb and "past" not in verb.kinds)
    return lasting and len(keys_of(second)) > 1


def _clause(words: Sequence[Word], symbols: str, start: int, blank: Statement, verbs: re.Pattern[str]) -> Clause | None:
    opening = verbs.match(symbols, start)
    if not opening or not (ends := _ends(symbols, opening.end())):
        return None
    statements = [blank._replace(predicate=words[start:end]) for end in ends]
    if blank.about != "writer" and (link := grammar.LINK.match(symbols, ends[-1])):
        second = link if link.end() > link.end("link") else verbs.match(symbols, link.end())
        if second and "love" not in words[second.end() - 1].kinds:
            for end in _ends(symbols, second.end()):
                statements.append(blank._replace(predicate=words[start:end], compound=True))
                alone = words[link.end() : end]
                if second is not link and words[link.start("link")].text == "and" and _stands_apart(alone):
                    statements.append(blank._replace(predicate=alone))
    return Clause(ends[-1], blank, [each for each in statements if len(each.predicate) <= _LONGEST])


def _ends(symbols: str, start: int) -> list[int]:
    return sorted({match.end() for tail in grammar.TAILS if (match := tail.match(symbols, start))})
