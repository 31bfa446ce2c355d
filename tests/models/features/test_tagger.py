import os
import random
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from streamer_models.contract import Tags
from streamer_models.features import Tagger
from streamer_models.text.cleaning import clean

SENTENCES = [
    "The pasta was delicious but we waited an hour for it.",
    "Our room was tiny and the shower leaked.",
    "It slips into my pocket.",
    "Far too expensive for what you get!",
    "The staff could not have been kinder.",
    "I found a cockroach under the bed.",
    "It crashes whenever I open a note.",
    "Managers ignore us, and the pay is low.",
    "La comida es muy buena pero el servicio es lento.",
]
DOMAINS = ["restaurant", "hotel", "product", "app", "employer", None]


@pytest.fixture(scope="module")
def tagger():
    return Tagger()


def mentions(tagger, text, domain):
    return {mention.feature: mention for mention in tagger.tag([text], [domain])[0].mentions}


@pytest.mark.parametrize(
    ("text", "domain", "feature"),
    [
        ("The phone fits nicely into any pocket", "product", "size"),
        ("It barely fits in my purse.", "product", "size"),
        ("It only lasts three hours before I have to charge it.", "product", "battery"),
        ("The gnocchi melted in my mouth.", "restaurant", "food"),
        ("Nobody greeted us.", "restaurant", "service"),
        ("Five minutes' walk from the cathedral.", "hotel", "location"),
        ("It freezes every time I open it.", "app", "stability"),
        ("No raise in four years.", "employer", "pay"),
        ("They overcharged me.", "garage", "price"),
    ],
)
def test_a_feature_is_found_without_being_named(tagger, text, domain, feature):
    assert mentions(tagger, text, domain)[feature].implicit


@pytest.mark.parametrize("text", ["We came on a Tuesday with my sister.", "I can't wait to come back!"])
def test_a_sentence_about_no_feature_gets_none(tagger, text):
    assert mentions(tagger, text, "restaurant") == {}


def test_each_clause_gives_its_own_sentiment(tagger):
    found = mentions(tagger, "Great food but slow service.", "restaurant")
    assert (found["food"].sentiment, found["service"].sentiment) == ("positive", "negative")
    assert (found["food"].quote, found["service"].quote) == ("Great food", "slow service")
    assert not found["food"].implicit


def test_an_opinion_in_the_next_clause_counts(tagger):
    assert mentions(tagger, "I ordered the soup and it was awful.", "restaurant")["food"].sentiment == "negative"


def test_a_review_mentions_a_feature_once_and_is_quoted_on_its_side(tagger):
    text = "The pizza was burnt and disgusting. The salad was fine. The pasta was bland and cold."
    (mention,) = tagger.tag([text], ["restaurant"])[0].mentions
    assert (mention.feature, mention.sentiment) == ("food", "negative")
    assert mention.quote in ("The pizza was burnt and disgusting.", "The pasta was bland and cold.")


def test_pros_and_cons_take_the_side_of_their_heading(tagger):
    found = mentions(tagger, "Pros: The hours\nCons: Pay\nCons: Company culture", "employer")
    sides = {feature: mention.sentiment for feature, mention in found.items()}
    assert sides == {"work-life balance": "positive", "pay": "negative", "culture": "negative"}
    assert found["culture"].quote == "Company culture"


def test_a_part_counts_for_its_whole(tagger):
    found = mentions(tagger, "We waited an hour for a table.", "restaurant")
    assert (found["wait"].implicit, found["service"].implicit) == (False, True)


@pytest.mark.parametrize(
    "text", ["The food is shit.", "For cheap food call 303 555 0142.", "Our waiter Kevin brought the food."]
)
def test_what_is_unfit_to_print_is_counted_but_not_quoted(tagger, text):
    assert mentions(tagger, text, "restaurant")["food"].quote is None


def test_another_language_gets_no_guesses(tagger):
    assert tagger.tag(["Le pain est très bon et la pizza est une merveille."], ["restaurant"]) == [Tags()]


def test_the_domain_picks_the_pack_in_any_case(tagger):
    assert "bed" in mentions(tagger, "The bed was soft.", " Hotel")
    assert "bed" not in mentions(tagger, "The bed was soft.", "garage")


def test_tags_do_not_depend_on_the_batch(tagger):
    draw = random.Random(0)
    reviews = [(" ".join(draw.sample(SENTENCES, draw.randint(0, 5))), draw.choice(DOMAINS)) for _ in range(500)]
    alone = {review: tagger.tag([review[0]], [review[1]])[0] for review in reviews}
    for size in (7, 500):
        draw.shuffle(reviews)
        for start in range(0, len(reviews), size):
            batch = reviews[start : start + size]
            assert tagger.tag(*zip(*batch, strict=True)) == [alone[review] for review in batch]


def test_tags_do_not_depend_on_the_process(tagger):
    texts, domains = zip(*((text, domain) for text in SENTENCES for domain in DOMAINS), strict=True)
    code = f"from streamer_models.features import Tagger; t = Tagger(); print(t.fingerprint, t.tag({texts}, {domains}))"
    variables = os.environ | {"PYTHONHASHSEED": "123", "OMP_NUM_THREADS": "3"}
    other = subprocess.run([sys.executable, "-c", code], env=variables, capture_output=True, text=True, check=True)
    assert other.stdout.strip() == f"{tagger.fingerprint} {tagger.tag(texts, domains)}"


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.lists(st.text(max_size=12) | st.sampled_from([*SENTENCES, "<br>", " but ", "\ud800", "\n"]), max_size=8))
def test_any_text_is_tagged_and_quotes_are_verbatim(tagger, parts):
    text = " ".join(parts)
    (tags,) = tagger.tag([text], ["restaurant"])
    assert len({mention.feature for mention in tags.mentions}) == len(tags.mentions)
    assert all(mention.quote in clean(text) for mention in tags.mentions if mention.quote)
