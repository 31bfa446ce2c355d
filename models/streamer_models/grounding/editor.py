"""What a careful editor would refuse in a clause that the grammar accepts, whatever entity it is about."""

from collections.abc import Sequence
from itertools import pairwise, takewhile

from streamer_models.grounding import grammar, meanings
from streamer_models.grounding.nouns import is_counted
from streamer_models.grounding.statements import Statement
from streamer_models.grounding.words import COMMON, Word, keys_of, spell, symbols_of

_NOT_ADVERBS = frozenset(["good", "perfect", "fantastic", "smooth", "nice", "amazing", "excellent", "flawless"])
_AS_ADVERBS = frozenset(["great", "fine", "okay"])


def reads_well(statement: Statement) -> bool:
    words, subject = statement.predicate, spell(statement.subject)
    keys = [word.key for word in (*subject, *words) if word.key]
    said = keys_of(words)
    return (
        (statement.about != "writer" or _is_mishap(words))
        and bool(said)
        and (statement.subject != "you" or len(said) > 1)  # not "you can play"
        and (len(words) > 1 or words[0].key in meanings.FAULTS)
        and len(set(keys)) == len(keys)  # not "the beans are average beans"
        and not any("love" in word.kinds and "prep" not in word.kinds for word in words)
        and not _is_personal([*statement.condition, *words])
        and _is_complete(words)
        and not grammar.LOOSE_END.search(symbols_of(words))
        and not (" of " in statement.subject and _lacks_an_article(subject))
        and said[:2] != ("too", "bad")
        and not _lacks_an_article(words)
        and _complement_fits(statement)
        and _pronouns_are_clear(statement)
        and not describes_a_person([*subject, *words])
    )


def _is_personal(words: Sequence[Word]) -> bool:
    """ "Fits my laptop" can be "fits your laptop", but "fitted my laptop" and "suits my taste" cannot change."""
    past = any("past" in word.kinds or word.text in ("was", "were", "did", "had") for word in words[:2])
    return any(word.kinds & {"i", "me", "kin"} for word in words) or any(
        "my" in word.kinds
        and (past or not noun.kinds & {"noun", "nouns"} or "adj" in noun.kinds or noun.text in meanings.PRIVATE)
        for word, noun in pairwise(words)
    )


def is_anecdote(statement: Statement) -> bool:
    """What happened on one day, as in "the server came and took drink orders", unless it carries a clear opinion."""
    words = statement.predicate
    verb = words[1] if "adv" in words[0].kinds and words[1:] else words[0]
    if statement.about == "writer" or any(word.key in meanings.FAULTS for word in words):
        return False
    if "linking" in verb.kinds and verb.text not in ("came", "ran"):
        return False
    if verb.kinds & {"is", "are"}:
        acting = any("doing" in word.kinds and not word.kinds & {"adj", "noun"} for word in words[1:3])
        names_one = "the" in words[1].kinds and not any(
            "adjest" in word.kinds or word.key in meanings.UNIQUE for word in words
        )
        happened = verb.text in ("was", "were") and bool(words[1].kinds & {"done", "prep"})
        if happened and len(words) == 2:
            return True
        return names_one or (bool(acting or happened) and abs(statement.tone) < 1)
    happened = ("past" in verb.kinds or verb.text == "did") and "verb" not in verb.kinds
    return happened and abs(statement.tone) < 1.5


def describes_a_person(words: Sequence[Word]) -> bool:
    """By origin, colour, age or looks, which has no place in a summary."""
    keys = {word.key for word in words}
    is_person = "staff" in keys or not keys.isdisjoint(meanings.PEOPLE)
    return is_person and (not keys.isdisjoint(meanings.LOOKS) or any(word.kinds == {"name"} for word in words))


def _is_mishap(words: Sequence[Word]) -> bool:
    return " ".join(word.text for word in words[:4]).startswith(meanings.MISHAPS)


def _is_complete(words: Sequence[Word]) -> bool:
    """False for "is a great", "did not like" and "made sure", which wait for more words."""
    last = words[-1]
    compares = any(word.kinds == {"adjer"} for word in words) or any(
        one.text in ("more", "less") and two.kinds & {"adj", "adv"} for one, two in pairwise(words)
    )
    if compares and "than" not in (word.text for word in words):
        return False
    if len(words) == 1:
        return True
    if words[-2].text == "than" and "anything" in last.kinds:
        return False
    if last.entry is None or not last.key or " ".join(word.text for word in words[-3:]).endswith(meanings.ENDINGS):
        return True
    if len(words) > 2 and words[-2].text == "to" and words[-3].key in meanings.SUITS - {"close"}:
        return True
    if words[-2].kinds & {"a", "the", "their"} and last.entry.kinds[:1] == ("adj",):
        return False
    if last.text in meanings.NEEDS_MORE or (words[0].key in ("", "seem") and words[1:2] == spell("like")):
        return False
    least = 0.08 if last.kinds <= {"adj", "adv", "verb", "verbs", "past"} else 0.02
    return last.entry.frequency < COMMON or last.entry.final >= least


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


def _complement_fits(statement: Statement) -> bool:
    """False for "the sauce is a great restaurant", "there is no issues" and "it has to be"."""
    verb, *rest = statement.predicate
    if not rest:
        return True
    if verb.key in ("work", "fit", "run") and any(word.text in _NOT_ADVERBS for word in rest[:2]):
        return False  # an adverb is wanted
    if verb.key == "work" and rest[-1].kinds == {"adj"} and len(rest) < 3 and rest[-1].text not in _AS_ADVERBS:
        return False
    if "linking" in verb.kinds and [word.text for word in rest[1:2] + rest[3:4]] == ["and", "to"]:
        return False  # "looks good and easy to install"
    if verb.kinds & {"is", "are"} and rest[0].text in ("for", "in", "to", "on", "about", "of") and len(rest) < 3:
        return False
    if verb.kinds & {"is", "are"} and "number" in rest[0].kinds:
        return False
    if verb.kinds & {"has", "have"} and statement.about != "writer":
        return not rest or "to" not in rest[0].kinds
    if statement.about != "topic" or not verb.kinds & {"is", "are"} or statement.topic.key in meanings.CALLED:
        return True
    phrase = list(takewhile(lambda word: not word.kinds & {"prep", "and", "comma"} or "plenty" in word.kinds, rest))
    if statement.subject == "there":
        return _there_agrees(verb, rest, phrase)
    if (
        phrase
        and "a" in phrase[0].kinds
        and len(phrase) > 1
        and "bit" not in phrase[1].kinds
        and phrase[1].text != "lot"
    ):
        return phrase[-1].key in meanings.APPRAISALS or statement.subject.startswith("this ")
    return True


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
    """Each pronoun must mean the subject."""
    said = {word.text for word in statement.predicate}
    if statement.about == "writer":
        return not said & {"they", "their", "them", "you"}
    if statement.about == "it" and statement.predicate[-1].text == "it" and "verb" in statement.predicate[-2].kinds:
        return False  # "it will not charge it"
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
