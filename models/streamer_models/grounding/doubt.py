"""The judge's ruling on a clause, in the light of who wrote it and of how much else there is to choose from."""

import math
from collections.abc import Sequence

from streamer_models.grounding.evidence import Evidence
from streamer_models.grounding.judge import Ruling

SOUND, UNPRINTABLE = -1.2, -0.4
"""Log-odds of being refused. A claim between the two is a last resort."""


def side_and_doubt(ruling: Ruling, blame: float) -> tuple[int, float]:
    """`blame` is its writers'. A clause that may be on either side would mislead after "however" or "but"."""
    odds = ruling.blame + 2 * (blame - 0.4)
    side = -1 if odds > 0 else int(ruling.praise > 0)
    # An unhappy reviewer's "the handle broke" is no mere story.
    return side, ruling.doubt + max(0.0, 1.5 - abs(odds)) - 0.5 * blame * (side < 0)


def in_context(keys: Sequence[str], evidence: Evidence) -> float:
    """Words that the entity's other reviewers use are to the point, though the judge may not know them."""
    shared = sum(len(evidence.speakers(key)) > 1 for key in keys) / len(keys)
    return 0.2 - 0.8 * shared if evidence.is_small else 0.4 - 0.6 * shared


def among(doubt: float, backers: int, evidence: Evidence) -> float:
    """Several reviewers seldom make the same slip, and with many reviews there is no need to take a chance."""
    return doubt - 0.5 * min(backers - 1, 3) + 0.4 * min(max(math.log2(len(evidence.voices) / 8), 0), 2.5)
