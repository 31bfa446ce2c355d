"""A review's own statement as a claim: its pronouns resolved and its first person removed."""

from collections.abc import Sequence
from itertools import pairwise

from streamer_models.grounding import meanings
from streamer_models.grounding.claims import ENTITY_SUBJECT, WRITER_SUBJECT, Claim
from streamer_models.grounding.editor import is_personal, reads_well
from streamer_models.grounding.evidence import Evidence, side_of
from streamer_models.grounding.statements import Statement
from streamer_models.grounding.words import Word, keys_of

_REPORTED = {"i": "they", "we": "they", "me": "them", "us": "them", "my": "their", "our": "their"}
_AFTER_THEY = {"am": "are", "was": "were"}
_OBJECTS = ("it", "this", "them", "these")


def paraphrase(statement: Statement, writers: frozenset[int], evidence: Evidence) -> Claim | None:
    """The claim that this statement makes, if it can be printed. A draft's statement has no `writers`."""
    if not reads_well(statement, evidence):
        return None
    words, by_writer = statement.predicate, statement.about == "writer"
    reported = by_writer or is_personal(words)
    claim = Claim(
        "report" if reported else "statement",
        evidence.topic_key(statement.topic),
        statement.subject,
        _printed(words, reported, by_writer),
        keys_of(words),
        writers,
        side if (side := side_of(statement.tone, blame := evidence.blame_among(writers) if writers else evidence.blame)) >= 0 or blame > 0.3 or statement.tone < -1.2 else 0,
        statement.topic.plural,
        _printed(statement.condition),
        risk=0.02 * len(words) + 0.2 * (not statement.sure) + 0.2 * reported + 0.15 * sum(bool(word.kinds & {"comma", "my", "number"}) for word in words),
    )
    match statement.about:
        case "topic":
            if claim.topic:
                return None if claim.subject.startswith(("this ", "these ")) else claim
            return _named(claim, evidence)
        case "advice":
            return claim._replace(kind="advice") if claim.side > 0 else None
        case "return":
            never = claim.keys[0].startswith("!")
            back = claim._replace(kind="verdict", predicate=f"would {'not ' * never}go back", keys=("!" * never + "back",))
            return back._replace(side=-1 if never else 1) if evidence.is_venue else None
        case "verdict" | "writer":
            return _of_reviewer(claim, statement, evidence)
    return _of_entity(claim, statement, evidence)


def _printed(words: Sequence[Word], reported: bool = False, by_writer: bool = False) -> str:
    """In `reported` speech the writer becomes "they". Otherwise "my" becomes "the"."""
    said: list[str] = []
    titled = [False, *(word.written != word.written.lower() for word in words), False]
    for place, word in enumerate(words):
        # Capitals mark a name only in a run of them, as in "Pike Place Market".
        text = word.written if titled[place] or titled[place + 2] else word.text
        if reported:
            after_writer = "i" in words[place - 1].kinds if place else by_writer
            text = _AFTER_THEY.get(text, text) if after_writer else _REPORTED.get(text, text)
        elif "my" in word.kinds:
            text = "the"
        if text in ("so", "super") and words[place + 1 :] and "adj" in words[place + 1].kinds and not any("that" in later.kinds for later in words[place:]):
            text = "very"
        if said[-1:] != [text]:
            said.append(text)
    return " ".join(said).replace(" ,", ",")


def _of_reviewer(claim: Claim, statement: Statement, evidence: Evidence) -> Claim | None:
    """A reviewer's verdict, mishap or use of the entity, with the entity named where they wrote "it"."""
    words, name, said = statement.predicate, evidence.name, claim.predicate.split()
    if name is None:
        return None
    verb = next((place for place, word in enumerate(words[:4]) if word.kinds & {"love", "recommend"}), None)
    place = next((place for place, word in enumerate(said[:6]) if word in _OBJECTS), None)
    if place is not None and not (said[place] in ("this", "these") and words[place + 1 :] and words[place + 1].key):
        if (said[place] in ("them", "these")) != name.plural and not (evidence.is_venue and verb is not None):
            return None
        said[place] = name.this
    elif place is not None and not any(evidence.is_named(word.key) for word in words[place + 1 : place + 4]):
        return None
    elif said[-1] == "recommend":
        said.append(name.this)
    keys = tuple(key for key in claim.keys if not evidence.is_named(key.lstrip("!")))
    claim = claim._replace(predicate=" ".join(said), keys=keys)
    if not keys or "it" in said or "them" in said:
        return None
    if statement.about == "verdict":
        return claim._replace(kind="verdict", predicate=claim.predicate.replace("their ", "the ")) if claim.kind != "report" else None
    if claim.side < 0 and any(f"{claim.predicate} ".startswith(f"{start} ") for start in meanings.MISHAPS):
        return claim._replace(kind="event")
    feels = bool(words[0].kinds & {"is", "are"}) and keys[0] in meanings.FEELINGS and ("with" in said or "by" in said)
    uses = place == 1 and words[0].key in meanings.USES and not evidence.is_venue and claim.side > 0 and len(keys) > 1
    return claim._replace(subject=WRITER_SUBJECT) if feels or uses else None


def _named(claim: Claim, evidence: Evidence) -> Claim | None:
    name = evidence.called(claim.plural)
    return name and claim._replace(subject=ENTITY_SUBJECT if name == evidence.name else f"the {name.text}")


def _of_entity(claim: Claim, statement: Statement, evidence: Evidence) -> Claim | None:
    """A statement about "it", "they" or "this"."""
    words, name = statement.predicate, evidence.name
    if name is None:
        return None
    if words[0].kinds & {"is", "are"} and words[1].kinds & {"a", "the", "one"} and words[2].text not in ("bit", "little", "lot", "tad"):
        called = {"spot"} if evidence.is_venue else {"value", "choice", "deal", "waste", "gift", "addition", "way"}
        noun = next((word for word in words[2:] if "adj" not in word.kinds and (evidence.is_named(word.key) or word.key in called or "prep" in word.kinds)), None)
        fits = not claim.plural and noun is not None and bool(noun.key) and any("adj" in word.kinds or word.kinds & {"adjest"} or word.key == "waste" for word in words[2:6])
        return claim._replace(subject="this", predicate=f"is {claim.predicate.partition(' ')[2]}") if fits else None
    if not evidence.is_venue:
        return _named(claim, evidence)
    if statement.about != "they":
        return claim._replace(subject=ENTITY_SUBJECT) if statement.sure and not claim.plural and words[0].text in ("is", "has") else None
    # "They" may have to become "this place", which would change the ending of any second verb too.
    more = any("they" in two.kinds or (one.kinds & {"and", "but"} and two.kinds & {"verb", "are", "have", "do"} and "noun" not in two.kinds) for one, two in pairwise(words))
    return claim._replace(subject="they") if words[0].text in meanings.BUSINESS_VERBS and not more and "their" not in claim.predicate.split() else None
