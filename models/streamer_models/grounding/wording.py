"""One claim as a clause, in the light of the claims before it."""

from collections.abc import Sequence

from streamer_models.grounding import meanings
from streamer_models.grounding.agreement import in_number
from streamer_models.grounding.claims import ENTITY_SUBJECT, Claim
from streamer_models.grounding.opinions import Topic
from streamer_models.grounding.words import spell

_NAMED = [Claim("opinion", "", "this", "is here", (), frozenset(), -1, agreed=True)]
_LINKS = frozenset(["and", "but", "so", "because"])
_AUXILIARIES = frozenset(["is", "are", "was", "were", "can", "will"])


def alone(claim: Claim, name: Topic | None) -> str:
    """The claim as a sentence that needs no other."""
    return as_sentence(clause(claim, name, ()))


def in_passing(claim: Claim, name: Topic | None) -> str:
    """The claim as it is likely to stand in a summary, where the entity has been named."""
    return clause(claim, name, () if claim.frame == "this is" else _NAMED)


def as_sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def clause(
    claim: Claim, name: Topic | None, before: Sequence[Claim], who: str | None = None, opens: bool = True
) -> str:
    """`who` replaces the usual words for the reviewers. A clause that `opens` a sentence always names its topic."""
    lone, named = len(claim.backers) == 1, _who(claim, name, before) if who is None else who
    if not claim.subject:
        predicate = in_number(claim.predicate, plural=not lone)
        follows = name and before and (before[-1].is_on_entity or name.this in before[-1].predicate)
        if name and follows and not opens:
            predicate = predicate.replace(name.this, "them" if name.plural else "it")
        return f"{named} {predicate}"
    subject, verb, rest = _parts(claim, name, before, opens)
    if name and before and before[-1].is_on_entity:
        rest = rest.replace(name.this, "them" if name.plural else "it")
    statement, target = f"{subject} {verb} {rest}".rstrip(), "them" if subject == "they" else subject
    if claim.agreed:
        return f"{claim.condition}, {statement}" if claim.condition else statement
    if who is None and (hedge := _hedge(claim)) and hedge not in map(_hedge, before):
        if hedge == "said":
            return f"{subject} {'are' if verb in ('are', 'were') else 'is'} said to be {rest}"
        return f"{subject} may {_bare(verb, rest)}" if hedge == "may" else f"you may find {target} to be {rest}"
    bland = meanings.GENERAL_PRAISE.issuperset(claim.keys)  # "found the power great" is stilted
    if claim.kind == "opinion" and not (bland or rest.startswith(("not", "never", "always"))):
        again = any(each.kind == "opinion" and not each.agreed for each in before)
        return f"{named} {'found' if lone else 'find'} {target} {'' if again else 'to be '}{rest}"
    return f"{named} {'says' if lone else 'say'} {statement}"


def _hedge(claim: Claim) -> str:
    """A way to put one reviewer's mild word without naming the reviewer, and without making it the rule."""
    verb, *rest = claim.predicate.split()
    if claim.agreed or claim.frame or len(claim.backers) > 1 or claim.subject in ("", "there", "this", "you"):
        return ""
    if not meanings.HABITUALLY.isdisjoint(rest) or "sometimes" in rest:
        return ""
    if claim.side >= 0:
        simple = claim.kind == "opinion" or (verb in ("is", "are") and _LINKS.isdisjoint(rest))
        return "said" if simple and not _denies(claim) else ""
    said = {key.removeprefix("!").removeprefix("too ") for key in claim.all_keys}
    if claim.head in meanings.PEOPLE or said & meanings.GRAVE or meanings.MATTERS_OF_TASTE.isdisjoint(said):
        return ""
    if claim.kind == "opinion":
        return (
            "may find" if meanings.MATTERS_OF_TASTE.issuperset(key.removeprefix("too ") for key in claim.keys) else ""
        )
    lasting = verb in ("is", "are", "has", "have", "does", "do") or spell(verb)[0].kinds <= {
        "verb",
        "verbs",
        "noun",
        "nouns",
    }
    return "may" if lasting and _LINKS.isdisjoint(rest) else ""


def _bare(verb: str, rest: str) -> str:
    """ "is not loud" as it stands after "may"."""
    if verb in ("does", "do") and rest.startswith("not "):
        return rest
    if verb in ("is", "are"):
        return f"not be {rest.removeprefix('not ')}" if rest.startswith("not ") else f"be {rest}"
    return in_number(f"{verb} {rest}", plural=True).rstrip()


def _denies(claim: Claim) -> bool:
    return any(key.startswith("!") for key in claim.keys)


def _who(claim: Claim, name: Topic | None, before: Sequence[Claim]) -> str:
    """Never "another" or "others": a platform may print any sentence on its own."""
    patron = meanings.PATRONS.get(name.key, "customer") if name else "reviewer"
    if claim.agreed:
        return f"{patron}s"
    lone = len(claim.backers) == 1
    earlier = sum(not each.agreed and (len(each.backers) == 1) == lone for each in before)
    earlier -= len(set(map(_hedge, before)) - {""}) * lone
    names = (f"one {patron}", "a reviewer", f"a {patron}") if lone else (f"some {patron}s", "some reviewers")
    return names[earlier % len(names)]


def _parts(claim: Claim, name: Topic | None, before: Sequence[Claim], opens: bool) -> tuple[str, str, str]:
    """The subject, the verb and the rest."""
    subject = _entity(claim, name, before) if name and claim.is_on_entity else _topic(claim, () if opens else before)
    singular = claim.subject == "they" != subject
    verb, _, rest = (in_number(claim.predicate, plural=False) if singular else claim.predicate).partition(" ")
    alike = [each for each in before if each.subject == claim.subject and each.side >= 0]
    adds = claim.subject in (ENTITY_SUBJECT, "they") and len(alike) == 1 and claim.frame != "location"
    if adds and claim.agreed and claim.side >= 0 and claim.keys[0] not in meanings.GENERAL and not _denies(claim):
        verb = f"{verb} also" if verb in _AUXILIARIES else f"also {verb}"
    return subject, verb, rest


def _topic(claim: Claim, before: Sequence[Claim]) -> str:
    again = before and claim.subject == before[-1].subject.removesuffix(" here") and claim.subject.startswith("the ")
    if again and claim.head != "staff" and claim.head not in meanings.PEOPLE:
        return "they" if claim.plural else "it"
    return claim.subject


def _entity(claim: Claim, name: Topic, before: Sequence[Claim]) -> str:
    """A pronoun may stand for the entity only where it can mean nothing else."""
    last = before[-1] if before and before[-1].is_on_entity else None
    if claim.subject == "they":
        clear = before and claim.agreed and before[-1].agreed and (last or not before[-1].plural)
        return "they" if clear else name.this
    follows = last is not None and last.subject != "they"
    if claim.subject == "this":
        return "it" if not name.plural and (follows or (before and claim.frame == "closing")) else "this"
    if follows and not (
        name.plural and last and (last.subject == "this" or not (claim.agreed or claim.kind == "opinion"))
    ):
        return "they" if name.plural else "it"
    return f"the {name.text}" if any(each.is_on_entity for each in before) else name.this
