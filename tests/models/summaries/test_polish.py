import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from streamer_models.composer import Composer
from streamer_models.grounding.word_classes import CLOSED

VOCABULARY = [
    *sorted({word for words in CLOSED.values() for word in words.split()}),
    *["the", "is", "was", "it", "very", ".", "great", "rude", "soup", "rooms", "place", "works", "Maria", "zxq", "5"]
    * 12,
]


def test_no_first_person_names_contact_details_markup_or_profanity(summarise):
    reviews = [
        (5, "My steak was <b>tender</b>. Maria is wonderful! I love this place."),
        (5, "Our steak was tender. Our waitress Maria was friendly. Call 555-0100 to book."),
        (5, "The steak is damn good. The deals at www.example.com are great. Maria is wonderful."),
        (5, "The fries are shitty. The menu at www.example.com is great."),
    ]
    text = " ".join(sentence.text for sentence in summarise(reviews))
    assert "tender" in text
    assert not re.search(r"\b(I|[Mm]y|[Ww]e|[Oo]ur)\b|Maria|555|example|[<>]|damn|shit", text)


@pytest.mark.parametrize(
    "rough",
    [
        "Side of cucumber sauce.",
        "The beef is a nice.",
        "The beans are average beans.",
        "The beef are tender.",
        "There is no issues with the beef.",
        "The beef was reeeally delicous.",
        "The sauce is an amazing restaurant.",
        "The beef was better.",
        "The spicy beef was spicy.",
        "The beef is not a lack.",
    ],
)
def test_fragments_and_slips_are_not_printed_however_many_write_them(summarise, rough):
    reviews = [(5, f"{rough} The {topic} was great.") for topic in ("staff", "patio", "coffee")]
    text = " ".join(sentence.text for sentence in summarise(reviews))
    assert "great" in text
    assert not re.search("sauce|beef|beans", text)


def test_a_pronoun_that_means_a_dish_is_not_said_of_the_place(summarise):
    reviews = [
        (2, f"I had the burger and it was dry. The {topic} was bad here.") for topic in ("service", "staff", "menu")
    ]
    text = " ".join(sentence.text for sentence in summarise(reviews))
    assert re.search("burger (is |was |to be )?dry", text)
    assert not re.search("(place|[Ii]t) (is|was) dry", text)


def test_other_languages_are_left_out_of_the_text(summarise, bistro):
    foreign = [(1, "La comida es muy mala y el servicio es terrible."), (1, "Еда ужасная"), (5, "👍"), (5, "")]
    assert summarise(foreign) == []
    assert summarise([*bistro, *foreign]) == summarise(bistro)


@pytest.mark.parametrize("words", [10, 30, 120])
def test_length_is_a_setting(window, assorted, words):
    (summary,) = Composer(words=words).compose([window(assorted[:60])])
    assert words / 3 < sum(len(sentence.text.split()) for sentence in summary) <= words


def test_many_reviews_get_up_to_75_words_with_no_repeat_or_dangling_start(summarise, assorted):
    summary = summarise(assorted[:100])
    assert 60 < sum(len(sentence.text.split()) for sentence in summary) <= 75
    assert len({sentence.text for sentence in summary}) == len(summary)
    assert not re.match("It|They|Another|Others|However", summary[0].text)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.lists(st.sampled_from(VOCABULARY), max_size=60).map(" ".join) | st.text(), max_size=6))
def test_any_text_gives_whole_cited_sentences_or_none(summarise, texts):
    for sentence in summarise([(None, text) for text in texts]):
        assert re.fullmatch(r"[A-Z].*\.", sentence.text)
        assert sentence.review_ids
