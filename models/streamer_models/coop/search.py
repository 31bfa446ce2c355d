"""Decode the mean latent of each subset of reviews, and rank the drafts by their overlap with the reviews."""

from collections import Counter, OrderedDict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256

import msgspec
import numpy as np
import torch

from streamer_models.autoencoder.decoder import Decoder, Request
from streamer_models.autoencoder.encoder import STEP
from streamer_models.autoencoder.folder import Model
from streamer_models.coop.subsets import Subset
from streamer_models.rouge import terms

_STEPS = 20  # longer drafts choose no better
_REMEMBERED = 2048
_GLUE = """The This It They the a an is are was were and but it this they has have to of for with in on very not . ,
    place great good"""
"""A draft is written in its reviews' own pieces, and these."""

_OWN_WORD_BONUS, _OWN_WORD_REPEAT_COST, _GLUE_REPEAT_COST = 1.0, 3.0, 0.2


@dataclass(frozen=True, slots=True)
class Search:
    """`subsets` index `latents`. Drafts are written in the words of `texts`, and ranked against them."""

    texts: Sequence[str]
    latents: Sequence[bytes]
    subsets: Sequence[Subset]


class Coop:
    def __init__(self, model: Model) -> None:
        self._tokenizer = model.tokenizer
        self._decoder = Decoder(model)
        self.remembered: OrderedDict[bytes, list[str]] = OrderedDict()
        self._glue = frozenset(model.tokenizer.split(_GLUE))
        self._blocked = {
            *model.tokenizer.first_person,
            model.tokenizer.start,
            model.tokenizer.end,
            model.tokenizer.unknown,
        }

    def drafts(self, searches: Sequence[Search]) -> list[list[str]]:
        """Each search's drafts, best first. Searches recur, since a new review seldom becomes a representative."""
        keys = [sha256(msgspec.msgpack.encode(search)).digest() for search in searches]
        new = {key: search for key, search in zip(keys, searches, strict=True) if key not in self.remembered}
        decoded = self._decoder.decode([self._request(search) for search in new.values()], _STEPS)
        for (key, search), rows in zip(new.items(), decoded, strict=True):
            self.remembered[key] = by_overlap([self._tokenizer.join(row) for row in rows], search.texts)
        found = [self.remembered[key] for key in keys]
        while len(self.remembered) > _REMEMBERED:
            self.remembered.popitem(last=False)
        return found

    def _request(self, search: Search) -> Request:
        steps = np.stack([np.frombuffer(latent, np.int8) for latent in search.latents]).astype(np.float32)
        chosen = np.zeros((len(search.subsets), len(steps)), np.float32)
        for row, subset in enumerate(search.subsets):
            chosen[row, subset] = 1
        means = chosen @ steps * STEP / chosen.sum(1, keepdims=True)  # sums of small integers, so exact
        pieces = sorted(self._glue.union(*map(self._tokenizer.row, search.texts)) - self._blocked)
        return Request(
            torch.from_numpy(means),
            pieces,
            bonus=[0.0 if piece in self._glue else _OWN_WORD_BONUS for piece in pieces],
            repeat_cost=[_GLUE_REPEAT_COST if piece in self._glue else _OWN_WORD_REPEAT_COST for piece in pieces],
        )


@lru_cache(maxsize=1024)
def bag_of(review: str) -> Counter[str]:
    """Most of a search's reviews took part in the entity's last one."""
    return Counter(terms(review))


def by_overlap(drafts: Sequence[str], reviews: Sequence[str]) -> list[str]:
    """The distinct drafts, sorted by the paper's input-output overlap: mean ROUGE-1 F1 against the reviews."""
    drafts = list(dict.fromkeys(drafts))
    bags = [*(Counter(terms(draft)) for draft in drafts), *map(bag_of, reviews)]
    columns = {term: column for column, term in enumerate(set().union(*bags[: len(drafts)]))}
    counts = np.zeros((len(bags), len(columns)), np.int32)
    for row, bag in zip(counts, bags, strict=True):
        shared = bag.keys() & columns.keys()
        row[[columns[term] for term in shared]] = [bag[term] for term in shared]
    lengths = np.array([bag.total() for bag in bags])
    overlap = np.zeros(len(drafts))
    for review, length in zip(counts[len(drafts) :], lengths[len(drafts) :], strict=True):
        overlap += np.minimum(counts[: len(drafts)], review).sum(1) / np.maximum(lengths[: len(drafts)] + length, 1)
    return [drafts[index] for index in np.argsort(-overlap, kind="stable")]
