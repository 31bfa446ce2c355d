"""Learn clause sentiment from star ratings.

A review's rating is explained by the mean of its clauses' scores, so "great food" stays positive in a review that
gives two stars for its slow service (multiple-instance learning; Angelidis and Lapata, TACL 2018).
"""

import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from streamer_models.errors import ModelError
from streamer_models.sentiment.model import SentimentModel
from streamer_models.words.clauses import Clause, read_clauses
from streamer_models.words.layout import choose_vocabulary, lay_out, starting_embedding
from streamer_models.words.trainable import Network

_EMBEDDING, _HIDDEN = 48, 64
_VOCABULARY = 16_000
_BATCH = 64
_FEWEST, _PLENTY = 20, 50_000
_HAPPY = (0.0, 0.1, 0.4, 0.88, 1.0)  # the target for one to five stars
_MIDDLE = 0.7
_CONCEDED = (0.3, 0.9)
"""The target for a clause before "but", in a happy review and in another. Without this, "the food was good" would
count as blame, since it is mostly said on the way to a complaint."""
_DIRECT = 1.0
"""The weight of a second loss, on each clause alone, that keeps scores on the scale of log-odds."""


@dataclass(frozen=True, slots=True)
class Example:
    ids: NDArray[np.int32]
    clause_of: NDArray[np.int32]
    happy: float
    conceded: NDArray[np.bool_]
    """For each clause, whether "but" follows it."""


def train_sentiment(
    rated: Iterable[tuple[str, float]], epochs: int = 3, report: Callable[[float], None] = lambda done: None
) -> SentimentModel:
    """`rated` holds review texts with ratings of 1 to 5. `report` hears what share of the steps is done."""
    reviews = [([c for c in read_clauses(text) if c.english], rating) for text, rating in _balanced(rated)]
    reviews = [(clauses, rating) for clauses, rating in reviews if clauses]
    unhappy, happy = sum(rating < 3 for _, rating in reviews), sum(rating > 3 for _, rating in reviews)
    if min(unhappy, happy) < _FEWEST:
        raise ModelError(
            f"Training needs at least {_FEWEST} English reviews rated under 3 and as many over 3, "
            f"and found {unhappy} and {happy}. Give more rated reviews."
        )
    vocabulary = choose_vocabulary((clause.words for clauses, _ in reviews for clause in clauses), _VOCABULARY)
    index = {word: at for at, word in enumerate(vocabulary)}
    examples = [_example(clauses, rating, index) for clauses, rating in reviews]
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(0)
        network = Network(torch.from_numpy(starting_embedding(vocabulary, _EMBEDDING)), _HIDDEN)
    fit(network, examples, epochs, report)
    return SentimentModel(vocabulary, network.in_whole_numbers())


def _balanced(rated: Iterable[tuple[str, float]]) -> list[tuple[str, float]]:
    """Among many reviews, reading every happy one would triple the time and teach little more."""
    every = sorted(rated)
    happy, others = [pair for pair in every if pair[1] > 3], [pair for pair in every if pair[1] <= 3]
    return others + random.Random(0).sample(happy, min(len(happy), max(len(others), _PLENTY)))


def fit(network: Network, examples: Sequence[Example], epochs: int, report: Callable[[float], None]) -> None:
    # Most reviews are happy. Drawing both sides about equally often puts a clause without opinion near zero.
    happy = np.array([example.happy > _MIDDLE for example in examples])
    chance = np.where(happy, 0.53 / happy.sum(), 0.47 / (~happy).sum())
    steps = max(100, epochs * len(examples) // _BATCH)
    draws = np.random.default_rng(0).choice(len(examples), (steps, _BATCH), p=chance)
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 4e-3, total_steps=steps, pct_start=0.05)
    for step, draw in enumerate(draws):
        _loss(network, [examples[at] for at in draw]).backward()
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
        report((step + 1) / steps)


def _loss(network: Network, batch: Sequence[Example]) -> Tensor:
    sizes = np.array([example.clause_of[-1] + 1 for example in batch])
    clause_of = np.concatenate([e.clause_of + start for e, start in zip(batch, sizes.cumsum() - sizes, strict=True)])
    scores = network(torch.from_numpy(np.concatenate([e.ids for e in batch])), torch.from_numpy(clause_of))
    lengths, target = torch.from_numpy(sizes), torch.tensor([example.happy for example in batch])
    conceded = torch.from_numpy(np.concatenate([example.conceded for example in batch]))
    whole = torch.segment_reduce(scores * ~conceded, "sum", lengths=lengths) / lengths.sqrt()
    own = target.repeat_interleave(lengths)
    own = torch.where(conceded, torch.where(own > _MIDDLE, *_CONCEDED), own)
    loss = functional.binary_cross_entropy_with_logits
    return loss(whole, target) + _DIRECT * loss(scores, own)


def _example(clauses: Sequence[Clause], rating: float, index: dict[str, int]) -> Example:
    ids, starts = lay_out([clause.words for clause in clauses], index)
    clause_of = np.repeat(np.arange(len(starts), dtype=np.int32), np.diff([*starts, len(ids)]))
    conceded = np.array([any(f"{c.text}{but}" in c.sentence for but in (" but ", ", but ")) for c in clauses])
    return Example(np.array(ids, np.int32), clause_of, float(np.interp(rating, range(1, 6), _HAPPY)), conceded)
