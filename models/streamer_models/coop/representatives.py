"""Which reviews of a large window the search mixes."""

from collections.abc import Sequence

from streamer_models.coop.subsets import MEMBERS
from streamer_models.grounding.voices import Voice

_ENOUGH_OPINIONS = 5


def representatives(voices: Sequence[Voice]) -> list[Voice]:
    """The reviews that hold most opinions, with happy and unhappy ones in the window's proportions.

    A review's rank depends on that review alone, so a new one seldom changes who is chosen. Cluster means would all
    move a little with every review, and greedy decoding turns a small move into a different text.
    """
    if len(voices) <= MEMBERS:
        return list(voices)
    ranked = sorted(range(len(voices)), key=lambda number: -min(len(voices[number].reading.opinions), _ENOUGH_OPINIONS))
    unhappy = [number for number in ranked if voices[number].blame >= 0.5]
    happy = [number for number in ranked if voices[number].blame < 0.5]
    seats = round(MEMBERS * len(unhappy) / len(voices))
    return [voices[number] for number in sorted(unhappy[:seats] + happy[: MEMBERS - seats])]
