"""The whole of grounding: evidence and drafts in, supported sentences out."""

from collections.abc import Callable, Sequence

from streamer_models.contract import Sentence
from streamer_models.grounding.consensus import opinion_claims
from streamer_models.grounding.evidence import Evidence
from streamer_models.grounding.paraphrase import statement_claims
from streamer_models.grounding.salience import Salience
from streamer_models.grounding.selection import select
from streamer_models.grounding.standing import weigh
from streamer_models.grounding.tuning import T
from streamer_models.grounding.wording import alone, word
from streamer_models.text.printable import fit_to_print


def ground(evidence: Evidence, drafts: Sequence[str], words: int, vetoes: Callable[[str], bool]) -> list[Sentence]:
    said = (*opinion_claims(evidence), *statement_claims(evidence))
    claims = [weighed for claim in said if (weighed := weigh(claim, evidence))]
    chosen = select(claims, evidence, Salience(evidence, drafts), words + T["slack"], lambda text: fit_to_print(text) and not vetoes(text))
    sentences = []
    for text, held in word(chosen, evidence):
        parts = [(alone(claim, evidence.name), [claim]) for claim in held] if vetoes(text) else [(text, held)]
        for part, own in parts:
            backers = sorted({number for claim in own for number in claim.backers})
            sentences.append(Sentence(part, tuple(id_ for number in backers for id_ in evidence.voices[number].review_ids)))
    return sentences
