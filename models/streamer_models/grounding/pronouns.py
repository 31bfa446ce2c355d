"""What "it" and "they" mean at each point of a review."""

from collections.abc import Iterator, Sequence
from typing import Literal

from streamer_models.grounding import grammar, meanings
from streamer_models.grounding.opinions import Opinion, Topic, topic_of
from streamer_models.grounding.statements import Clause, Statement
from streamer_models.grounding.words import Word, symbols_of
from streamer_models.text.lexicon import word_set

_Certainty = Literal["sure", "likely", "lost"]
_BRINGS_IN = word_set("the a an my our their is was are were i we")


def is_business_verb(predicate: Sequence[Word]) -> bool:
    """Whether "they" before it means a business: "always offer" or "do not accept"."""
    verbs = (word.text for word in predicate if word.text not in meanings.HABITUALLY and word.text not in ("do", "not"))
    return next(verbs, "") in meanings.BUSINESS_VERBS


def _has_one(passed: Sequence[Word]) -> bool:
    """As in "a bigger one", which brings in another thing."""
    return any(word.text in ("one", "ones") for word in passed[1:])


class Focus:
    """A review starts on the entity. Another subject takes the pronouns with it, and another object may."""

    def __init__(self) -> None:
        self._on_entity: _Certainty = "sure"
        self._ordered: Topic | None = None
        self._subject = ""

    @property
    def on_entity(self) -> bool:
        return self._on_entity != "lost" and self._ordered is None

    def opinions(self, clause: Clause) -> Iterator[Opinion]:
        if self._means_order(clause.opening) and self._ordered:
            yield from (opinion._replace(topic=self._ordered) for opinion in clause.opinions)
        elif (certainty := self._certainty(clause.opening)) != "lost":
            yield from (opinion._replace(sure=certainty == "sure") for opinion in clause.opinions)

    def statements(self, clause: Clause) -> Iterator[Statement]:
        for statement in clause.statements:
            certainty = self._certainty(statement)
            if not self._means_order(statement) and (certainty != "lost" or self._subject):
                yield statement._replace(sure=certainty == "sure", antecedent=self._subject * (certainty == "lost"))

    def move(self, passed: Sequence[Word], clause: Clause | None) -> None:
        said = {word.text for word in passed}
        order = grammar.ORDERED.match(symbols_of(passed)) if said & {"had", "ordered", "tried", "got"} else None
        self._ordered = topic_of(passed[slice(*order.span("topic"))]) if order else None
        if said & {"this", "these"}:
            self._on_entity = "sure"
        elif (clause and clause.opening.topic.key) or (passed and passed[0].text == "the") or _has_one(passed):
            self._on_entity, self._subject = "lost", clause.opening.topic.key if clause else ""
        elif not said & {"it", "they", "them"} or passed[0].text in ("i", "we"):
            self._on_entity = "sure" if self._on_entity == "sure" and said.isdisjoint(_BRINGS_IN) else "likely"

    def _means_order(self, statement: Statement) -> bool:
        """As in "I had the soup, and it was cold"."""
        return (
            self._ordered is not None
            and statement.about in ("it", "they")
            and statement.topic.plural == self._ordered.plural
        )

    def _certainty(self, statement: Statement) -> _Certainty:
        """Sure of a statement with no pronoun, or with one that explains itself."""
        said = [word.text for word in statement.predicate]
        if statement.about == "they" and is_business_verb(statement.predicate):
            return "sure"
        if statement.about == "it" and said[:2] == ["is", "a"] and not meanings.ANY_VENUE.isdisjoint(said[2:5]):
            return "sure"
        acts = statement.about != "topic" or statement.topic.key == "you"
        if statement.about in ("it", "they") or (acts and ("it" in said or "them" in said)):
            return self._on_entity
        return "sure"
