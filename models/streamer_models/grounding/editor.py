"""What is refused by rule: first person, a person's looks, a stray pronoun, and the slips that the judge overlooks."""

from collections.abc import Sequence
from itertools import pairwise, takewhile

from streamer_models.grounding import grammar, meanings
from streamer_models.grounding.nouns import is_counted
from streamer_models.grounding.statements import Statement
from streamer_models.grounding.words import Word, keys_of, spell, symbols_of
from streamer_models.text.lexicon import word_set

_UNITS = word_set("minute hour day night week month year mile")
_UNCOUNTED = word_set("seating parking furniture equipment luggage software advice information")
_WRITERS_DEEDS = word_set("received returned bought ordered purchased called contacted emailed exchanged threw")


def may_stand(statement: Statement) -> bool:
    words = [*spell(statement.subject), *statement.predicate]
    keys = [word.key for word in words if word.key]
    return (
        bool(keys_of(statement.predicate))
        and len(set(keys)) == len(keys)  # not "the beans are average beans"
        and not _is_private(statement)
        and not _lacks_an_article(statement.predicate)
        and not _miscounts(statement.predicate)
        and not _changes_subject(statement)
        and not grammar.LOOSE_END.search(symbols_of(statement.predicate))
        and _complement_fits(statement)
        and _pronouns_are_clear(statement)
        and not describes_a_person(words)
    )


def describes_a_person(words: Sequence[Word]) -> bool:
    """By origin, colour, age or looks, which has no place in a summary."""
    keys = {word.key for word in words}
    is_person = "staff" in keys or not keys.isdisjoint(meanings.PEOPLE)
    return is_person and (not keys.isdisjoint(meanings.LOOKS) or any(word.kinds == {"name"} for word in words))


def _is_private(statement: Statement) -> bool:
    """ "Fits my laptop" can be "fits your laptop", but "suits my taste" and "fits my son" cannot change."""
    words = [*statement.condition, *statement.predicate]
    return any(word.kinds & {"i", "me", "kin"} for word in words) or any(
        "my" in word.kinds and noun.text in meanings.PRIVATE and statement.about != "writer"
        for word, noun in pairwise(words)
    )


def _lacks_an_article(words: Sequence[Word]) -> bool:
    """True of "has really nice design" and "is rude to guest"."""
    if words[-1].kinds != {"noun"} or not (
        words[-1].text in meanings.PEOPLE | {"design", "screen"} or is_counted(words[-1].text)
    ):
        return False
    before = [
        word for word in words[:-1] if not word.kinds <= {"noun", "name", "adj", "adv", "degree"} or not word.kinds
    ]
    return (
        bool(before)
        and bool(before[-1].kinds & {"has", "have", "prep", "verb", "verbs"})
        and words[-2].text not in ("per", "on", "in", "at", "by")
    )


def _miscounts(words: Sequence[Word]) -> bool:
    """True of "died after 20 month" and "has a lovely seating", and not of "has a 2 year warranty"."""
    for place, word in enumerate(words):
        if any(later.kinds & {"noun", "nouns", "adj"} for later in words[place + 1 : place + 2]):
            continue
        before = [each for each in words[:place] if not each.kinds or not each.kinds <= {"noun", "adj", "adv", "verb"}]
        if word.text in _UNITS and place and "number" in words[place - 1].kinds and words[place - 1].text != "1":
            return True
        if word.text in _UNCOUNTED and before and "a" in before[-1].kinds and words[place - 1].text != "little":
            return True
    return False


def _changes_subject(statement: Statement) -> bool:
    """True of "it broke and received a refund", where the writer has been left out."""
    return statement.about != "writer" and any(
        one.text in ("and", "but", "so") and two.text in _WRITERS_DEEDS for one, two in pairwise(statement.predicate)
    )


def _complement_fits(statement: Statement) -> bool:
    """False for "the sauce is a great restaurant", "there is no issues" and "it looks good and easy to install"."""
    verb, *rest = statement.predicate
    if "linking" in verb.kinds and [word.text for word in rest[1:2] + rest[3:4]] == ["and", "to"]:
        return False
    if not rest or statement.about != "topic" or not verb.kinds & {"is", "are"}:
        return True
    phrase = list(takewhile(lambda word: not word.kinds & {"prep", "and", "comma"} or "plenty" in word.kinds, rest))
    if statement.subject == "there":
        return _there_agrees(verb, rest, phrase)
    is_whole = bool(phrase) and phrase[-1].key in meanings.ANY_VENUE - {"place", "spot"}
    return not is_whole or statement.topic.key in meanings.CALLED


def _there_agrees(verb: Word, rest: Sequence[Word], phrase: Sequence[Word]) -> bool:
    """Whether "there is" or "there are" suits what follows. `phrase` is `rest` up to its first preposition."""
    if any("number" in word.kinds for word in phrase):
        return False
    if "plenty" in rest[0].kinds or rest[1:2] == spell("lot"):
        phrase = list(takewhile(lambda word: "prep" not in word.kinds or "of" in word.kinds, rest[1:]))
    named = [word for word in phrase if word.kinds & {"noun", "nouns"} and "adj" not in word.kinds]
    several = any("nouns" in word.kinds and "noun" not in word.kinds for word in named[:3])
    return bool(named) and verb.text == ("are" if several else "is")


def _pronouns_are_clear(statement: Statement) -> bool:
    """Each pronoun must mean the subject, or else the entity that a reviewer or the reader acts on."""
    said = {word.text for word in statement.predicate}
    if statement.about == "writer" or statement.topic.key == "you":
        return not said & {"they", "their"} and not (statement.about == "writer" and said & {"you", "your"})
    if statement.about == "it" and statement.predicate[-1].text == "it" and "worth" not in said:
        return "prep" in statement.predicate[-2].kinds  # not "it will not charge it"
    impersonal = statement.about != "topic" or keys_of(statement.predicate)[0] in meanings.SUITS
    if impersonal and grammar.IDLE_IT.match(symbols_of(statement.predicate)):
        return False
    if statement.topic.key in meanings.EMPTY_SUBJECTS - {""}:
        return not said & {"it", "them", "they"}
    if (
        statement.topic.key
        and statement.predicate[-1].text == "it"
        and statement.predicate[-2].text not in ("to", "on", "worth")
    ):
        return False
    plural = statement.topic.plural or statement.topic.key == "staff"
    return not said & ({"it"} if plural else {"they", "them", "their"}) or "worth" in said
