import random
from contextlib import closing
from dataclasses import replace
from itertools import islice

import pytest

from streamer_models.autoencoder import training as training_module
from streamer_models.autoencoder.folder import load_model
from streamer_models.autoencoder.network import Network
from streamer_models.autoencoder.training import CHECKPOINT, Plan, Training
from streamer_models.composer import Composer
from streamer_models.contract import Source, Window
from streamer_models.errors import ModelError

TINY = Plan(steps=40, batch=16, rate=0.02, scratch=True, pieces=400, width=32)


@pytest.fixture(scope="module")
def reviews():
    generator = random.Random(0)
    topics, qualities = ["soup", "room", "staff", "pool", "patio"], ["great", "clean", "cold", "friendly"]
    return [
        (f"e{n % 5}", " ".join(f"The {generator.choice(topics)} is {generator.choice(qualities)}." for _ in range(3)))
        for n in range(120)
    ]


@pytest.fixture(scope="module")
def trained(reviews, tmp_path_factory):
    folder = tmp_path_factory.mktemp("model")
    training = Training(reviews, folder, TINY)
    before = training.perplexity()
    list(training.run())
    return folder, before, training.perplexity()


def test_training_from_scratch_learns_and_gives_a_model_that_summarises(reviews, trained):
    folder, before, after = trained
    assert after < before / 2
    composer, texts = Composer(str(folder)), [text for _, text in reviews[:8]]
    sources = [Source(str(n), texts[n], 5, latent) for n, latent in enumerate(composer.encode(texts))]
    assert composer.compose([Window(sources)])[0]
    assert not (folder / CHECKPOINT).exists()


def test_an_interrupted_run_resumes_to_the_same_weights(reviews, trained, tmp_path):
    with closing(Training(reviews, tmp_path, TINY).run()) as steps:
        list(islice(steps, 15))
    with pytest.raises(ModelError, match="repeat its command"):
        Training(reviews[1:], tmp_path, TINY)
    resumed = Training(reviews, tmp_path, TINY)
    assert len(list(resumed.run())) == 25
    assert load_model(str(tmp_path)).digest() == load_model(str(trained[0])).digest()


def test_an_interrupted_run_with_a_wider_encoder_resumes(reviews, tmp_path, monkeypatch):
    """Releases before 0.3.0 started from one."""
    with monkeypatch.context() as patch:
        patch.setattr(training_module, "Network", lambda pieces, *_: Network(pieces, 16, 16, 32, 32))
        with closing(Training(reviews, tmp_path, TINY).run()) as steps:
            list(islice(steps, 35))
    assert len(list(Training(reviews, tmp_path, TINY).run())) == 5
    assert load_model(str(tmp_path)).network.read_forward.hidden_size == 16


def test_fine_tuning_starts_from_the_given_model(reviews, trained, tmp_path):
    training = Training(reviews, tmp_path, replace(TINY, scratch=False, start=str(trained[0])))
    assert training.perplexity() == pytest.approx(trained[2], rel=0.01)


def test_a_finished_model_is_never_overwritten(reviews, trained):
    with pytest.raises(ModelError, match="choose a new folder"):
        Training(reviews, trained[0], TINY)


def test_too_few_usable_reviews_are_refused(tmp_path):
    with pytest.raises(ModelError, match="only 1 distinct"):
        Training([("e", "The soup is hot and the room is cold.")] * 50 + [("e", "Очень вкусно")], tmp_path, TINY)
