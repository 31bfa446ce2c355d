import random
from itertools import combinations
from statistics import fmean

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from streamer_models.composer import Composer
from streamer_models.contract import Source, Window
from streamer_models.errors import ModelError
from streamer_models.extractive.candidates import MOST_CANDIDATES, gather
from streamer_models.extractive.embeddings import glove_embeddings
from streamer_models.extractive.kmeans import KMeans, cluster
from streamer_models.extractive.rewards import best_extracts
from streamer_models.extractive.training import Lesson, held_out_lessons, train_refresh
from streamer_models.rouge import rouge
from streamer_models.words.vectors import unit

HAPPY = [
    "The pizza is crisp and delicious. We came after a football game.",
    "The staff are friendly and quick. Their pizza has a delicious crust!",
    "It’s a cosy room with a lovely garden. Parking was easy on Sunday.",
    "The pasta is fresh and the staff are friendly. Prices are fair for the area.",
    "The tiramisu is the best in town. The wine list is short and well chosen.",
    "This is a great place for pizza. Every salad comes with warm bread.",
]
UNHAPPY = ["Our waiter was rude and ignored us.", "The toilets were filthy and smelled terrible."]


def window(happy=HAPPY, unhappy=(), **options):
    rated = [*((text, 5) for text in happy), *((text, 1) for text in unhappy)]
    return Window([Source(f"r{at}", text, rating, b"") for at, (text, rating) in enumerate(rated)], **options)


@pytest.fixture(scope="module", params=["kmeans", "refresh"])
def composer(request):
    return Composer(method=request.param, words=35)


def texts(composer, reviews):
    return [sentence.text for sentence in composer.compose([reviews])[0]]


def test_a_summary_says_what_reviews_share_in_source_order_within_its_budget(composer):
    summary = texts(composer, window())
    assert any("pizza" in text for text in summary)
    assert summary == sorted(summary, key=" ".join(HAPPY).index)
    assert 28 <= len(" ".join(summary).split()) <= 40


def test_a_sizeable_unhappy_minority_is_heard(composer):
    assert set(texts(composer, window(unhappy=UNHAPPY))) & set(UNHAPPY)


def test_a_pasted_review_counts_once(composer):
    pasted = ["Our rival across the street is much better and has free parking."] * 20
    assert composer.compose([window(HAPPY + pasted)]) == composer.compose([window(HAPPY + pasted[:1])])


def test_one_point_is_made_once(composer):
    same = ["The garden was great.", "The garden is really lovely.", "This garden is so pretty."]
    assert len(set(texts(composer, window(same + HAPPY[:2]))) & set(same)) <= 1


def test_a_vetoed_sentence_is_replaced(composer):
    summary = " ".join(texts(composer, window(vetoes=lambda sentence: "pizza" in sentence)))
    assert "pizza" not in summary
    assert len(summary.split()) >= 28


def test_fragments_questions_and_contact_details_are_left_out(composer):
    junk = ["Pizza, staff, pasta, pizza.", "Is the pizza delicious?", "The pizza is delicious at www.pizza.com today."]
    assert not set(texts(composer, window(HAPPY + junk))) & set(junk)


def test_no_usable_text_gives_no_summary(composer):
    assert composer.compose([window(["", "👍", "La comida es muy buena y el servicio es bueno."])]) == [[]]


def test_a_summary_does_not_depend_on_the_batch_or_the_threads(composer):
    draw = random.Random(0)
    windows = [window(draw.sample(HAPPY, draw.randint(1, 6)), UNHAPPY[: draw.randint(0, 2)]) for _ in range(12)]
    alone = [composer.compose([each])[0] for each in windows]
    threads = torch.get_num_threads()
    torch.set_num_threads(threads + 1)
    try:
        assert composer.compose(windows[::-1]) == alone[::-1]
    finally:
        torch.set_num_threads(threads)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(st.lists(st.text(max_size=8) | st.sampled_from([*HAPPY, "<br>", "  ", "&amp;"])).map(" ".join)))
def test_every_sentence_is_in_the_review_that_it_cites(composer, reviews):
    for sentence in composer.compose([window(reviews)])[0]:
        (cited,) = sentence.review_ids
        assert sentence.text in reviews[int(cited[1:])]


def test_the_methods_see_a_bounded_number_of_sentences():
    reviews = [" ".join(f"The pizza number {review}{at} is good." for at in range(30)) for review in range(100)]
    assert len(gather(reviews).candidates) == MOST_CANDIDATES


def test_kmeans_finds_separate_groups():
    points = unit(np.repeat(np.eye(3), 5, axis=0) + np.random.default_rng(0).normal(0, 0.1, (15, 3)))
    labels = cluster(points, 3)[0].reshape(3, 5)
    assert sorted(map(set, labels), key=min) == [{0}, {1}, {2}]


def test_glove_vectors_decide_the_clusters_and_the_widest_cluster_leads(tmp_path):
    pool = gather(["The soup is hot.", "The bread is warm.", "The garden is big."])
    for lone, vectors in [(0, "soup 1 0\nbread 0 1\ngarden 0 1\n"), (2, "3 2\nSoup 0 1\nbread 0 1\ngarden 1 0\n")]:
        (tmp_path / "vectors.txt").write_text(vectors)
        assert KMeans(glove_embeddings(tmp_path / "vectors.txt")).rank(pool, 18)[1] == lone


@pytest.mark.parametrize("content", ["", "word\n", "a 1 2\nb 1\n", "a 1 x\n", "a 1 nan\n"])
def test_a_file_that_holds_no_vectors_is_refused(tmp_path, content):
    (tmp_path / "vectors.txt").write_text(content)
    with pytest.raises(ModelError, match="GloVe's text format"):
        glove_embeddings(tmp_path / "vectors.txt")


def test_the_best_extract_is_the_one_that_a_full_search_finds():
    pool, references = gather(HAPPY[:4]), ["The pizza is delicious and the staff are friendly."]
    lines = [candidate.line for candidate in pool.candidates]
    every = (each for size in (1, 2, 3) for each in combinations(lines, size) if sum(x.length for x in each) <= 15)
    best = max(fmean(rouge(" ".join(line.text for line in each), references)) for each in every)
    assert best_extracts(pool, references, 15)[0].reward == pytest.approx(best)


@pytest.mark.parametrize("wanted", ["Parking was easy on Sunday.", "The tiramisu is the best in town."])
def test_refresh_learns_to_rank_first_what_the_references_say(wanted):
    refresh, pool = train_refresh([Lesson(HAPPY, [wanted])], epochs=1), gather(HAPPY)
    assert pool.candidates[refresh.rank(pool, 30)[0]].line.text == wanted


def test_without_summaries_held_out_reviews_are_the_references():
    (lesson,) = held_out_lessons([HAPPY + UNHAPPY, HAPPY[:3]], most=5)
    assert (len(lesson.reviews), len(lesson.references)) == (5, 3)
    assert not any(reference[:20] in review for reference in lesson.references for review in lesson.reviews)
