"""What a careful editor would refuse in a clause that the grammar accepts."""

from collections.abc import Sequence
from itertools import pairwise

from streamer_models.grounding import meanings
from streamer_models.grounding.evidence import Evidence
from streamer_models.grounding.statements import Statement
from streamer_models.grounding.words import Word, spell
from streamer_models.rouge import terms
from streamer_models.text.lexicon import look_up

_COMMON = 1e-5  # no misspelling is as frequent as this


def reads_well(statement: Statement, evidence: Evidence) -> bool:
    words, subject = statement.predicate, spell(statement.subject)
    return (
        any(word.key for word in words)
        and (len(words) > 1 or statement.about == "verdict")
        and not (statement.compound and len(evidence.voices) > 40)
        and _is_complete(words)
        and _pronouns_are_clear(statement, evidence)
        and not _repeats([*subject, *words])
        and not _is_anecdote(statement)
        and not _describes_a_person([*subject, *words])
        and not any(is_misspelt(word, evidence) for word in (*statement.condition, *subject, *words))
    )


def is_personal(words: Sequence[Word]) -> bool:
    """Whether it can only be printed as reported speech. "My laptop" can be "the laptop", but "my taste" cannot."""
    return any(word.kinds & {"i", "me", "kin"} for word in words) or any(
        "my" in word.kinds and (not noun.kinds & {"noun", "nouns"} or "adj" in noun.kinds or noun.text in meanings.PRIVATE)
        for word, noun in pairwise(words)
    )


def is_misspelt(word: Word, evidence: Evidence) -> bool:
    """A word that no dictionary lists is taken for a slip, unless other reviewers use it too."""
    if not word.key or "number" in word.kinds:
        return False
    entries = [look_up(part) for part in word.text.lower().split("-")]
    if all(entry and (entry.listed or entry.frequency > _COMMON) for entry in entries):
        return False
    return any(evidence.spread[term] < 2 + len(evidence.voices) // 30 for term in terms(word.text))


def _is_complete(words: Sequence[Word]) -> bool:
    last = words[-1]
    if len(words) > 1 and words[-2].kinds & {"a", "the", "their"} and last.entry and last.entry.kinds[:1] == ("adj",):
        return False
    if words[1:2] == spell("like") or last.text in meanings.NEEDS_MORE:
        return False
    least = 0.05 if last.kinds <= {"adj", "adv", "verb", "verbs", "past"} else 0.02
    return last.entry is None or last.entry.frequency < _COMMON or last.entry.final >= least


def _pronouns_are_clear(statement: Statement, evidence: Evidence) -> bool:
    """Each pronoun must mean the subject, or in reported speech the writer alone."""
    said = {word.text for word in statement.predicate}
    if statement.about in ("it", "they") and not statement.sure and evidence.name and evidence.name.key == "product" and not evidence.is_small:
        return False
    if is_personal(statement.condition) or (evidence.is_venue and not statement.sure and statement.about != "they"):
        return False
    if statement.about == "writer" or is_personal(statement.predicate):
        return statement.about in ("writer", "topic", "it", "this") and not statement.topic.plural and not said & {"they", "their", "you"}
    if statement.about == "verdict":
        return True
    if statement.topic.key in meanings.EMPTY_SUBJECTS - {""} or statement.about == "advice":
        return not said & {"it", "them", "they"}
    plural = statement.topic.plural or statement.topic.key == "staff"
    stray = {"it"} if plural else {"they", "them"} if evidence.is_venue else {"they", "them", "their"}
    return not said & stray or "worth" in said


def _repeats(words: Sequence[Word]) -> bool:
    """As in "the beans are average beans"."""
    keys = [word.key for word in words if word.key]
    return len(set(keys)) < len(keys)


def _describes_a_person(words: Sequence[Word]) -> bool:
    """By origin, colour, age or looks, which has no place in a summary."""
    keys = {word.key for word in words}
    return not keys.isdisjoint(meanings.PEOPLE | {"staff"}) and (not keys.isdisjoint(meanings.LOOKS) or any(word.kinds == {"name"} for word in words))


def _is_anecdote(statement: Statement) -> bool:
    """What somebody did on one day, as in "the server came and took drink orders", unless it went badly wrong."""
    verb = next(word for word in statement.predicate if "adv" not in word.kinds or word is statement.predicate[-1])
    if statement.about not in ("topic", "it", "they", "this") or ("linking" in verb.kinds and verb.text not in ("came", "ran")):
        return False
    if statement.subject == "there" and verb.text in ("was", "were"):
        return abs(statement.tone) < 0.8
    if verb.kinds & {"is", "are"}:
        acting = any(word.kinds & {"doing"} and "adj" not in word.kinds and "noun" not in word.kinds for word in statement.predicate[1:3])
        names_one = len(statement.predicate) > 1 and "the" in statement.predicate[1].kinds and not any(word.kinds & {"adjest"} or word.key in ("perfect", "right", "highlight") for word in statement.predicate)
        return names_one or (acting and statement.tone > -1)
    return ("past" in verb.kinds or verb.text == "did") and "verb" not in verb.kinds and abs(statement.tone) < 1 and statement.topic.key != ""
