"""A predicate in the other number: "fits well" and "fit well"."""

from streamer_models.grounding import meanings
from streamer_models.grounding.words import spell
from streamer_models.text.lexicon import look_up

_PLURAL = {"is": "are", "was": "were", "has": "have", "does": "do"}
_SINGULAR = {plural: singular for singular, plural in _PLURAL.items()} | {"am": "is"}


def in_number(predicate: str, plural: bool) -> str:
    """Only its first verb changes."""
    verb, space, rest = predicate.partition(" ")
    if rest and (verb in meanings.HABITUALLY or verb.endswith("ly")) and "verb" not in spell(verb)[0].kinds:
        return f"{verb} {in_number(rest, plural)}"
    if verb in _PLURAL or verb in _SINGULAR:
        verb = (_PLURAL if plural else _SINGULAR).get(verb, verb)
    elif ("verbs" if plural else "verb") in spell(verb)[0].kinds and (entry := look_up(verb)):
        verb = entry.lemma if plural else _third_person(verb)
    return f"{verb}{space}{rest}"


def _third_person(verb: str) -> str:
    if verb.endswith("y") and verb[-2] not in "aeiou":
        return f"{verb[:-1]}ies"
    return f"{verb}es" if verb.endswith(("o", "s", "x", "ch", "sh")) else f"{verb}s"
