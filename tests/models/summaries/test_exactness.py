"""A summary is a function of the reviews alone: not of the batch, the threads, the cache, the kernel or the process."""

import os
import pickle
import random
import subprocess
import sys

import pytest
import torch

from streamer_models.autoencoder import integer
from streamer_models.composer import Composer
from streamer_models.contract import Window


@pytest.fixture(scope="module")
def windows(window, assorted):
    return [window(assorted[start:end]) for start, end in [(0, 1), (1, 4), (4, 12), (12, 20), (20, 45), (40, 140)]]


@pytest.fixture(params=[1, 3])
def threads(request):
    before = torch.get_num_threads()
    torch.set_num_threads(request.param)
    yield
    torch.set_num_threads(before)


def test_a_latent_is_the_same_in_any_batch(composer, windows, threads):
    sources = [source for window in windows for source in window.sources] * 2
    random.Random(1).shuffle(sources)
    for batch in (sources, sources[:1], sources[1:8], sources[8:41]):
        assert composer.encode([source.text for source in batch]) == [source.latent for source in batch]


def test_a_summary_is_the_same_alone_in_a_backlog_and_from_a_cold_cache(composer, windows, threads):
    windows = [*windows, *(Window(windows[-1].sources[start : start + 8]) for start in range(20))]
    composer.forget()
    alone = [composer.compose([window])[0] for window in windows]
    assert all(alone[1:])
    assert composer.compose(windows) == alone
    composer.forget()
    assert composer.compose(windows[::-1] * 2) == alone[::-1] * 2


def test_the_order_of_reviews_does_not_matter(composer, windows):
    expected = composer.compose(windows)
    composer.forget()
    assert composer.compose([Window(window.sources[::-1]) for window in windows]) == expected


def test_a_processor_without_the_int8_kernel_gives_the_same_results(composer, windows, monkeypatch):
    expected = composer.compose(windows)
    monkeypatch.setattr(integer, "INT8_KERNEL", False)
    plain = Composer()
    assert plain.encode([source.text for source in windows[2].sources]) == [
        source.latent for source in windows[2].sources
    ]
    assert plain.compose(windows) == expected


def test_another_process_with_another_hash_seed_agrees(composer, windows):
    program = """
import pickle, sys
from streamer_models.composer import Composer, Window
composer = Composer()
windows = [Window(sources) for sources in pickle.load(sys.stdin.buffer)]
pickle.dump((composer.fingerprint, composer.compose(windows)), sys.stdout.buffer)"""
    given = pickle.dumps([window.sources for window in windows])
    environment = os.environ | {"PYTHONHASHSEED": "12345"}
    done = subprocess.run(
        [sys.executable, "-c", program], input=given, env=environment, capture_output=True, check=True
    )
    assert pickle.loads(done.stdout) == (composer.fingerprint, composer.compose(windows))


def test_reading_ahead_changes_no_summary(composer, windows):
    expected = composer.compose(windows)
    composer.forget()
    composer.read_ahead([source.text for source in windows[-1].sources[::2]])
    assert composer.compose(windows) == expected
