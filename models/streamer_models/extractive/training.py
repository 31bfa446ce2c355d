"""Train REFRESH by REINFORCE, on reference summaries or on each entity's held-out reviews."""

import random
import re
from collections.abc import Callable, Iterable, Sequence
from typing import Literal, NamedTuple

import torch
from torch.nn import functional

from streamer_models.errors import ModelError
from streamer_models.extractive.candidates import Pool, gather
from streamer_models.extractive.refresh import EMBEDDING, Document, Network, Refresh, as_document
from streamer_models.extractive.rewards import Extract, best_extracts
from streamer_models.text.cleaning import clean
from streamer_models.text.sentences import split_sentences
from streamer_models.words.layout import choose_vocabulary, starting_embedding

Objective = Literal["reinforce", "cross-entropy"]

_READ, _HELD_OUT = 8, 8
FEWEST_REVIEWS = 6
_WORDS = 65
_VOCABULARY = 6000
_BATCH = 16
_WRITER = re.compile(r"\b(?:i|me|my|mine|we|us|our)\b", re.IGNORECASE)


class Lesson(NamedTuple):
    """Reviews, and the texts that a summary of them should resemble."""

    reviews: Sequence[str]
    references: Sequence[str]


def held_out_lessons(entities: Iterable[Sequence[str]], most: int) -> list[Lesson]:
    """Held-out reviews stand in for a summary. Full sets come first, from as many entities as there are."""
    draw = random.Random(0)
    groups = []
    for reviews in entities:
        shuffled = draw.sample(distinct := sorted(set(reviews)), len(distinct))
        for start in range(0, len(shuffled) - FEWEST_REVIEWS + 1, _READ + _HELD_OUT):
            group = shuffled[start : start + _READ + _HELD_OUT]
            groups.append((-len(group), start, draw.random(), group))
    cut = ((group, min(_READ, 2 * len(group) // 3)) for *_, group in sorted(groups)[:most])
    return [Lesson(group[:at], list(map(_impersonal, group[at:]))) for group, at in cut]


def _impersonal(review: str) -> str:
    """No summary tells its writer's story."""
    sentences = split_sentences(clean(review))
    return " ".join([sentence for sentence in sentences if not _WRITER.search(sentence)] or sentences)


def train_refresh(
    lessons: Iterable[Lesson],
    epochs: int,
    objective: Objective = "reinforce",
    report: Callable[[float], None] = lambda done: None,
) -> Refresh:
    """`report` hears what share of the steps is done."""
    pools = ((gather(reviews), own) for reviews, own in lessons)
    scored = [(pool, best_extracts(pool, references, _WORDS)) for pool, references in pools if len(pool.candidates) > 1]
    if not scored:
        raise ModelError(
            f"No entity has reference summaries, or {FEWEST_REVIEWS} English reviews to hold some out from. "
            "Give more reviews of each entity."
        )
    return fit(scored, epochs, objective, report)


def fit(
    scored: Sequence[tuple[Pool, list[Extract]]], epochs: int, objective: Objective, report: Callable[[float], None]
) -> Refresh:
    vocabulary = choose_vocabulary((c.line.words for pool, _ in scored for c in pool.candidates), _VOCABULARY)
    index = {word: at for at, word in enumerate(vocabulary)}
    examples = [(as_document(pool, index), extracts) for pool, extracts in scored]
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(0)
        network = Network(len(vocabulary))
    network.embedding.weight.data = torch.from_numpy(starting_embedding(vocabulary, EMBEDDING))
    order, draw = random.Random(0), random.Random(1)
    steps = max(150, epochs * len(examples) // _BATCH)
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 4e-3, total_steps=steps, pct_start=0.05)
    for step in range(steps):
        batch = order.sample(examples, min(_BATCH, len(examples)))
        if objective == "reinforce":
            targets = [draw.choice(extracts) for _, extracts in batch]
        else:
            targets = [extracts[0]._replace(reward=1) for _, extracts in batch]
        _loss(network, [document for document, _ in batch], targets).backward()
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
        report((step + 1) / steps)
    return Refresh(vocabulary, network)


def _loss(network: Network, documents: Sequence[Document], targets: Sequence[Extract]) -> torch.Tensor:
    """Minus each extract's log-likelihood, times its reward."""
    labels, rewards = torch.tensor(
        [
            (at in extract.positions, extract.reward)
            for document, extract in zip(documents, targets, strict=True)
            for at in range(len(document.lengths))
        ],
        dtype=torch.float32,
    ).T
    return functional.binary_cross_entropy_with_logits(network(documents), labels, rewards)
