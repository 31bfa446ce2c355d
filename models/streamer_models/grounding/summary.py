"""The whole of grounding: evidence and drafts in, supported sentences out."""

from collections.abc import Callable, Sequence

from streamer_models.contract import Sentence
from streamer_models.grounding.evidence import Evidence
from streamer_models.grounding.frames import reframed
from streamer_models.grounding.reading import read
from streamer_models.grounding.salience import Salience
from streamer_models.grounding.selection import select
from streamer_models.grounding.support import supported_claims
from streamer_models.grounding.wording import alone
from streamer_models.grounding.arrangement import arrange
from streamer_models.text.printable import fit_to_print

_BEST_DRAFTS = 6


def ground(evidence: Evidence, drafts: Sequence[str], words: int, vetoes: Callable[[str], bool]) -> list[Sentence]:
    best = [read(draft[: draft.rfind(".") + 1]) for draft in drafts[: _BEST_DRAFTS]]
    claims = supported_claims(evidence, best)
    claims += list(reframed(claims, evidence))
    chosen = select(claims, evidence, Salience(evidence, best), words, lambda text: fit_to_print(text) and not vetoes(text))
    summary = []
    for text, held in arrange(chosen, evidence):
        parts = [(alone(claim, evidence.name), [claim]) for claim in held] if vetoes(text) else [(text, held)]
        for part, own in parts:
            backers = {number for claim in own for number in claim.backers}
            summary.append(Sentence(part, tuple(sorted(evidence.voices[number].review_id for number in backers))))
    return summary
