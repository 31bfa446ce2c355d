import math
import random
from collections import Counter

import numpy as np
import pytest

from streamer_models.features import gflm
from streamer_models.features.counts import count_terms


def plain_gflm(sentences, named, features):
    """The paper's equations, one sentence and one word at a time."""
    uses = Counter(word for sentence in sentences for word in sentence)
    background = {word: count / uses.total() for word, count in uses.items()}
    topics = []
    for feature in range(features):
        beside = Counter(
            w for sentence, names in zip(sentences, named, strict=True) if names[feature] for w in sentence
        )
        weight = {
            w: math.log(1 + beside[w]) * math.log(1 + len(sentences) / sum(w in s for s in sentences)) for w in uses
        }
        topics.append({w: (weight[w] + 1) / (sum(weight.values()) + len(uses)) for w in uses})

    def owed(mixture, word):
        mixed = sum(share * topic[word] for share, topic in zip(mixture, topics, strict=True))
        from_background = 0.6 * background[word] / (0.6 * background[word] + 0.4 * mixed)
        return [s * topic[word] / mixed * (1 - from_background) for s, topic in zip(mixture, topics, strict=True)]

    by_word, by_sentence = [], []
    for sentence in sentences:
        mixture = [1 / features] * features
        for _ in range(gflm.ROUNDS):
            totals = np.sum([owed(mixture, word) for word in sentence], axis=0)
            mixture = totals / totals.sum()
        by_word.append(np.max([owed(mixture, word) for word in sentence], axis=0))
        by_sentence.append(mixture)
    return by_word, by_sentence


@pytest.mark.parametrize("seed", range(4))
def test_the_batched_form_follows_the_papers_equations(seed):
    draw = random.Random(seed)
    sentences = [draw.choices("abcdefghijklmnop", k=draw.randint(1, 9)) for _ in range(25)]
    named = np.array([[keyword in sentence for keyword in "abc"] for sentence in sentences])
    counts = count_terms(sentences, {word: at for at, word in enumerate(sorted(set().union(*sentences)))})
    ratios = gflm.estimate(counts, named)

    by_word, by_sentence = plain_gflm(sentences, named, 3)

    np.testing.assert_allclose(gflm.word_scores(counts, ratios), by_word, atol=1e-5)
    np.testing.assert_allclose(gflm.sentence_scores(counts, ratios), by_sentence, atol=1e-5)


def test_a_sentence_without_known_words_has_no_feature():
    counts = count_terms([[], ["a"], ["unknown"]], {"a": 0})
    assert gflm.word_scores(counts, np.array([[9.0, 1.0]])).round(2).tolist() == [[0, 0], [0.86, 0], [0, 0]]
