"""Whether a claim may be stated as a fact, must be put as what some reviewers say, or is not worth printing."""

from dataclasses import replace

from streamer_models.grounding import vocabulary
from streamer_models.grounding.claims import Claim
from streamer_models.grounding.evidence import Evidence
from streamer_models.grounding.tuning import T


def weigh(claim: Claim, evidence: Evidence) -> Claim | None:
    count, backers = len(evidence.voices), len(claim.backers)
    blame = sum(evidence.voices[number].blame for number in claim.backers) / backers
    about_topic = claim.topic not in vocabulary.EMPTY_SUBJECTS
    things = [key for key in claim.keys if key not in vocabulary.GENERAL_PRAISE]
    sides = evidence.sides(claim.topic.split()[-1:], 1) if about_topic else evidence.sides(things or claim.keys, min(2, (len(things) + 1) // 2))
    side = claim.side or (-1 if blame > 0.7 else 0)
    if claim.kind == "event" and blame < 0.5:
        return None
    if backers == 1 and claim.kind != "opinion" and ((side > 0 and blame > 0.7) or (side < 0 and blame < 0.2 and claim.risk > 0.3)):
        return None  # likely irony, or a misreading
    echoes = len((sides[side] | sides[0] if side >= 0 else sides[side]) - claim.backers)
    against = len(sides[-side] - claim.backers) if side and about_topic else 0
    if side and not about_topic and not things:
        against = sum(abs(voice.blame - (side < 0)) > 0.7 for voice in evidence.voices)
    if backers > 1:
        agreed = True
    else:
        general = claim.kind == "opinion" and claim.keys - set(claim.topic.split()) <= vocabulary.GENERAL_BLAME
        agreed = count <= T["small"] and echoes > T["lone"] and (side >= 0 or general)
    if against > 1 and against >= 0.6 * (backers + echoes) or (against >= backers + echoes):
        agreed = False
    if claim.kind in ("verdict", "event"):
        agreed = backers > 1 and claim.kind == "verdict" and (evidence.blame < 0.35 if side >= 0 else evidence.blame > 0.65)
    if backers == 1 and not echoes and (side == 0 or count > T["small"]) and count > 3:
        return None
    return replace(claim, side=side, agreed=agreed, echoes=echoes)
