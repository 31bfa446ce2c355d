"""The whole of grounding: evidence and drafts in, supported sentences out."""

from collections.abc import Callable, Iterator, Sequence

from streamer_models.contract import Sentence
from streamer_models.grounding.arrangement import arrange
from streamer_models.grounding.claims import Claim
from streamer_models.grounding.evidence import Evidence
from streamer_models.grounding.frames import reframed
from streamer_models.grounding.roll_calls import roll_calls
from streamer_models.grounding.salience import Salience
from streamer_models.grounding.selection import select
from streamer_models.grounding.support import supported_claims
from streamer_models.grounding.wording import alone
from streamer_models.text.printable import fit_to_print

_BEST_DRAFTS = 9


def ground(evidence: Evidence, drafts: Sequence[str], words: int, vetoes: Callable[[str], bool]) -> list[Sentence]:
    """At most `words` words. `drafts` come best first."""

    def allowed(text: str) -> bool:
        return fit_to_print(text) and not vetoes(text)

    claims = supported_claims(evidence)
    claims += [*reframed(claims, evidence), *roll_calls(claims, evidence)]
    chosen = select(claims, evidence, Salience(evidence, drafts[:_BEST_DRAFTS]), words, allowed)
    while True:
        summary = list(_sentences(chosen, evidence, allowed))
        if sum(sentence.text.count(" ") + 1 for sentence in summary) <= words:
            return summary
        chosen.pop()


def _sentences(chosen: Sequence[Claim], evidence: Evidence, allowed: Callable[[str], bool]) -> Iterator[Sentence]:
    for text, held in arrange(chosen, evidence):
        parts = [(text, held)] if allowed(text) else [(alone(claim, evidence.name), [claim]) for claim in held]
        for part, own in parts:
            backers = {evidence.voices[number].review_id for claim in own for number in claim.backers}
            yield Sentence(part, tuple(sorted(backers)))
