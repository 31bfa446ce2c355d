"""The fast forms against the plain ones."""

from itertools import pairwise

import numpy as np
import pytest
import torch

from streamer_models.autoencoder.decoder import Decoder, Request
from streamer_models.autoencoder.encoder import STEP
from streamer_models.autoencoder.folder import load_model
from streamer_models.composer import Composer
from streamer_models.contract import Window
from streamer_models.coop.reference import beam_search, reference_summary
from streamer_models.coop.search import Coop, Search, by_overlap
from streamer_models.coop.subsets import every_subset, spread_subsets
from streamer_models.errors import ModelError
from streamer_models.grounding.evidence import Evidence
from streamer_models.grounding.summary import ground
from streamer_models.grounding.voices import voices_of
from streamer_models.rouge import rouge


@pytest.fixture(scope="module")
def model():
    return load_model()


@pytest.fixture
def plain_latents(model, bistro):
    with torch.no_grad():
        return model.network.posterior([model.tokenizer.row(text) for _, text in bistro])[0]


def test_the_fast_encoder_is_close_to_the_plain_one(composer, bistro, plain_latents):
    fast = np.stack([np.frombuffer(latent, np.int8) for latent in composer.encode([text for _, text in bistro])]) * STEP
    assert np.abs(fast - plain_latents.numpy()).mean() < 0.05 * plain_latents.std()


def test_the_fast_decoder_writes_what_plain_greedy_decoding_does(model, plain_latents):
    pieces = list(range(len(model.tokenizer.pieces)))
    zeros = [0.0] * len(pieces)
    (fast,) = Decoder(model).decode([Request(plain_latents, pieces, zeros, zeros)], steps=6)
    plain = beam_search(model, plain_latents, model.tokenizer.summary_start, [], beams=1, steps=6)
    assert (
        sum(ours[: len(theirs)] == theirs for ours, theirs in zip(fast, plain, strict=True)) >= 6
    )  # near ties may flip


def test_the_reference_search_summarises_without_first_person(model, bistro):
    reviews = [text for _, text in bistro[:2]]
    summary = reference_summary(model, reviews)
    assert rouge(summary, reviews).one > 0.25
    assert not {"I", "We", "we", "my"} & set(summary.split())


def test_drafts_are_ranked_by_mean_overlap_with_the_reviews():
    reviews = ["the soup is hot", "the soup is very good"]
    assert by_overlap(["a phone", "the soup is good", "soup", "soup"], reviews) == [
        "the soup is good",
        "soup",
        "a phone",
    ]


def test_searching_more_subsets_finds_a_draft_with_more_overlap(model, window, bistro):
    texts, latents = zip(*((source.text, source.latent) for source in window(bistro).sources), strict=True)
    searches = [Search(texts, latents, subsets) for subsets in ([tuple(range(8))], spread_subsets(8), every_subset(8))]
    average, spread, exact = (
        np.mean([rouge(own[0], [text]).one for text in texts]) for own in Coop(model).drafts(searches)
    )
    assert len(every_subset(8)) == 255
    assert average <= spread <= exact
    assert average < exact


@pytest.mark.parametrize("topic", ["pasta", "patio", "tiramisu"])
def test_the_drafts_decide_what_gets_said(window, bistro, topic):
    evidence = Evidence(voices_of(window(bistro).sources))
    quality = {"pasta": "fresh and delicious", "patio": "lovely", "tiramisu": "delicious"}[topic]
    (sentence,) = ground(evidence, [f"The {topic} is {quality}."], 6, lambda text: False)
    assert topic in sentence.text


def test_a_draft_that_no_review_supports_is_not_published(window, bistro):
    evidence = Evidence(voices_of(window(bistro).sources))
    summary = ground(
        evidence, ["The pasta is not fresh. The staff is lovely. The patio has a great view."], 60, lambda text: False
    )
    assert summary
    assert not any(
        words in sentence.text for sentence in summary for words in ("not fresh", "staff is lovely", "great view")
    )


@pytest.mark.parametrize("method", ["coop", "coop-exact", "average", "kmeans", "refresh"])
def test_every_method_takes_any_number_of_reviews(window, assorted, method):
    none, few, many = Composer(method=method).compose([Window([]), window(assorted[:3]), window(assorted[:100])])
    assert none == []
    assert few and many


def test_one_new_review_seldom_rewrites_a_large_entitys_text(composer, window, assorted):
    sources = window(assorted).sources
    summaries = composer.compose([Window(sources[start : start + 100]) for start in range(16)])
    texts = [" ".join(sentence.text for sentence in summary) for summary in summaries]
    assert np.mean([rouge(before, [after]).one for before, after in pairwise(texts)]) > 0.85


def test_a_missing_device_is_refused_with_a_remedy():
    with pytest.raises(ModelError, match="use cpu"):
        Composer(device="cuda:99")
