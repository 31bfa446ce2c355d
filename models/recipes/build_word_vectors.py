"""Rebuild the bundled word vectors.

    uv run --with transformers models/recipes/build_word_vectors.py DATA/corpus/*.jsonl.xz --out VECTORS.safetensors

A vector has two halves. One says what a word is discussed with: a truncated SVD of its positive pointwise mutual
information with other words in review sentences (Levy and Goldberg, 2014). The other says what it means: the word
alone through sentence-transformers/all-MiniLM-L6-v2 (Apache-2.0), reduced by PCA.
"""

import json
import lzma
import re
from collections import Counter
from itertools import chain, islice
from pathlib import Path

import click
import numpy as np
import torch
from scipy import sparse
from transformers import AutoModel, AutoTokenizer

from streamer_models.words.tokens import words
from streamer_models.words.vectors import WordVectors, in_steps

TEACHER = "sentence-transformers/all-MiniLM-L6-v2"
VOCABULARY = 24_000
HALF = 96
REVIEWS_PER_FILE = 200_000
SMALLEST_SHARE = 4
"""A small domain's words count up to this many times, so that they too earn a place in the vocabulary."""


def read_sentences(path: Path) -> list[list[str]]:
    with lzma.open(path, "rt", encoding="utf-8") as lines:
        texts = [json.loads(line)["text"] for line in lines]
    step = -(-len(texts) // REVIEWS_PER_FILE)
    return [words(part) for text in islice(texts, 0, None, step) for part in re.split(r"[.!?\n]+", text) if part]


def unit(rows: np.ndarray) -> np.ndarray:
    return rows / np.linalg.norm(rows, axis=1, keepdims=True).clip(1e-9)


def company(sentences: list[list[str]], vocabulary: list[str]) -> np.ndarray:
    index = {word: at for at, word in enumerate(vocabulary)}
    ids = np.fromiter((index.get(word, -1) for word in chain.from_iterable(sentences)), np.int32)
    rows = np.repeat(np.arange(len(sentences), dtype=np.int32), [len(sentence) for sentence in sentences])
    keep = (ids >= 0) & (
        np.random.default_rng(0).random(len(ids)) < 2e-2 / np.sqrt(np.bincount(ids + 1) / len(ids))[ids + 1]
    )
    ids, rows = ids[keep], rows[keep]
    pairs = sparse.csr_array((len(index), len(index)), dtype=np.float32)
    for gap in range(1, 7):
        near = rows[gap:] == rows[:-gap]
        weight = np.full(near.sum(), 1 - gap / 8, np.float32)
        pairs += sparse.csr_array((weight, (ids[gap:][near], ids[:-gap][near])), shape=pairs.shape)
    pairs = (pairs + pairs.T).tocoo()
    totals = pairs.sum(axis=1)
    context = totals**0.75 / (totals**0.75).sum()
    pairs.data = np.log(pairs.data / totals[pairs.row] / context[pairs.col]).clip(0).astype(np.float32)
    pairs.eliminate_zeros()
    pairs = pairs.tocsr()
    # Rows of unit length keep frequent words from claiming every dimension.
    pairs = sparse.diags_array(1 / np.sqrt((pairs * pairs).sum(axis=1)).clip(1e-9)) @ pairs
    basis = np.random.default_rng(0).standard_normal((len(index), HALF + 32), dtype=np.float32)
    for _ in range(5):
        basis = np.linalg.qr(pairs @ (pairs.T @ basis))[0]
    left, values, _ = np.linalg.svd((pairs.T @ basis).T, full_matrices=False)
    vectors = (basis @ left * values**0.25)[:, 1 : HALF + 1]  # the first component is word frequency
    return unit(vectors - vectors.mean(axis=0))


@torch.inference_mode()
def meaning(vocabulary: list[str]) -> np.ndarray:
    tokenizer, model = AutoTokenizer.from_pretrained(TEACHER), AutoModel.from_pretrained(TEACHER)
    parts = []
    for start in range(0, len(vocabulary), 128):
        batch = tokenizer(vocabulary[start : start + 128], padding=True, return_tensors="pt")
        parts.append((model(**batch).last_hidden_state * batch["attention_mask"][..., None]).sum(1).numpy())
    vectors = unit(np.concatenate(parts))
    left, values, _ = np.linalg.svd(vectors - vectors[:8000].mean(axis=0), full_matrices=False)
    return unit((left * values**0.5)[:, 1 : HALF + 1])


@click.command()
@click.argument("corpus", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--out", required=True, type=click.Path(path_type=Path))
def main(corpus: tuple[Path, ...], out: Path) -> None:
    domains = [read_sentences(path) for path in corpus]
    counts: Counter[str] = Counter()
    for sentences in domains:
        boost = min(SMALLEST_SHARE, max(map(len, domains)) // len(sentences))
        counts.update({word: boost * count for word, count in Counter(chain.from_iterable(sentences)).items()})
    vocabulary = [word for word, _ in counts.most_common() if word.isascii() and len(word) < 20][:VOCABULARY]
    vectors = np.hstack([company(list(chain.from_iterable(domains)), vocabulary), meaning(vocabulary)])
    frequency = np.array([counts[word] for word in vocabulary]) / counts.total()
    WordVectors(vocabulary, in_steps(unit(vectors)), frequency.astype(np.float32)).save(out)


if __name__ == "__main__":
    main()
