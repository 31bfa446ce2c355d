import random

import numpy as np
import pytest
import torch

from streamer_models.errors import ModelError
from streamer_models.sentiment.model import SentimentModel, bundled_sentiment, side
from streamer_models.sentiment.training import train_sentiment
from streamer_models.words.layout import lay_out
from streamer_models.words.stored import write_arrays
from streamer_models.words.trainable import Network


@pytest.mark.parametrize(
    ("clause", "expected"),
    [
        ("the soup was good", "positive"),
        ("the room was nice", "positive"),
        ("the soup was not good", "negative"),
        ("it never disappoints", "positive"),
        ("the battery died in a week", "negative"),
        ("the staff were lovely", "positive"),
    ],
)
def test_the_bundled_model_reads_plain_and_negated_opinions(clause, expected):
    assert side(bundled_sentiment().score([clause])[0]) == expected


def test_a_score_is_the_same_to_the_bit_in_any_batch():
    draw = random.Random(0)
    vocabulary = "the food was not very good bad slow zzz".split()  # noqa: SIM905
    clauses = [" ".join(draw.choices(vocabulary, k=draw.randint(0, 100))) for _ in range(300)]
    model = bundled_sentiment()
    assert model.score(clauses).tolist() == [model.score([clause])[0] for clause in clauses]


def test_whole_numbers_follow_the_float_network():
    torch.manual_seed(0)
    vocabulary, clauses = ["", " ", *"abcdef"], [list("abc"), list("f"), list("fedcbaab")]
    network = Network(torch.randn(8, 48) * (torch.arange(8) > 0)[:, None], 64)
    ids, starts = lay_out(clauses, {word: at for at, word in enumerate(vocabulary)})
    clause_of = np.repeat(np.arange(3), np.diff([*starts, len(ids)]))
    expected = network(torch.tensor(ids), torch.tensor(clause_of)).detach()
    scores = SentimentModel(vocabulary, network.in_whole_numbers()).score_words(clauses)
    np.testing.assert_allclose(scores, expected, atol=0.02)


def test_ratings_of_whole_reviews_teach_the_sentiment_of_clauses():
    rated = [
        ("The gears are zorby. The seat is zorby.", 5),
        ("The gears are plimp. The seat is plimp.", 1),
        ("The seat is zorby but the gears are plimp.", 3),
    ]
    scores = train_sentiment(rated * 20).score(["the seat is zorby", "the gears are plimp"])
    assert list(map(side, scores)) == ["positive", "negative"]


def test_training_needs_both_sides():
    with pytest.raises(ModelError, match="found 0 and 50"):
        train_sentiment([("The seat is great.", 5)] * 50)


@pytest.mark.parametrize(
    ("form", "complaint"), [("sentiment model 2", "this release reads"), ("sentiment model 1", "damaged")]
)
def test_an_unknown_version_or_a_damaged_model_is_refused(tmp_path, form, complaint):
    write_arrays(tmp_path / "model", form, ["a"], {"embedding": np.zeros((1, 2), np.int8)})
    with pytest.raises(ModelError, match=complaint):
        SentimentModel.load(tmp_path / "model")
